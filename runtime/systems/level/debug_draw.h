#pragma once

#include <vector>

#include "core/base/colour.h"
#include "core/base/math.h"

namespace skulk {

/// What a mechanic shows itself on. An opacity is from 0 to 1.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;

  // These lie on the ground, and walls hide them. Widths are in metres.
  virtual void ribbon(std::vector<Vec3> points, Colour colour, float width, float opacity) = 0;
  virtual void ring(Vec3 centre, float radius, Colour colour, float width, float opacity) = 0;
  virtual void disc(Vec3 centre, float radius, Colour colour, float opacity) = 0;

  // These are drawn on top. Sizes are in pixels.
  virtual void line(std::vector<Vec3> points, Colour colour, float width) = 0;
  /// An outline, with its inside at half the opacity.
  virtual void polygon(std::vector<Vec3> points, Colour colour, float opacity) = 0;
  virtual void dot(Vec3 position, Colour colour, float radius) = 0;
};

}  // namespace skulk
