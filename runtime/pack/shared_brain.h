#pragma once

#include "runtime/data/definitions/definitions.h"

namespace skulk {

class NodeLibrary;

/// A brain with its own code and names, so that its bytes are the same in every level that has it.
struct SharedBrain {
  BrainDef brain;
  std::vector<std::uint8_t>
      slot_ports;  ///< For each of its ports: 1 if it holds a slot, and not an operation.
  std::vector<Op> code;
  std::vector<Value> constants;
  std::vector<std::string> texts;
  std::vector<std::string> node_types;
  std::vector<std::string> functions;
  SKULK_FIELDS(brain, slot_ports, code, constants, texts, node_types, functions)

  /// Extracts a brain from `level`, which must be valid.
  static SharedBrain of(const BrainDef& brain, const Definitions& level, const NodeLibrary& library);
};

/// Adds brains to a level that already has every name they use. Validate the level afterwards.
void add_shared_brains(std::vector<SharedBrain> brains, Definitions& level);

}  // namespace skulk
