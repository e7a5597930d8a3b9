#pragma once

#include "core/assets/behaviour_lookup.h"
#include "editors/compiler/brains/brain_builder.h"

namespace skulk {

// Checks for mistakes in a tree or a chart that do not stop it from compiling.

/// Reports the includes that are missing, unreadable or circular.
void check_includes(Report& report, const Document& file, const TreeCatalogue& catalogue);
/// Reports each branch that an earlier sibling keeps from ever running, and each decorator that has no
/// effect.
void check_reachable_nodes(Report& report, Handle tree);
/// Reports unreachable states, shadowed transitions, and events that nothing hears or that look misspelt.
/// The builder's sources must have all of their parts.
void check_chart(const BrainBuilder& builder);

}  // namespace skulk
