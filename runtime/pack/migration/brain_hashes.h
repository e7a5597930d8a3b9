#pragma once

#include "runtime/pack/migration/id_remap.h"

namespace skulk {

/// Hashes of a brain's code that go by names, so that they are equal in two versions of a level that number
/// their texts, keys and functions differently.
class BrainHashes {
 public:
  /// `is_old` says which of the two versions has the brain.
  BrainHashes(const IdRemap& level, bool is_old, Index brain);

  /// The hash of an expression. `op` may be no_index.
  [[nodiscard]] std::uint64_t code(Index op) const;
  [[nodiscard]] std::uint64_t value(const Value& value) const;

  [[nodiscard]] const NodeType& type_of(Index node) const {
    return *loaded_level_.node_types[brain.nodes[node].type];
  }
  /// The designer's name for the node, or empty.
  [[nodiscard]] std::string_view name_of(Index node) const;

  /// The designer's name for the node, or else its type's name.
  [[nodiscard]] std::string label_of(Index node) const;

  const BrainDef& brain;
  // Hashes, indexed by node.
  std::vector<std::uint64_t> kinds;     ///< Of the node's type, or its ID if the game supplies it.
  std::vector<std::uint64_t> settings;  ///< Of its kind and its ports.
  std::vector<std::uint64_t> branches;  ///< Of its settings and those of all its descendants.

 private:
  [[nodiscard]] std::uint64_t key(Index slot) const;
  [[nodiscard]] std::uint64_t ports(Index node) const;

  const IdRemap& level_;
  bool is_old_;
  const LoadedLevel& loaded_level_;
};

}  // namespace skulk
