#pragma once

#include <memory>

#include "editors/model/level/level_session.h"
#include "runtime/systems/physics/terrain.h"

namespace skulk {

/// The level's solids as the viewport shows them: in Play those of the world, and else where the playhead has
/// put them. Make a new one after any change.
std::unique_ptr<Terrain> terrain_of(const LevelSession& level);

}  // namespace skulk
