#pragma once

#include "editors/workbench/check/report.h"
#include "editors/workbench/compile/brain_compiler.h"
#include "editors/workbench/compile/playtest_compiler.h"
#include "editors/workbench/level/model_library.h"
#include "runtime/behaviour/node_library.h"
#include "runtime/world/definitions.h"

namespace skulk {

/// The elements that definitions were made from. It lets tools point at things, and is never saved.
struct SourceMap {
  std::vector<Handle> actors;
  std::vector<Handle> spawners;
  std::vector<Handle> attachments;
  std::vector<Handle> props;
  std::vector<BrainSources> brains;
  /// By archetype: its brain, with the parts and graphs of its director after its own.
  std::map<Index, BrainSources> directed_brains;
  /// By archetype.
  std::map<Index, Costume> costumes;
  std::unordered_map<std::string, TextDef> objects;  ///< By id.

  [[nodiscard]] const BrainSources& brain_of(const Definitions& definitions, Index archetype) const {
    const auto directed = directed_brains.find(archetype);
    return directed != directed_brains.end() ? directed->second
                                             : brains[definitions.archetypes[archetype].brain];
  }
  [[nodiscard]] TextDef meaning_of(const std::string& text) const {
    const auto found = objects.find(text);
    return found == objects.end() ? TextDef{text} : found->second;
  }
};

struct CompiledLevel {
  Definitions definitions;
  SourceMap sources;
  std::optional<CompiledPlaytest> playtest;
};

struct LevelOptions {
  /// Otherwise what Skulk keeps but cannot run is only a warning, and the archetypes that the level does not
  /// use are left out.
  bool is_for_play = true;
  Handle playtest = Handle::none;
};

/// Checks a level, with the archetypes, brains and animations that it uses, and compiles all but its
/// geometry. The result must not be run if anything was reported as an error.
CompiledLevel compile_level(Report& report, Handle level, const NodeLibrary& library, ModelLibrary& models,
                            LevelOptions options = {});

void add_geometry(Definitions& definitions, std::span<const Solid> solids, std::vector<NavData> navmeshes);

}  // namespace skulk
