#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

/// Sets a reference by clicking on the object that it should name.
class EyedropperTool final : public Tool {
 public:
  /// The holders may be in the level or in a tree. For a place, a click on a surface gives its coordinates.
  EyedropperTool(LevelSession& level, std::vector<Handle> holders, const PropertyDecl& property)
      : Tool(level), holders_(std::move(holders)), property_(property) {}

  [[nodiscard]] std::string hint() const override;
  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
  void draw(Overlay& overlay) const override;

 private:
  std::vector<Handle> holders_;
  const PropertyDecl& property_;
  std::string candidate_;
  std::optional<Vec3> spot_;
};

}  // namespace skulk
