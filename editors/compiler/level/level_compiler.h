#pragma once

#include "editors/compiler/brains/brain_compiler.h"
#include "editors/compiler/level/playtest_compiler.h"
#include "editors/compiler/models/model_library.h"
#include "editors/compiler/project/report.h"
#include "runtime/data/state/state.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// The elements that definitions were made from. It lets tools point at things, and is never saved.
struct SourceMap {
  std::vector<Handle> actors;
  std::vector<Handle> spawners;
  std::vector<Handle> attachments;
  std::vector<Handle> props;
  std::vector<Handle> leashes;
  std::vector<Handle> solids;  ///< For each solid, the object that it is or belongs to.
  std::vector<BrainSources> brains;
  /// By archetype: its brain's parts and graphs, followed by those of its director (the animation's chart).
  std::map<Index, BrainSources> directed_brains;
  /// By archetype.
  std::map<Index, Costume> costumes;
  std::unordered_map<std::string, InternedName> objects;  ///< By id.
  std::unordered_map<std::string, Handle> elements;       ///< By id.

  [[nodiscard]] const BrainSources& brain_of(const Definitions& definitions, Index archetype) const {
    const auto directed = directed_brains.find(archetype);
    return directed != directed_brains.end() ? directed->second
                                             : brains[definitions.archetypes[archetype].brain];
  }
  /// Fills in `directed_brains` for an archetype that has a director.
  void direct(Index index, const ArchetypeDef& archetype) {
    BrainSources& both = directed_brains[index] = brains[archetype.brain];
    std::ranges::copy(brains[archetype.animation_binding.director].parts, std::back_inserter(both.parts));
    std::ranges::copy(brains[archetype.animation_binding.director].graphs, std::back_inserter(both.graphs));
  }
  /// The actor that an agent was, or the spawner that made it. Handle::none if there is neither.
  [[nodiscard]] Handle source_of(const Identity& identity) const {
    if (identity.actor != no_index) return actors[identity.actor];
    return identity.spawner != no_index ? spawners[identity.spawner] : Handle::none;
  }
  /// Whether both maps have the same elements, and the same brain parts at the same indices.
  [[nodiscard]] bool is_like(const SourceMap& other) const {
    return elements == other.elements &&
           std::ranges::equal(brains, other.brains, {}, &BrainSources::parts, &BrainSources::parts);
  }
  [[nodiscard]] InternedName meaning_of(const std::string& text) const {
    const auto found = objects.find(text);
    return found == objects.end() ? InternedName{text} : found->second;
  }
};

struct CompiledLevel {
  Definitions definitions;
  SourceMap sources;
  std::optional<CompiledPlaytest> playtest;
};

struct LevelOptions {
  /// If false, features that Skulk can store but not run are only warnings, and unused archetypes are left
  /// out.
  bool is_for_play = true;
  Handle playtest = Handle::none;
};

/// Checks a level, with the archetypes, brains and animations that it uses, and compiles all but its
/// geometry. The result must not be run if anything was reported as an error.
CompiledLevel compile_level(Report& report, Handle level, const NodeLibrary& library, ModelLibrary& models,
                            LevelOptions options = {});

void add_geometry(Definitions& definitions, std::span<const Solid> solids, std::vector<NavData> navmeshes);

}  // namespace skulk
