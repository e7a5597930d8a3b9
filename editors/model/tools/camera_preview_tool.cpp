#include "editors/model/tools/camera_preview_tool.h"

#include "editors/model/level/shot_preview.h"

namespace skulk {

namespace {

class PreviewPlayerDrag final : public Drag {
 public:
  explicit PreviewPlayerDrag(LevelSession& level) : level_(level), before_(level.preview_player) {}
  ~PreviewPlayerDrag() override {
    if (!is_released_) level_.preview_player = before_;
  }

  void move(const Pointer& pointer) override {
    if (const auto spot = solid_at(level_, pointer)) move_preview_player(level_, *spot);
  }
  void release(const Pointer& /*pointer*/, bool /*moved*/) override { is_released_ = true; }

 private:
  LevelSession& level_;
  std::optional<Vec3> before_;
  bool is_released_ = false;
};

}  // namespace

std::unique_ptr<Drag> drag_preview_player(LevelSession& level) {
  return std::make_unique<PreviewPlayerDrag>(level);
}

std::string CameraPreviewTool::hint() const {
  return "Drag the preview player about. The preview shows the camera that the zones choose for it. Escape "
         "ends "
         "this.";
}

std::unique_ptr<Drag> CameraPreviewTool::press(const Pointer& pointer) {
  std::unique_ptr<Drag> drag = drag_preview_player(level_);
  drag->move(pointer);
  return drag;
}

}  // namespace skulk
