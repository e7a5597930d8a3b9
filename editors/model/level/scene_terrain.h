#pragma once

#include <memory>

#include "editors/model/level/level_session.h"
#include "runtime/mechanics/shadow_walking/shadows.h"
#include "runtime/systems/physics/terrain.h"

namespace skulk {

/// The level's solids as the viewport shows them: in Play those of the world, and else where the playhead has
/// put them. Make a new one after any change.
std::unique_ptr<Terrain> terrain_of(const LevelSession& level);
/// In Play, the shadow walls whose lights are on. Otherwise all of them.
std::vector<LitWall> lit_walls_of(const LevelSession& level);

}  // namespace skulk
