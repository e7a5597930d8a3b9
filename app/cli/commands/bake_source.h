#pragma once

#include "app/cli/commands/commands.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

/// Bakes the source's navmesh. On failure, prints the reasons and returns nullopt.
std::optional<BakedProfile> bake_source(const BakeSource& source, bool stores_tiles, Console console);

/// Imports a model file. On failure, prints the reason and returns nullopt.
std::optional<Model> read_model(const Path& file, Console console, Purpose purpose = Purpose::scenery);

}  // namespace skulk
