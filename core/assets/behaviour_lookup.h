#pragma once

#include <map>

#include "core/assets/chart_types.h"
#include "core/assets/lookup.h"

namespace skulk {

// Finding things in and between tree and chart files.

/// The project-relative path of the tree file that an <include> or <invoke> names. Empty for other elements.
std::string tree_file_named_by(const Project& project, Handle element);
/// The path of `to`, relative to the folder of `from`.
std::string path_from(const Document& from, const Document& to);

/// The trees and node models (<TreeNodesModel> entries) that a tree file declares or includes.
struct TreeCatalogue {
  TreeCatalogue(const Project& project, const Document& file);

  /// Handle::none if there is no such tree or model.
  [[nodiscard]] Handle tree(std::string_view id) const;
  [[nodiscard]] Handle model(std::string_view id) const;

  std::map<std::string, Handle, std::less<>> trees;
  std::map<std::string, Handle, std::less<>> models;
  std::vector<const Document*> files;
  std::vector<Handle> circular_includes;
};

/// Whether a node model declares a custom action or condition, which the host game implements rather than
/// Skulk. False for Handle::none.
bool is_games_model(const Project& project, Handle model);

/// The models of all such custom nodes (see `is_games_model`) in the project's tree files, by ID.
std::map<std::string, Handle> games_models(const Project& project);

/// The tree that agents run from a behaviour file.
Result<Handle> main_tree(const Project& project, Handle tree_file);
/// The tree that a state's <invoke> runs.
Result<Handle> invoked_tree(const Project& project, Handle invoke);
[[nodiscard]] bool invokes_tree(const Element& invoke);
/// The tree that a SubTree node, a state or an <invoke> runs. Handle::none if there is none.
Handle tree_run_by(const Project& project, Handle element);
/// The <BehaviorTree> or <scxml> that contains the element, or is the element, or Handle::none. For a key
/// declared in a SubTree model, it is the tree that the model describes.
Handle graph_of(const Project& project, Handle element);

/// The elements that declare the keys of a tree or a chart.
std::vector<Handle> declared_keys(const Project& project, Handle graph);
/// Parses a blackboard key's type name. An unknown name gives KeyType::any.
KeyType key_type_named(std::string_view name);

/// All descendant states, including history states, in document order.
std::vector<Handle> states_in(const Project& project, Handle chart_or_state);
/// The direct child states, including history states.
std::vector<Handle> substates_of(const Project& project, Handle chart_or_state);
/// The ids in a `target` or `initial`, or the names in an `event`.
std::vector<std::string_view> words_of(const Element& element, const PropertyDecl& property);

/// The behaviour file of an agent or an archetype: its chart, or else its tree. Null if it has neither.
const Document* behaviour_of(const Project& project, Handle agent_or_archetype);

}  // namespace skulk
