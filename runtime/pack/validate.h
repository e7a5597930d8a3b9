#pragma once

#include "runtime/systems/behaviour/node_schema.h"

// A step does no bounds checks: it trusts the compiler and earlier steps. These functions check the same
// invariants in data from a file, so that even a forged file is safe to run. Bounds follow from the fields'
// types (ref.h); only rules that span several fields are written out.
namespace skulk {

/// Upgrades definitions from any release to this build's node types, and validates them. The result upgrades
/// states that were saved with them. The error completes "the level …".
Result<MemoryUpgrade> upgrade_and_validate(Definitions& definitions, const NodeLibrary& library);

/// Whether each of these operations, or no_index, is safe to run in a brain of validated definitions.
bool can_run(const Definitions& definitions, const BrainDef& brain, std::span<const Index> ops);

/// What is known of one navmesh, for validating the positions in a state.
struct KnownGround {
  const NavMesh* mesh = nullptr;  ///< Null for an old level's navmesh; migration then finds new polygons.
  std::size_t links = 0;

  static std::vector<KnownGround> of(const LoadedLevel& loaded_level);
};

/// Fills the tables that a state from an earlier release lacks, and checks it.
Result<> upgrade_and_validate(State& state, const LoadedLevel& loaded_level, const MemoryUpgrade& upgrade,
                              std::span<const KnownGround> ground);

/// The error names the invalid part of the state.
Result<> validate(const State& state, const LoadedLevel& loaded_level, std::span<const KnownGround> ground);

inline Result<> validate(const State& state, const LoadedLevel& loaded_level) {
  return validate(state, loaded_level, KnownGround::of(loaded_level));
}

}  // namespace skulk
