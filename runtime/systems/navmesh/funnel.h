#pragma once

#include "core/base/polygon.h"
#include "runtime/systems/navmesh/nav_mesh.h"

namespace skulk {

/// Above zero if `point` lies to the left of the line from `from` through `ahead`, as portals name their
/// sides.
inline float turn(Vec3 from, Vec3 ahead, Vec3 point) {
  return cross(on_ground(ahead - from), on_ground(point - from));
}

/// Where the way from `from` to `goal` through a portal is shortest, from 0 at its left to 1 at its right.
inline float share_of_best_crossing(const NavMesh::Portal& portal, Vec3 from, Vec3 goal) {
  const Vec2 left = on_ground(portal.left);
  const Vec2 edge = on_ground(portal.right) - left;
  const Vec2 a = on_ground(from) - left;
  const Vec2 b = on_ground(goal) - left;
  // Reflecting the goal to the far side makes this the point where the straight line crosses.
  const float a_off = std::abs(cross(edge, a));
  const float b_off = std::abs(cross(edge, b)) + 1e-9F;
  const float along = (glm::dot(a, edge) * b_off + glm::dot(b, edge) * a_off) /
                      glm::max((a_off + b_off) * glm::dot(edge, edge), 1e-30F);
  return glm::clamp(along, 0.0F, 1.0F);
}

/// Gives the corners of the shortest line through a run of portals, one at a time. A `Hop` is a place in that
/// run: it has `is_last`, and otherwise an `exit` through which it can `advance`.
template <class Hop>
class Funnel {
 public:
  Funnel(Hop first, Vec3 start, Vec3 end) : hop_(first), apex_(start), end_(end) { pass_portals_at_apex(); }

  [[nodiscard]] bool is_at_end() const { return is_at_end_; }
  /// Where the line goes on from the latest corner.
  [[nodiscard]] const Hop& hop() const { return hop_; }

  Vec3 next() {
    Side left{apex_, hop_};
    Side right = left;
    for (Hop hop = hop_;; hop.advance()) {
      const Vec3 ahead_left = hop.is_last() ? end_ : hop.exit().left;
      const Vec3 ahead_right = hop.is_last() ? end_ : hop.exit().right;
      const bool narrows_right = turn(apex_, right.point, ahead_right) >= 0;
      const bool narrows_left = turn(apex_, left.point, ahead_left) <= 0;
      if (narrows_right && turn(apex_, left.point, ahead_right) > 0) return turn_at(left);
      if (narrows_left && turn(apex_, right.point, ahead_left) < 0) return turn_at(right);
      if (hop.is_last()) break;
      if (narrows_right) right = {ahead_right, hop};
      if (narrows_left) left = {ahead_left, hop};
    }
    is_at_end_ = true;
    return end_;
  }

 private:
  struct Side {
    Vec3 point;
    Hop hop;  ///< Whose exit the point is an end of.
  };

  /// From a point on a portal, its ends lie in no order.
  void pass_portals_at_apex() {
    constexpr float on_portal = 1e-3F;
    const auto is_at_apex = [&](const NavMesh::Portal& portal) {
      const Vec2 edge = on_ground(portal.right - portal.left);
      return squared(turn(portal.left, portal.right, apex_)) <= squared(on_portal) * glm::dot(edge, edge) &&
             distance_to_segment(on_ground(apex_), on_ground(portal.left), on_ground(portal.right)) <
                 on_portal;
    };
    while (!hop_.is_last() && is_at_apex(hop_.exit())) hop_.advance();
  }

  Vec3 turn_at(const Side& side) {
    hop_ = side.hop;
    hop_.advance();
    apex_ = side.point;
    pass_portals_at_apex();
    return apex_;
  }

  Hop hop_;
  Vec3 apex_;
  Vec3 end_;
  bool is_at_end_ = false;
};

}  // namespace skulk
