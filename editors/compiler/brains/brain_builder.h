#pragma once

#include "editors/compiler/brains/brain_compiler.h"

namespace skulk {

/// The brain under construction, and the report, that the tree and chart compilers share.
class BrainBuilder {
 public:
  struct Mention {
    Handle element = Handle::none;
    std::string name;
  };

  BrainBuilder(Report& report, const BrainOptions& options, CodeBuilder& code)
      : report(report), project(report.project), options(options), code(code) {}

  [[nodiscard]] ScriptSite site(Index scope, Handle element, std::string_view attribute);
  /// Checks and records the names that a script uses, and returns the script's operation.
  Index take(Handle element, const PropertyDecl& property, const CompiledScript& script);
  /// Gives a key its type, unless an earlier declaration has.
  Blackboard::Name& declare(Index scope, Handle declaration);
  void note_graph(Handle graph);
  void unplayable(Handle element, std::string_view message);

  Report& report;
  const Project& project;
  const BrainOptions& options;
  CodeBuilder& code;
  BrainDef brain;
  BrainSources sources;
  std::vector<Mention> raised;
  std::vector<Mention> tested_states;
  std::map<std::string, Index> stub_memory;  ///< By ID.
  bool makes_texts = false;
  bool is_director = false;
  bool has_gaps = false;  ///< Part of the brain was not compiled, and might have written any key.
};

/// Adds a tree and its subtrees in the outermost scope. Returns its top node, or no_index if the tree is
/// empty.
Index compile_tree(BrainBuilder& builder, Handle tree, const Document& file);
/// Compiles a node that the host game runs, from its model. The keys in its attributes must already be
/// recorded.
HostNodeDef compile_host_node(BrainBuilder& builder, Index node, Handle model);

/// Reserves aligned space in the brain's node memory, and returns its offset.
Index reserve_memory(BrainDef& brain, std::size_t bytes);
/// Allocates a node's memory and its range of ports.
void begin_node(BrainDef& brain, Index index, const NodeType& type, CodeBuilder& code);
/// Adds a chart's states and their trees. Returns the elements of the states, followed by those of the
/// transitions.
std::vector<Handle> compile_chart(BrainBuilder& builder, Handle chart);

/// Reports the keys that are used, and that nothing creates.
void check_keys(const BrainBuilder& builder);

}  // namespace skulk
