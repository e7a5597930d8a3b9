#pragma once

#include "core/editing/transaction.h"
#include "editors/compiler/brains/brain_compiler.h"

namespace skulk {

// The blackboard keys of a tree or a chart, as the key panel shows and changes them.

struct KeyEntry {
  std::string name;
  KeyType type = KeyType::any;
  Handle declaration = Handle::none;
  std::vector<KeyUse> uses;  ///< In every tree and chart that shares it.
};

/// The keys that a tree or a chart can see, by name.
std::vector<KeyEntry> keys_of(std::span<const BrainSources> brains, Handle graph);
/// The first scope in which a brain runs this tree or chart, or no_index.
Index scope_of(const BrainSources& brain, Handle graph);

/// Why a key cannot have this name, if it cannot.
Result<> check_key_name(std::span<const KeyEntry> keys, std::string_view name);
/// Declares a key, and returns the declaring element.
Handle declare_key(Transaction& edit, Handle graph, std::string_view name);
/// If the key's default was the old type's zero value, it becomes the new type's.
void set_key_type(Transaction& edit, Handle declaration, std::string_view type_name);
/// Renames a key everywhere: in scripts, ports, declarations, subtree calls, tables and agents.
void rename_key(Transaction& edit, Handle graph, const std::string& from, const std::string& to);

}  // namespace skulk
