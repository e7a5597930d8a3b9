#include "editors/model/tools/stand_in_tool.h"

#include "editors/model/level/shot_preview.h"

namespace skulk {

namespace {

class StandInDrag final : public Drag {
 public:
  explicit StandInDrag(LevelSession& level) : level_(level), before_(level.stand_in) {}
  ~StandInDrag() override {
    if (!is_released_) level_.stand_in = before_;
  }

  void move(const Pointer& pointer) override {
    if (const auto spot = solid_at(level_, pointer)) move_stand_in(level_, *spot);
  }
  void release(const Pointer& /*pointer*/, bool /*moved*/) override { is_released_ = true; }

 private:
  LevelSession& level_;
  std::optional<Vec3> before_;
  bool is_released_ = false;
};

}  // namespace

std::unique_ptr<Drag> drag_stand_in(LevelSession& level) {
  return std::make_unique<StandInDrag>(level);
}

std::string StandInTool::hint() const {
  return "Drag the stand-in about. The preview shows the camera that the zones choose for it. Escape ends "
         "this.";
}

std::unique_ptr<Drag> StandInTool::press(const Pointer& pointer) {
  std::unique_ptr<Drag> drag = drag_stand_in(level_);
  drag->move(pointer);
  return drag;
}

}  // namespace skulk
