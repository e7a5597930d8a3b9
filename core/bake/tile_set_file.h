#pragma once

#include "core/base/nav_data.h"

namespace skulk {

/// The bytes of a .bin file that RecastDemo's tile mesh sample loads.
std::string write_tile_set(const NavData& navmesh);

}  // namespace skulk
