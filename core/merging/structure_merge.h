#pragma once

#include "core/merging/versions.h"

namespace skulk {

/// The ordered children of each surviving element. All handles are those of `Versions::identity`.
using MergedChildren = std::unordered_map<Handle, std::vector<Handle>>;

/// Decides which elements there are, under which parents, and in which order.
MergedChildren merge_structure(const Versions& versions, Verdicts& verdicts);

}  // namespace skulk
