#pragma once

#include "core/assets/project.h"

namespace skulk {

// An archetype takes what its row leaves blank from its parent, and an agent from its archetype.

/// The first row with this id, or Handle::none.
Handle archetype_named(const Project& project, std::string_view id);

/// The element, and then the rows that it inherits from, the nearest first. A ring of parents is gone round
/// once.
std::vector<Handle> lineage_of(const Project& project, Handle element);

/// Whether the element would take this attribute from a row.
bool inherits(const Project& project, Handle element, std::string_view attribute);

/// The nearest of the lineage that has a value for the attribute, or Handle::none.
Handle giver_of(const Project& project, Handle element, std::string_view attribute);

/// A copy of the element, with all that it inherits.
Element with_inherited(const Project& project, Handle element);

}  // namespace skulk
