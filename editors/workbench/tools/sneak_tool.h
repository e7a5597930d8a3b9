#pragma once

#include "editors/workbench/stealth/sneak_desk.h"
#include "editors/workbench/tools/tool.h"

namespace skulk {

/// Takes two clicks, and sets the sneak solver going between them.
class SneakTool final : public Tool {
 public:
  SneakTool(LevelSession& level, SneakDesk& desk) : Tool(level), desk_(desk) {}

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
    if (finished_) desk_.search(*from_, *spot_);
    if (!from_) from_ = spot_;
    return nullptr;
  }
  bool cancel() override { return std::exchange(from_, std::nullopt).has_value(); }
  void draw(Overlay& overlay) const override {
    if (from_) overlay.dots.push_back({*from_, colours::success, 9, "A"});
    if (spot_) overlay.dots.push_back({*spot_, colours::success, 9, from_ ? "B" : "A"});
  }

 private:
  SneakDesk& desk_;
  std::optional<Vec3> from_;
  std::optional<Vec3> spot_;
};

}  // namespace skulk
