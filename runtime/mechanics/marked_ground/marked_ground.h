#pragma once

#include "runtime/data/state/mechanic_table.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

// Ground that an agent has marked, such as a fire or a blessing.

/// A disc of ground that has an effect for a time.
struct GroundMark {
  Vec3 position{};
  float radius = 0;
  Ref<EffectDef> effect;
  RefSet<row::Tag, Tags> tags;
  OptionalRef<Identity> source;
  Step until = 0;
  SKULK_FIELDS(position, radius, effect, tags, source, until)

  [[nodiscard]] bool holds(Vec3 point) const {
    return ground_distance(point, position) <= radius &&
           std::abs(point.y - position.y) <= std::max(radius, 2.0F);
  }
};

/// The marks in the level, oldest first.
inline constexpr MechanicTable<GroundMark> ground_marks{"ground_marks", "patches"};
/// At this limit, a new mark replaces the oldest.
inline constexpr std::size_t max_ground_marks = 1024;

Mechanic marked_ground_mechanic();

}  // namespace skulk
