#pragma once

#include "runtime/pack/migration/id_remap.h"

namespace skulk {

/// Settles what an edit means for spawners, objects and the game, once `state` has been renumbered and has
/// its agents. `old` is the state that it came from.
void migrate_level(IdRemap& level, const State& old, State& state);

/// Notes the objects, attributes and effects that are new or have gone.
void note_level_changes(IdRemap& level, std::vector<MigrationNote>& notes);

}  // namespace skulk
