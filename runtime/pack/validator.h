#pragma once

#include "runtime/pack/validate.h"
#include "runtime/systems/behaviour/node_type.h"

namespace skulk::validation {

// Helpers shared by the validation code.

/// Thrown on invalid data. The functions in validate.h catch it and return an error.
struct Flaw {
  std::string part;
};

/// The checks of one part of the definitions.
struct Validator {
  void require(bool holds) const {
    if (!holds) throw Flaw{part};
  }
  template <class List>
  void index(Index index, const List& list) const {
    require(index < list.size());
  }
  template <class List>
  void optional(Index index, const List& list) const {
    require(index == no_index || index < list.size());
  }
  template <class List>
  void run(Index first, Index count, const List& list) const {
    require(std::uint64_t{first} + count <= list.size());
  }
  void at_least(float least, std::initializer_list<float> numbers) const {
    require(std::min(numbers) >= least);
  }

  const Definitions& definitions;
  const char* part;  ///< The part's name for error messages, including its article.
};

/// The smallest value allowed for a divisor.
inline constexpr float tiny = 1e-6F;

void validate_brains(const Definitions& definitions, std::span<const NodeType* const> types,
                     const NodeType& stub);
void validate_chart(const Definitions& definitions, const ChartDef& chart);
void validate_animation(const Definitions& definitions, const AnimationDef& animation);
void validate_animation_binding(const Definitions& definitions, const ArchetypeDef& archetype);

}  // namespace skulk::validation
