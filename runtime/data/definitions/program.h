#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/schema/choices.h"
#include "runtime/data/base/status.h"
#include "runtime/data/base/value.h"
#include "runtime/data/definitions/chart_def.h"
#include "runtime/data/definitions/query_def.h"

// Trees, charts and expressions, compiled.
namespace skulk {

enum class OpCode : std::uint8_t {
  constant,  ///< a: the constant.
  key,       ///< a: the slot.
  self,
  assign,      ///< a: the slot; b: the value.
  initialise,  ///< Like assign, but only if the key has never been written.
  in_state,    ///< a: the state, or no_index.
  then,        ///< Evaluates a, and gives b.
  choose,      ///< a ? b : c.
  call,        ///< a: the function; b, c and d: its arguments.
  component,   ///< a: a vector or an object; b: the axis.
  compare,     ///< a: the first operand; b: a link.
  /// One link of a chain like "a < b <= c". a: the relation; b: its right operand; c: the next link.
  link,
  negate,
  logical_not,
  bit_not,
  add,
  subtract,
  multiply,
  divide,
  bit_and,
  bit_or,
  bit_xor,
  logical_and,
  logical_or,
  join,
  remainder,
};

enum class Relation : std::uint8_t { equal, unequal, less, greater, at_most, at_least };

/// One operation of an expression. Unless its OpCode says otherwise, a and b index the operands' Ops.
struct Op {
  OpCode code = OpCode::constant;
  Index a = no_index;
  Index b = no_index;
  Index c = no_index;
  Index d = no_index;
  SKULK_FIELDS(code, a, b, c, d)

  /// Visits only references into the level's tables. Slots and states belong to whichever brain runs the Op.
  bool visit_references(auto& visit) {
    const auto operands = [&](auto&... each) { return (visit(AsRef<OptionalRef<Op>>{each}) && ...); };
    switch (code) {
      case OpCode::constant: return visit(AsRef<Ref<Value>>{a});
      case OpCode::key:
      case OpCode::self:
      case OpCode::in_state: return true;
      case OpCode::assign:
      case OpCode::initialise: return operands(b);
      case OpCode::call: return visit(AsRef<Ref<row::Function>>{a}) && operands(b, c, d);
      case OpCode::link: return operands(b, c);
      case OpCode::choose: return operands(a, b, c);
      case OpCode::component:
      case OpCode::negate:
      case OpCode::logical_not:
      case OpCode::bit_not: return operands(a);
      default: return operands(a, b);
    }
  }
};

struct NodeDef {
  Ref<row::NodeTag> type;
  Index first_child = 0;  ///< A node's children are contiguous.
  Index child_count = 0;
  Index first_port = 0;  ///< Into BrainDef::ports, which has an entry for each property of the type.
  Index memory = 0;      ///< Offset in bytes into each agent's memory.
  std::uint8_t has_conditions = 0;
  SKULK_FIELDS(type, first_child, child_count, first_port, memory, has_conditions)
};

struct KeyDef {
  std::string name;  ///< A subtree's own keys have its name in front: "Walk/goal".
  KeyType type = KeyType::any;
  Value initial;
  SKULK_FIELDS(name, type, initial)
};

/// A key's initial value for one archetype, agent or wave.
struct KeyOverride {
  Ref<KeyDef> slot;
  Value value;
  SKULK_FIELDS(slot, value)
};

struct HostPortDef {
  std::string name;
  OptionalRef<Op> input;
  OptionalRef<KeyDef> output;
  Value stand_in;  ///< The output's value when no game runs the node.
  SKULK_FIELDS(name, input, output, stand_in)
};

/// An action or a condition that the game supplies.
struct HostNodeDef {
  Ref<NodeDef> node;
  std::string id;
  std::uint8_t is_condition = 0;
  Status stand_in = Status::success;  ///< The result when no game runs the node.
  std::vector<HostPortDef> ports;
  SKULK_FIELDS(node, id, is_condition, stand_in, ports)
};

/// A tree, a chart with the trees of its states, or both, on one blackboard. Agents share it. Its "parts" are
/// its nodes, states and transitions, numbered consecutively in that order.
struct BrainDef {
  std::vector<NodeDef> nodes;
  OptionalRef<NodeDef> root;  ///< The top of the tree that runs in every state.
  std::vector<Index> ports;   ///< An operation, or a slot for a key's name; no_index if left out.
  std::vector<KeyDef> keys;
  std::vector<HostNodeDef> host_nodes;  ///< Sorted by node.
  ChartDef chart;
  Index text_memory = 0;  ///< Offset in bytes of its computed texts.
  Index text_count = 0;
  Index memory_bytes = 0;
  std::vector<std::string> node_names;  ///< The designer's name for each node, or "". Not in version 1 packs.
  std::vector<NodeQuery> queries;
  SKULK_FIELDS(nodes, root, ports, keys, host_nodes, chart, text_memory, text_count, memory_bytes, node_names,
               queries)

  /// Null unless the game supplies this node.
  [[nodiscard]] const HostNodeDef* host_node(Index node) const {
    const auto found = std::ranges::lower_bound(host_nodes, node, {}, &HostNodeDef::node);
    return found != host_nodes.end() && found->node == node ? &*found : nullptr;
  }

  [[nodiscard]] Index first_state() const { return size_of(nodes); }
  [[nodiscard]] Index first_transition() const { return size_of(nodes) + size_of(chart.states); }
  [[nodiscard]] Index parts() const { return first_transition() + size_of(chart.transitions); }
};

}  // namespace skulk
