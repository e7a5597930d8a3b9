#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

/// Moves the preview player over the ground.
std::unique_ptr<Drag> drag_preview_player(LevelSession& level);

/// While it is in use, the preview shows the camera that Play would choose for the preview player.
class CameraPreviewTool final : public Tool {
 public:
  explicit CameraPreviewTool(LevelSession& level) : Tool(level) { level.previews_zones = true; }
  ~CameraPreviewTool() override { level_.previews_zones = false; }

  [[nodiscard]] std::string hint() const override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
};

}  // namespace skulk
