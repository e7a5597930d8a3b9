#pragma once

#include "core/threads/job.h"
#include "editors/compiler/export/export_options.h"
#include "editors/compiler/project/console.h"

namespace skulk {

// Packing and exporting: the two ways to get levels into a game. Each reads the project's files, and writes
// nothing if a level has an error. The editor runs them on a background thread.

struct PackOptions {
  Path project;
  std::vector<std::string> levels;  ///< Empty means all levels.
  Path out;                         ///< If empty, the project folder's name with the pack extension.
  int threads = 0;
};

struct ExportOptions {
  PackOptions source;  ///< Its `out` is a folder.
  ExportSpace space;
  std::set<ExportFormat> formats;  ///< Empty means all formats.
};

int run_pack(const PackOptions& options, Console console, Progress* progress = nullptr);
int run_export(const ExportOptions& options, Console console, Progress* progress = nullptr);

}  // namespace skulk
