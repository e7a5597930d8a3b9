#pragma once

#include "editors/workbench/tools/tool.h"

namespace skulk {

/// Puts an object down with a click, and aims it with a drag. An actor that is put on a route is given that
/// route.
class PlaceTool final : public Tool {
 public:
  /// `archetype` is for agents.
  PlaceTool(LevelSession& level, const PlacedType& type, std::string archetype = {})
      : Tool(level), type_(type), archetype_(std::move(archetype)) {}

  [[nodiscard]] std::string hint() const override;
  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
  void draw(Overlay& overlay) const override;

 private:
  [[nodiscard]] std::string noun() const;
  [[nodiscard]] std::string route_at(const Pointer& pointer) const;

  const PlacedType& type_;
  std::string archetype_;
  std::optional<Vec3> spot_;
  std::string route_;
};

}  // namespace skulk
