#pragma once

#include "editors/model/level/figures.h"

namespace skulk {

/// More agents than this are a crowd.
inline constexpr std::size_t most_outside_a_crowd = 100;
/// So many of a crowd, the largest on screen, are drawn in full.
inline constexpr std::size_t foreground_size = 24;

/// Adds these agents of a level that is playing, as figures. Of a crowd, it leaves out what the camera cannot
/// see, and puts all but the foreground into throngs.
void draw_agents(Overlay& overlay, const LevelSession& level, const Camera& camera,
                 std::span<const Index> agents);

}  // namespace skulk
