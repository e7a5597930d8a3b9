#pragma once

#include "editors/model/analysis/sneak_controller.h"
#include "editors/model/tools/tool.h"

namespace skulk {

/// Takes two clicks, and sets the sneak solver going between them.
class SneakTool final : public Tool {
 public:
  SneakTool(LevelSession& level, SneakController& controller) : Tool(level), controller_(controller) {}

  [[nodiscard]] std::string hint() const override {
    return from_ ? "Click where the player should get to unnoticed."
                 : "Click where the player starts to sneak. Escape puts this away.";
  }
  void hover(const std::optional<Pointer>& pointer) override {
    spot_ = pointer ? solid_at(level_, *pointer) : std::nullopt;
  }
  std::unique_ptr<Drag> press(const Pointer& pointer) override {
    hover(pointer);
    finished_ = from_ && spot_;
    if (finished_) controller_.search(*from_, *spot_);
    if (!from_) from_ = spot_;
    return nullptr;
  }
  bool cancel() override { return std::exchange(from_, std::nullopt).has_value(); }
  void draw(Overlay& overlay) const override {
    if (from_) overlay.dots.push_back({*from_, colours::success, 9, "A"});
    if (spot_) overlay.dots.push_back({*spot_, colours::success, 9, from_ ? "B" : "A"});
  }

 private:
  SneakController& controller_;
  std::optional<Vec3> from_;
  std::optional<Vec3> spot_;
};

}  // namespace skulk
