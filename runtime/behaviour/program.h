#pragma once

#include <string>
#include <vector>

#include "runtime/behaviour/value.h"

// Trees and expressions, compiled.
namespace skulk {

enum class OpCode : std::uint8_t {
  constant,  ///< a: the constant.
  key,       ///< a: the slot.
  self,
  assign,     ///< a: the slot; b: the value.
  then,       ///< Evaluates a, and gives b.
  choose,     ///< a ? b : c.
  call,       ///< a: the function; b, c and d: its arguments.
  component,  ///< a: a vector or an object; b: the axis.
  compare,    ///< a: the first operand; b: a link.
  link,       ///< Of a chain like "a < b <= c". a: the relation; b: its right operand; c: the next link.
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
};

enum class Relation : std::uint8_t { equal, unequal, less, greater, at_most, at_least };

/// One operation of an expression. Unless its code says otherwise, a and b are the operands' operations.
struct Op {
  OpCode code = OpCode::constant;
  Index a = no_index;
  Index b = no_index;
  Index c = no_index;
  Index d = no_index;
  SKULK_FIELDS(code, a, b, c, d)
};

struct NodeDef {
  Index type = 0;         ///< Into Definitions::node_types.
  Index first_child = 0;  ///< Siblings lie side by side.
  Index child_count = 0;
  Index first_port = 0;  ///< Into TreeDef::ports, which has an entry for each property of the type.
  Index memory = 0;      ///< Offset in bytes into each agent's memory.
  std::uint8_t has_conditions = 0;
  SKULK_FIELDS(type, first_child, child_count, first_port, memory, has_conditions)
};

/// Shared by all the agents that run it. Node 0 is the root.
struct TreeDef {
  std::string name;
  std::vector<NodeDef> nodes;
  std::vector<Index> ports;  ///< An operation, or a slot for an output; no_index if left out.
  std::vector<std::string> keys;
  Index memory_bytes = 0;
  SKULK_FIELDS(name, nodes, ports, keys, memory_bytes)
};

}  // namespace skulk
