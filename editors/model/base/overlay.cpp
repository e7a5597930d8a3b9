#include "editors/model/base/overlay.h"

namespace skulk {

std::vector<Vec3> circle(Vec3 centre, Vec3 first_radius, Vec3 second_radius) {
  constexpr int pieces = 64;
  std::vector<Vec3> points;
  for (int i = 0; i <= pieces; ++i) {
    const Vec3 turn = direction_of(360.0F * static_cast<float>(i) / pieces);
    points.push_back(centre + first_radius * turn.z + second_radius * turn.x);
  }
  return points;
}

void draw_box_edges(Overlay& overlay, const Bounds& box, const Mat4& transform,
                    const Overlay::Stroke& style) {
  const std::array<Vec3, 8> corners = box.corners();
  for (unsigned from = 0; from < corners.size(); ++from) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((from & axis) != 0) continue;
      overlay.strokes.push_back(style);
      overlay.strokes.back().points = {transform_point(transform, corners[from]),
                                       transform_point(transform, corners[from | axis])};
    }
  }
}

void draw_cross(Overlay& overlay, Vec3 spot, float arm) {
  for (const Vec3 reach : {Vec3(arm, 0, 0), Vec3(0, 0, arm)})
    overlay.strokes.push_back({{spot - reach, spot + reach}, colours::white});
  overlay.dots.push_back({spot, colours::accent, 3.5F});
}

}  // namespace skulk
