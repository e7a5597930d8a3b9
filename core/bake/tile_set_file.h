#pragma once

#include "core/base/files.h"
#include "core/base/nav_data.h"
#include "core/base/text.h"

namespace skulk {

/// The bytes of a .bin file that RecastDemo's tile mesh sample loads.
std::string write_tile_set(const NavData& navmesh);

/// Checks every index in every tile, since Detour checks none. Off-mesh connections become links.
Result<NavData> read_tile_set(std::string_view bytes);

/// Judged by the extension.
inline bool is_tile_set_file(const Path& path) {
  return lower_case(path.extension().string()) == ".bin";
}

}  // namespace skulk
