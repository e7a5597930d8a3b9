#pragma once

#include "core/bake/baker.h"
#include "editors/workbench/check/report.h"
#include "editors/workbench/commands/commands.h"
#include "editors/workbench/level/level_bake.h"
#include "editors/workbench/level/model_library.h"
#include "runtime/behaviour/node_library.h"

namespace skulk {

/// Prints diagnostics with paths that lead from the current folder. True if none was an error.
bool print_diagnostics(Diagnostics diagnostics, const Path& folder, Console console);
/// Prints one error, and returns the exit status for it.
int print_error(const Path& file, std::string message, Console console, int line = 1);

/// A project, or a file outside any, opened for one command.
struct Batch {
  /// Null, with the reason printed, if the path is neither a project nor a kind of file that Skulk reads.
  static std::unique_ptr<Batch> open(const Path& path, Console console);
  explicit Batch(const Path& folder)
      : project(folder, library.declarations()), models(folder, Loading::at_once), report(project) {}

  /// The documents that the path stood for.
  std::vector<const Document*> named;
  NodeLibrary library;
  Project project;
  ModelLibrary models;
  Report report;
  std::string level_file;  ///< Of the level that was last staged.

  /// Reports why, and gives null, if the level or the project's settings cannot be read.
  const Document* find_level(std::string_view name);
  /// The playtest that the path stood for, or else a level, baked. Null, with the reasons printed, if it has
  /// errors.
  PlayablePtr stage(std::string_view level, ParallelFor& threads, Console console);
  /// Prints what has been reported so far. True if none of it was an error.
  bool flush(Console console) { return print_diagnostics(report.finish(), project.folder(), console); }
};

/// Null, with the reasons printed, if the source cannot be baked.
std::optional<BakedProfile> bake_source(const BakeSource& source, bool stores_tiles, Console console);

/// Null, with the reason printed, if it cannot be read.
std::optional<Model> read_model(const Path& file, Console console, Purpose purpose = Purpose::scenery);

}  // namespace skulk
