#pragma once

#include <set>

#include "core/assets/lookup.h"
#include "editors/compiler/brains/script_compiler.h"
#include "editors/compiler/project/report.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// Once subtrees are written out.
inline constexpr std::size_t max_brain_nodes = 100'000;
inline constexpr int max_brain_depth = 1000;

/// For each node ID, the results to cycle through.
using Stubs = std::map<std::string, std::vector<Status>, std::less<>>;

struct BrainRecipe {
  Handle tree = Handle::none;  ///< A <BehaviorTree>.
  Handle chart = Handle::none;
  const Document* tree_file = nullptr;  ///< Where its subtrees are looked for, if not in the tree's own file.
  Handle animation =
      Handle::none;  ///< If the chart is an animation's own: that, whose parameters are its first keys.
  /// In place of a tree, a lone node whose ports have their defaults.
  const NodeType* instinct = nullptr;

  auto operator<=>(const BrainRecipe&) const = default;

  /// A tree or a chart by itself.
  static BrainRecipe of_graph(const Project& project, Handle graph);
  static BrainRecipe of_director(const Project& project, Handle animation);
  static BrainRecipe of_level(Report& report, Handle level);
  /// Reports what is wrong with the row's tree and chart.
  static BrainRecipe of_archetype(Report& report, Handle row);
};

struct BrainOptions {
  const IdIndex* objects = nullptr;       ///< Of the level that it runs in, if there is one.
  Severity unplayable = Severity::error;  ///< Of what Skulk keeps but cannot run.
  /// Of keys and states that nothing provides. With none they go unmentioned, as a caller may provide them.
  std::optional<Severity> unprovided = Severity::error;
  const Stubs* stubs = nullptr;  ///< Makes it a dry run.
};

/// What a brain was made from. It lets tools point at things, and is never saved.
struct BrainSources {
  BrainRecipe recipe;
  std::vector<Handle> parts;
  std::vector<std::string> captions;     ///< For each node, as it read then. Only a level to play has them.
  std::vector<Index> scopes;             ///< For each node.
  std::vector<Handle> graphs;            ///< The chart, and each tree once.
  std::vector<Handle> outermost_graphs;  ///< Those that are not run as subtrees.
  Blackboard keys;
  StateIndices states;
  std::set<std::string> events;  ///< Those that it raises or hears.
  std::set<std::string> inputs;  ///< Those that its nodes and scripts name.
  std::map<std::string, bool>
      needed_stubs;  ///< The IDs that a dry run must stub, and whether each is a condition.
};

struct CompiledBrain {
  BrainDef brain;
  BrainSources sources;
};

/// The result must not be run if anything was reported as an error.
CompiledBrain compile_brain(Report& report, const BrainRecipe& recipe, const BrainOptions& options,
                            CodeBuilder& code);

/// The values that a table's row, with its parents, an agent or a spawner gives to a brain's keys. Without
/// `warns`, those for keys that it lacks are passed over in silence.
std::vector<KeyOverride> compile_overrides(Report& report, Handle holder, const Blackboard& keys,
                                           CodeBuilder& code, bool warns = true);

}  // namespace skulk
