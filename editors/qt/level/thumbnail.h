#pragma once

#include <QImage>

#include "editors/model/base/overlay.h"
#include "editors/model/scene/level_scene.h"

namespace skulk {

/// One white pixel, if there is no picture or it cannot be decoded.
QImage decoded(const Picture& picture);

/// A figure's character as it stands still, or else a pawn's body and head.
std::vector<LevelScene::Shape> shapes_of(const Figure& figure);

/// Draws solids from above and in front, on a clear background. It needs no GPU, and runs on any thread.
QImage thumbnail_of(std::span<const LevelScene::Shape> shapes, int side);

}  // namespace skulk
