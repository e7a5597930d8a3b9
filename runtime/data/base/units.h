#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace skulk {

/// A position in one of the definitions' or the state's arrays.
using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

/// Time, counted in fixed steps.
using Step = std::uint32_t;
inline constexpr Step steps_per_second = 60;
inline constexpr float step_seconds = 1.0F / steps_per_second;
/// About 190 days, so that a time plus a duration always fits a Step.
inline constexpr Step max_steps = 1'000'000'000;

inline Step steps_in(double seconds) {
  return static_cast<Step>(std::clamp<double>(std::round(seconds * steps_per_second), 0, max_steps));
}

inline double seconds_in(Step steps) {
  return static_cast<double>(steps) / steps_per_second;
}

template <class List>
Index size_of(const List& list) {
  return static_cast<Index>(list.size());
}

/// Each agent senses and thinks once in this many steps. It also thinks as soon as something happens to it.
inline constexpr Step think_interval = 6;
inline constexpr Step never = ~Step{0};

}  // namespace skulk
