#pragma once

#include <QPainter>

#include "editors/model/base/camera.h"
#include "editors/model/base/overlay.h"

namespace skulk {

/// The gauges and speech bubbles above agents, and the player's meters, prompts and result.
void paint_hud(QPainter& painter, const Camera& camera, const Overlay& overlay);

}  // namespace skulk
