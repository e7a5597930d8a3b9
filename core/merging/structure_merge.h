#pragma once

#include "core/merging/versions.h"

namespace skulk {

/// The children of each element that is kept, by identity and in order.
using MergedChildren = std::unordered_map<Handle, std::vector<Handle>>;

/// Decides which elements there are, under which parents, and in which order.
MergedChildren merge_structure(const Versions& versions, Verdicts& verdicts);

}  // namespace skulk
