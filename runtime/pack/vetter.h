#pragma once

#include "runtime/pack/vetting.h"

namespace skulk::vetting {

// What the parts of `vet` share.

/// Thrown, and caught in `vet`.
struct Flaw {
  const char* part;
};

/// The checks of one part of the definitions.
struct Vetter {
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

  /// One that can stand in definitions, which hold neither agents nor computed texts.
  void value(const Value& value) const;
  void overrides(std::span<const KeyOverride> overrides, Index archetype) const;

  const Definitions& definitions;
  const char* part;  ///< With its article.
};

/// What a divisor must be at least.
inline constexpr float tiny = 1e-6F;

/// Every number is finite, and every choice is one of its kind.
void vet_numbers(const Definitions& definitions);

void vet_brains(const Definitions& definitions, const NodeLibrary& library, const std::vector<bool>& is_used);
void vet_chart(const Definitions& definitions, const ChartDef& chart);
void vet_animation(const Definitions& definitions, const AnimationDef& animation);
void vet_casting(const Definitions& definitions, const ArchetypeDef& archetype);

}  // namespace skulk::vetting
