#pragma once

#include "editors/model/base/overlay.h"
#include "runtime/systems/level/debug_draw.h"

namespace skulk {

/// Adapts the mechanics' debug drawing to the viewport's overlay.
class OverlayCanvas final : public DebugDraw {
 public:
  explicit OverlayCanvas(Overlay& overlay) : overlay_(overlay) {}

  void ribbon(std::vector<Vec3> points, Colour colour, float width, float opacity) override {
    overlay_.ribbons.push_back({std::move(points), colour, width, opacity});
  }
  void ring(Vec3 centre, float radius, Colour colour, float width, float opacity) override {
    ribbon(ground_circle(centre, radius), colour, width, opacity);
  }
  void disc(Vec3 centre, float radius, Colour colour, float opacity) override {
    const std::vector<Vec3> rim = ground_circle(centre, radius);
    auto faces = std::make_shared<std::vector<Triangle>>();
    for (std::size_t i = 1; i < rim.size(); ++i) faces->push_back({centre, rim[i - 1], rim[i]});
    overlay_.shadings.push_back({std::move(faces), colour, opacity});
  }
  void line(std::vector<Vec3> points, Colour colour, float width) override {
    overlay_.strokes.push_back({std::move(points), colour, width});
  }
  void polygon(std::vector<Vec3> points, Colour colour, float opacity) override {
    overlay_.strokes.push_back(
        {.points = std::move(points), .colour = colour, .opacity = opacity, .fill = opacity / 2});
  }
  void dot(Vec3 position, Colour colour, float radius) override {
    overlay_.dots.push_back({position, colour, radius});
  }

 private:
  Overlay& overlay_;
};

}  // namespace skulk
