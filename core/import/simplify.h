#pragma once

#include <span>

#include "core/base/geometry.h"

namespace skulk {

/// The same look from afar, in about this many triangles. A surface that is too small for its share goes.
std::vector<Surface> simplified(std::span<const Surface> surfaces, std::size_t triangles);

}  // namespace skulk
