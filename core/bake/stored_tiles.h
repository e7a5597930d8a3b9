#pragma once

#include "core/bake/baker.h"
#include "core/base/files.h"

namespace skulk {

// The disk cache of a level's baked tiles. Tiles are keyed by a hash of their inputs, so a stale, damaged or
// missing file only costs baking time.

Path stored_tiles_file(const Path& project_folder, std::string_view level_path, std::size_t profile);
TileCache read_stored_tiles(const Path& file);
void write_stored_tiles(const Path& file, const TileCache& tiles);

}  // namespace skulk
