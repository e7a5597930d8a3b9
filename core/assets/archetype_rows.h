#pragma once

#include "core/assets/project.h"

namespace skulk {

// An archetype takes what its row leaves blank from its parent, and an agent from its archetype.

/// The first row of the archetype table with this id, or Handle::none.
Handle archetype_named(const Project& project, std::string_view id);

/// The element, followed by the archetype rows that it inherits from, nearest first. Stops before repeating a
/// row if the parents form a cycle.
std::vector<Handle> lineage_of(const Project& project, Handle element);

/// Whether the element inherits this attribute from an archetype when it leaves the attribute blank.
bool inherits(const Project& project, Handle element, std::string_view attribute);

/// The first element in `lineage_of` that sets the attribute, or Handle::none.
Handle giver_of(const Project& project, Handle element, std::string_view attribute);

/// A copy of the element, with its inherited attributes filled in.
Element with_inherited(const Project& project, Handle element);

}  // namespace skulk
