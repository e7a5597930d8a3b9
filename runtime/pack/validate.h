#pragma once

#include "runtime/systems/behaviour/node_schema.h"

// A step checks no index, and counts on what the compiler and earlier steps always give it. These check all
// of that for what comes from a file, so that even a forged one is safe to run. Bounds follow from the
// fields' types (ref.h), and only the rules that tie several fields together are written out.
namespace skulk {

/// Fits definitions from any release to this build's nodes, and checks them. The result is for states that
/// were stored with them. The error completes "the level …".
Result<MemoryUpgrade> upgrade_and_validate(Definitions& definitions, const NodeLibrary& library);

/// Whether each of these operations, or no_index, is safe to run in a brain of validated definitions.
bool can_run(const Definitions& definitions, const BrainDef& brain, std::span<const Index> ops);

/// What there is to check a state's places against, for one navmesh.
struct KnownGround {
  const NavMesh* mesh = nullptr;  ///< Null if it is gone, and a migration is to find the polygons anew.
  std::size_t links = 0;

  static std::vector<KnownGround> of(const LoadedLevel& loaded_level);
};

/// Fills the tables that a state from an earlier release lacks, and checks it.
Result<> upgrade_and_validate(State& state, const LoadedLevel& loaded_level, const MemoryUpgrade& upgrade,
                              std::span<const KnownGround> ground);

/// The error names the part that is not sound.
Result<> validate(const State& state, const LoadedLevel& loaded_level, std::span<const KnownGround> ground);

inline Result<> validate(const State& state, const LoadedLevel& loaded_level) {
  return validate(state, loaded_level, KnownGround::of(loaded_level));
}

}  // namespace skulk
