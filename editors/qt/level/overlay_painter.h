#pragma once

#include <QPainter>

#include "editors/model/base/camera.h"
#include "editors/model/base/overlay.h"

namespace skulk {

struct PaintedLabel {
  QRectF box;
  Handle object = Handle::none;
};

/// Paints the parts of an overlay that lie on top of the scene, and the axes in the corner. Returns the
/// labels that found room, with the topmost last.
std::vector<PaintedLabel> paint_overlay(QPainter& painter, const Camera& camera, const Overlay& overlay,
                                        QPointF cursor);

}  // namespace skulk
