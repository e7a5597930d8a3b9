#pragma once

#include <QPainter>

#include "editors/workbench/level/camera.h"
#include "editors/workbench/level/overlay.h"

namespace skulk {

/// The gauges and speech bubbles above agents, and the player's meters, prompts and result.
void paint_hud(QPainter& painter, const Camera& camera, const Overlay& overlay);

}  // namespace skulk
