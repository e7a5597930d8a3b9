#pragma once

#include <optional>

#include "runtime/world/turn.h"

namespace skulk {

// Planning a walk, and keeping the plan current.

/// The most paths that are searched in one step. Those who have waited longest go first.
inline constexpr std::size_t searches_per_step = 48;

/// Between the think and move phases: decides whose paths are searched.
void share_out_searches(State& state);

enum class Plan : std::uint8_t { ready, awaited, impossible };

/// Makes the corridor start at the body and lead on, by a search if one is needed and allowed.
Plan keep_corridor_current(const Turn& turn);

/// Asks for the doors just ahead to be opened.
void open_doors_ahead(const Turn& turn);

/// The corners of what is planned, starting at the body, for showing.
std::vector<Vec3> planned_path(const NavQuery& navigation, const Body& body, const Corridor& corridor);

}  // namespace skulk
