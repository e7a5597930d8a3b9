#pragma once

#include "core/storage/type_info.h"
#include "runtime/data/definitions/number_check.h"
#include "runtime/data/state/reference_visitor.h"
#include "runtime/systems/behaviour/node_type.h"

namespace skulk {

/// Describes a node's `Memory` struct. Memory starts as all zeros, so its references must be Refs, which are
/// meaningful only once set.
template <class Memory>
MemoryType memory_type() {
  static_assert(HasFields<Memory>, "a node's memory lists its fields with SKULK_FIELDS");
  static_assert(archive::Packed<Memory> && alignof(Memory) <= node_memory_alignment,
                "a node's memory is plain data without padding, made of fields of four bytes");
  MemoryType type{&type_info<Memory>(), sizeof(Memory), [](const std::byte* memory) {
                    return has_sound_numbers(*std::launder(reinterpret_cast<const Memory*>(memory)));
                  }};
  if constexpr (ReferenceVisitor::finds_any_in<Memory>())
    type.visit = [](std::byte* memory, ReferenceVisitor& visitor) {
      return visitor(*std::launder(reinterpret_cast<Memory*>(memory)));
    };
  return type;
}

/// Creates a node type, and records the layout of its `Memory` struct if it has one.
template <class Type, class... Args>
[[gnu::cold]] std::unique_ptr<NodeType> make_node_type(Args... args) {
  std::unique_ptr<NodeType> type = std::make_unique<Type>(args...);
  if constexpr (requires { typename Type::Memory; }) type->memory_ = memory_type<typename Type::Memory>();
  return type;
}

}  // namespace skulk
