#pragma once

#include "editors/compiler/brains/brain_compiler.h"

namespace skulk {

/// What the compilers of trees and of charts add to, and how they report.
class BrainBuilder {
 public:
  struct Mention {
    Handle element = Handle::none;
    std::string name;
  };

  BrainBuilder(Report& report, const BrainOptions& options, CodeBuilder& code)
      : report(report), project(report.project), options(options), code(code) {}

  [[nodiscard]] ScriptSite site(Index scope, Handle element, std::string_view attribute);
  /// Checks and notes the names that it uses, and gives its operation.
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
  bool has_gaps = false;  ///< Something was not compiled, which might have written any key.
};

/// Adds a tree with its subtrees, in the outermost scope, and gives its top node. no_index if it is empty.
Index compile_tree(BrainBuilder& builder, Handle tree, const Document& file);
/// A node that the game runs, as its model declares it. The keys in its attributes must have been noted.
HostNodeDef compile_host_node(BrainBuilder& builder, Index node, Handle model);

/// Gives the offset.
Index reserve_memory(BrainDef& brain, std::size_t bytes);
/// Gives a node its memory and its place among the ports.
void begin_node(BrainDef& brain, Index index, const NodeType& type, CodeBuilder& code);
/// Adds the states and their trees. Gives the elements of the states, and then of the transitions.
std::vector<Handle> compile_chart(BrainBuilder& builder, Handle chart);

/// Reports the keys that are used, and that nothing creates.
void check_keys(const BrainBuilder& builder);

}  // namespace skulk
