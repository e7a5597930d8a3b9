#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

/// Moves the stand-in player over the ground.
std::unique_ptr<Drag> drag_stand_in(LevelSession& level);

/// While it is in use, the preview shows the camera that Play would choose for the stand-in.
class StandInTool final : public Tool {
 public:
  explicit StandInTool(LevelSession& level) : Tool(level) { level.previews_zones = true; }
  ~StandInTool() override { level_.previews_zones = false; }

  [[nodiscard]] std::string hint() const override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
};

}  // namespace skulk
