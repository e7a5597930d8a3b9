#pragma once

#include "editors/workbench/tools/tool.h"

namespace skulk {

/// Drags out the footprint of a solid that has a size. A click gives one of a metre a side.
class BlockTool final : public Tool {
 public:
  BlockTool(LevelSession& level, const SolidType& type) : Tool(level), type_(type) {}

  [[nodiscard]] std::string hint() const override;
  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
  void draw(Overlay& overlay) const override;

 private:
  const SolidType& type_;
  std::optional<Vec3> spot_;
};

}  // namespace skulk
