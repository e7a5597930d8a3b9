#pragma once

#include "core/threads/job.h"
#include "editors/compiler/export/export_options.h"
#include "editors/compiler/project/console.h"

namespace skulk {

// The two ways into a game. Each reads the project's files, and writes nothing if a level has an error. The
// editor runs them too, on a thread of their own.

struct PackOptions {
  Path project;
  std::vector<std::string> levels;  ///< With none, all of them.
  Path out;                         ///< If empty, the folder's name with the extension.
  int threads = 0;
};

struct ExportOptions {
  PackOptions source;  ///< Its `out` is a folder.
  ExportSpace space;
  std::set<ExportFormat> formats;  ///< With none, all of them.
};

int run_pack(const PackOptions& options, Console console, Progress* progress = nullptr);
int run_export(const ExportOptions& options, Console console, Progress* progress = nullptr);

}  // namespace skulk
