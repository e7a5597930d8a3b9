#pragma once

#include "core/editing/history.h"

namespace skulk {

// What the inspector does, for any property of any type.

/// The text that an element has for a property, or else what it inherits, or else the default.
std::string shown_text(const Project& project, Handle handle, const PropertyDecl& property);

/// Why the element cannot take this text, if it cannot. A blank text means the default.
Result<> check_property_text(const Project& project, Handle handle, const PropertyDecl& property,
                             std::string_view text);

/// Sets a text that has been checked. Setting an id renames, and setting a blank text leaves the attribute
/// out.
void set_property_text(Transaction& edit, Handle handle, const PropertyDecl& property, std::string_view text);

/// The values to offer in a list: the choices, or the names that a reference could take. `level` may be none.
std::vector<std::string> options_for(const Project& project, const PropertyDecl& property, Handle level);

/// The properties, in order, that all of the elements have.
std::vector<const PropertyDecl*> shared_properties(const Project& project, std::span<const Handle> handles);

}  // namespace skulk
