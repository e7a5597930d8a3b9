#pragma once

#include "core/bake/baker.h"
#include "core/base/files.h"

namespace skulk {

// The tiles of a level's last bake, kept on disk. They are found by their content, so a file that is old,
// damaged or missing only costs time.

Path stored_tiles_file(const Path& project_folder, std::string_view level_path, std::size_t profile);
TileCache read_stored_tiles(const Path& file);
void write_stored_tiles(const Path& file, const TileCache& tiles);

}  // namespace skulk
