#pragma once

#include <map>

#include "core/assets/chart_types.h"
#include "core/assets/lookup.h"

namespace skulk {

// Finding things in and between tree and chart files.

/// The project's path for the file that an <include> or a state's tree names. Empty for any other element.
std::string tree_file_named_by(const Project& project, Handle element);
/// How one file names another.
std::string path_from(const Document& from, const Document& to);

/// What a tree file can use: its own trees and models, and those of the files that it includes.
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

/// Whether a model, which may be Handle::none, declares an action or a condition for the project's game to
/// run.
bool is_games_model(const Project& project, Handle model);

/// All of those by ID, from every tree file.
std::map<std::string, Handle> games_models(const Project& project);

/// The tree that agents run from a behaviour file.
Result<Handle> main_tree(const Project& project, Handle tree_file);
/// The tree that a state's <invoke> runs.
Result<Handle> invoked_tree(const Project& project, Handle invoke);
[[nodiscard]] bool invokes_tree(const Element& invoke);
/// The tree that a SubTree node, a state or an <invoke> runs. Handle::none if there is none.
Handle tree_run_by(const Project& project, Handle element);
/// The <BehaviorTree> or <scxml> that an element is or lies in, or whose key it declares. May be none.
Handle graph_of(const Project& project, Handle element);

/// The elements that declare the keys of a tree or a chart.
std::vector<Handle> declared_keys(const Project& project, Handle graph);
/// Any name that Skulk does not know gives KeyType::any.
KeyType key_type_named(std::string_view name);

/// In document order, histories too.
std::vector<Handle> states_in(const Project& project, Handle chart_or_state);
/// The children that are states, histories too.
std::vector<Handle> substates_of(const Project& project, Handle chart_or_state);
/// The ids in a `target` or `initial`, or the names in an `event`.
std::vector<std::string_view> words_of(const Element& element, const PropertyDecl& property);

/// The behaviour file of an agent or an archetype: its chart, or else its tree. Null if it has neither.
const Document* behaviour_of(const Project& project, Handle agent_or_archetype);

}  // namespace skulk
