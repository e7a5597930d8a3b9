#pragma once

#include "editors/model/level/figures.h"

namespace skulk {

/// More agents than this are a crowd.
inline constexpr std::size_t most_outside_a_crowd = 100;
/// How many members of a crowd, the largest on screen, are drawn in full detail.
inline constexpr std::size_t foreground_size = 24;

/// Draws these agents of a playing level as figures. In a crowd, agents out of view are culled, and all but
/// the foreground are instanced as Overlay::Throng.
void draw_agents(Overlay& overlay, const LevelSession& level, const Camera& camera,
                 std::span<const Index> agents);

}  // namespace skulk
