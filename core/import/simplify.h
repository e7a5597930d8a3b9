#pragma once

#include <span>

#include "core/base/geometry.h"

namespace skulk {

/// A low-detail version of the surfaces, with about this many triangles. Surfaces that simplify to nothing
/// are dropped.
std::vector<Surface> simplified(std::span<const Surface> surfaces, std::size_t triangles);

}  // namespace skulk
