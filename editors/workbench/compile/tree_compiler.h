#pragma once

#include "editors/workbench/check/property_check.h"
#include "editors/workbench/compile/code_builder.h"
#include "runtime/behaviour/node_type.h"

namespace skulk {

struct TreeContext {
  const IdIndex* objects = nullptr;  ///< Of the level that it runs in, if there is one.
  Severity unknown_node = Severity::error;
};

struct CompiledTree {
  TreeDef tree;
  std::vector<Handle> elements;  ///< For each node.
};

/// Compiles a <BehaviorTree> element. The result must not be run if anything was reported as an error.
CompiledTree compile_tree(Report& report, Handle tree, const TreeContext& context, CodeBuilder& code);

/// A tree of one node, whose ports have their defaults.
TreeDef compile_lone_node(const NodeType& type, CodeBuilder& code);

/// Why a port cannot take this text, if it cannot.
Result<> check_port_text(const PropertyDecl& port, std::string_view text);

/// How many children a node can hold.
std::size_t capacity_of(NodeKind kind);

}  // namespace skulk
