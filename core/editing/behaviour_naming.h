#pragma once

#include "core/editing/naming.h"

namespace skulk {

// Checking and renaming the ids of trees and states, and the references to them.

/// Fails, with the reason, if `id` is invalid or already taken for a new tree in this file.
Result<> check_tree_id(const Project& project, const Document& file, std::string_view id);
/// Fails, with the reason, if `id` is invalid or already taken for a new state in this chart.
Result<> check_state_id(const Project& project, Handle chart, std::string_view id);

/// Finds the references to a tree or a state.
std::vector<Usage> find_behaviour_usages(const Project& project, Handle named);
/// Rewrites every reference to a tree or a state to use `id`. Call it before changing the element's own id.
void rename_behaviour_references(Transaction& edit, Handle named, const std::string& id);
/// The text of a chart's or a node's property, with `to` wherever it mentions the state `from`.
std::string with_state_renamed(const PropertyDecl& property, std::string_view text, std::string_view from,
                               std::string_view to);

}  // namespace skulk
