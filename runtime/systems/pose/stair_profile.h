#pragma once

#include "runtime/systems/pose/ik.h"

namespace skulk {

/// The ground round a character, with its steps smoothed into a ramp. It depends only on where the character
/// stands, so it needs no memory, and rewinds with the body.
class StairProfile {
 public:
  /// `unit` is the character's height over a person's. An edge higher than `highest_step` ends the ground.
  StairProfile(const Ground& ground, float unit, float highest_step, float furthest_foot);

  [[nodiscard]] bool has_steps() const { return lines_[0].rises + lines_[1].rises > 0; }
  /// Before it or behind, and not only to a side.
  [[nodiscard]] bool has_steps_ahead() const { return lines_[1].rises > 0; }
  /// The height that a place gains along the axes that have no steps.
  [[nodiscard]] float slope_at(Vec2 place) const;
  /// The ramp's height at a place, taking it for a plane.
  [[nodiscard]] float height_at(Vec2 place) const;
  /// The ramp's least and greatest heights within `reach` metres of a place, along its slope.
  [[nodiscard]] Vec2 range_near(Vec2 place, float reach) const;

 private:
  /// The ground along one of the character's axes.
  struct Line {
    static constexpr std::size_t most_points = 96;
    std::array<Vec2, most_points>
        points{};  ///< Metres along, and height. From the origin outwards, each way.
    std::size_t count = 0;
    std::size_t first_behind = 0;
    float rises = 0;  ///< The steps' heights, added up.

    /// The area under it from the origin to a distance, beyond its end too.
    [[nodiscard]] float area_to(float distance) const;
    /// Its mean height within `half` metres of a distance.
    [[nodiscard]] float height_round(float distance, float half) const {
      return (area_to(distance + half) - area_to(distance - half)) / (2 * half);
    }
  };
  class Tracer;

  std::array<Line, 2> lines_;
  float unit_;
};

}  // namespace skulk
