#pragma once

#include "app/cli/commands/commands.h"
#include "editors/compiler/pack/batch.h"
#include "editors/model/scene/starting_barriers.h"

namespace skulk {

struct BakedSource {
  BakedProfile profile;
  ArchetypeDef walker;
  std::optional<StartingBarriers> barriers;  ///< Only of a project.
};

/// Bakes the source's navmesh. On failure, prints the reasons and returns nullopt.
std::optional<BakedSource> bake_source(const BakeSource& source, bool stores_tiles, Console console);

/// Imports a model file. On failure, prints the reason and returns nullopt.
std::optional<Model> read_model(const Path& file, Console console, Purpose purpose = Purpose::scenery);

}  // namespace skulk
