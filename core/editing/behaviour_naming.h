#pragma once

#include "core/editing/naming.h"

namespace skulk {

// The ids of trees and states, and what mentions them.

/// Why a new tree of this file cannot have this ID, if it cannot.
Result<> check_tree_id(const Project& project, const Document& file, std::string_view id);
/// Likewise for a state of a chart.
Result<> check_state_id(const Project& project, Handle chart, std::string_view id);

/// Of a tree or a state.
std::vector<Usage> find_behaviour_usages(const Project& project, Handle named);
/// Makes them all use `id`, which the element does not have yet.
void rename_behaviour_references(Transaction& edit, Handle named, const std::string& id);
/// The text of a chart's or a node's property, with `to` wherever it mentions the state `from`.
std::string with_state_renamed(const PropertyDecl& property, std::string_view text, std::string_view from,
                               std::string_view to);

}  // namespace skulk
