#pragma once

#include <functional>

#include "runtime/data/base/index_map.h"

namespace skulk {

/// Pairs the items of two lists in order, maximising their total likeness, as in a longest common
/// subsequence. Items with a likeness of zero are never paired, and very long lists get no pairs.
IndexMap align(Index old_count, Index new_count, const std::function<float(Index, Index)>& likeness);

}  // namespace skulk
