#pragma once

#include "runtime/pack/migration/id_remap.h"

namespace skulk {

/// Migrates spawners, objects and the game's progress. `state` must already be renumbered and have its
/// agents. `old` is the state before migration.
void migrate_level(IdRemap& level, const State& old, State& state);

/// Notes the objects, attributes and effects that are new or have gone.
void note_level_changes(IdRemap& level, std::vector<MigrationNote>& notes);

}  // namespace skulk
