#pragma once

#include "editors/compiler/brains/brain_compiler.h"

namespace skulk {

/// Checks every tree and chart of the project within each brain that uses it, or by itself if none does.
/// Returns those brains.
std::vector<BrainSources> check_behaviours(Report& report);
/// The checks of a tree file that belong to none of its trees.
void check_tree_file(Report& report, const Document& file);

}  // namespace skulk
