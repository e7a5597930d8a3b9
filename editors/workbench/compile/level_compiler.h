#pragma once

#include "editors/workbench/check/report.h"
#include "runtime/behaviour/node_library.h"
#include "runtime/world/definitions.h"

namespace skulk {

/// The elements that definitions were made from. It lets tools point at things, and is never saved.
struct SourceMap {
  std::vector<Handle> actors;
  std::vector<Handle> spawners;
  std::vector<std::vector<Handle>> nodes;  ///< For each tree.
};

struct CompiledLevel {
  Definitions definitions;
  SourceMap sources;
};

/// Checks a level, with the archetypes and trees that it uses, and compiles all but its geometry. The result
/// must not be run if anything was reported as an error.
CompiledLevel compile_level(Report& report, Handle level, const NodeLibrary& library,
                            Severity unknown_node = Severity::error);

void add_geometry(Definitions& definitions, std::span<const Solid> solids, std::vector<NavData> navmeshes);

}  // namespace skulk
