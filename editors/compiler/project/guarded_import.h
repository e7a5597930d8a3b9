#pragma once

#include <chrono>

#include "core/import/model.h"
#include "core/threads/job.h"
#include "editors/compiler/project/resources.h"

namespace skulk {

/// The first argument that makes `skulk` an importer.
inline constexpr std::string_view importer_argument = "--import-for-parent";

struct Importer {
  Path program = program_beside("skulk");
  std::chrono::milliseconds patience = std::chrono::minutes(2);
};

/// As import_model, but in a process of its own: an importer that crashes or hangs gives an error.
ImportResult import_guarded(const Path& path, Purpose purpose, const Progress& progress = {},
                            const Importer& importer = {});

/// The child process's side of import_guarded. Takes the arguments after `importer_argument`, and returns the
/// exit status.
int serve_import(const Path& path, std::string_view purpose);

}  // namespace skulk
