#pragma once

#include "app/cli/commands/commands.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

/// Null, with the reasons printed, if the source cannot be baked.
std::optional<BakedProfile> bake_source(const BakeSource& source, bool stores_tiles, Console console);

/// Null, with the reason printed, if it cannot be read.
std::optional<Model> read_model(const Path& file, Console console, Purpose purpose = Purpose::scenery);

}  // namespace skulk
