#pragma once

#include "core/bake/baker.h"
#include "editors/compiler/level/playable_level.h"
#include "editors/compiler/models/level_bake.h"
#include "editors/compiler/models/model_library.h"
#include "editors/compiler/project/console.h"
#include "editors/compiler/project/report.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// A project, or a file outside any, opened for one command.
struct Batch {
  /// Null, with the reason printed, if the path is neither a project nor a kind of file that Skulk reads.
  static std::unique_ptr<Batch> open(const Path& path, Console console);
  explicit Batch(const Path& folder)
      : project(folder, library.declarations()), models(folder, Loading::at_once), report(project) {}

  /// The documents that the command's path refers to.
  std::vector<const Document*> named;
  NodeLibrary library;
  Project project;
  ModelLibrary models;
  Report report;
  std::string level_file;  ///< The file of the level that was last loaded.

  /// Reports why, and gives null, if the level or the project's settings cannot be read.
  const Document* find_level(std::string_view name);
  /// Loads and bakes the playtest that the path refers to, or else a level. Prints why and returns null if it
  /// has errors.
  PlayablePtr load(std::string_view level, ParallelFor& threads, Console console);
  /// Prints what has been reported so far. True if none of it was an error.
  bool flush(Console console) { return print_diagnostics(report.finish(), project.folder(), console); }
};

}  // namespace skulk
