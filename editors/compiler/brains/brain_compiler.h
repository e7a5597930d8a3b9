#pragma once

#include <set>

#include "core/assets/lookup.h"
#include "editors/compiler/brains/script_compiler.h"
#include "editors/compiler/project/report.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// Limits on a brain, counted after its subtrees have been inlined.
inline constexpr std::size_t max_brain_nodes = 100'000;
inline constexpr int max_brain_depth = 1000;

/// For each node ID, the results to cycle through.
using Stubs = std::map<std::string, std::vector<Status>, std::less<>>;

/// Names the tree and the chart that a brain is compiled from.
struct BrainRecipe {
  Handle tree = Handle::none;  ///< A <BehaviorTree>.
  Handle chart = Handle::none;
  const Document* tree_file = nullptr;  ///< Where its subtrees are looked for, if not in the tree's own file.
  /// The animation that owns the chart, if any. Its parameters become the brain's first blackboard keys.
  Handle animation = Handle::none;
  /// A single node, with default ports, that runs in place of a tree. FollowRoute is used this way.
  const NodeType* default_node = nullptr;

  auto operator<=>(const BrainRecipe&) const = default;

  /// A tree or a chart by itself.
  static BrainRecipe of_graph(const Project& project, Handle graph);
  /// The director is the chart that chooses among an animation's motions.
  static BrainRecipe of_director(const Project& project, Handle animation);
  static BrainRecipe of_level(Report& report, Handle level);
  /// Reports what is wrong with the row's tree and chart.
  static BrainRecipe of_archetype(Report& report, Handle row);
};

struct BrainOptions {
  const IdIndex* objects = nullptr;       ///< Of the level that it runs in, if there is one.
  Severity unplayable = Severity::error;  ///< For content that Skulk can load and save, but not run.
  /// The severity for a key or state that is used but never defined. With nullopt, undefined keys are not
  /// reported, since a calling tree may define them.
  std::optional<Severity> unprovided = Severity::error;
  const Stubs* stubs = nullptr;  ///< Makes it a dry run.
};

/// What a brain was made from. It lets tools point at things, and is never saved.
struct BrainSources {
  BrainRecipe recipe;
  /// The element behind each node, then each state, then each transition.
  std::vector<Handle> parts;
  std::vector<std::string> captions;     ///< Each node's caption at compile time. Filled only for Play.
  std::vector<Index> scopes;             ///< Each node's blackboard scope.
  std::vector<Handle> graphs;            ///< The chart, and each tree once.
  std::vector<Handle> outermost_graphs;  ///< Those that are not run as subtrees.
  Blackboard keys;
  std::set<std::string> tags;  ///< Those that its ports and scripts name.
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

/// The values that `holder` gives to a brain's keys. `holder` is an agent, a spawner, or a table row with
/// what it inherits. A value for a key that the brain lacks gives a warning, unless `warns` is false.
std::vector<KeyOverride> compile_overrides(Report& report, Handle holder, const Blackboard& keys,
                                           CodeBuilder& code, bool warns = true);

}  // namespace skulk
