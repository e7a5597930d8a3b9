#pragma once

#include "core/base/diagnostic.h"
#include "core/base/files.h"

namespace skulk {

struct FileToSave {
  std::string path;  ///< Relative to the project.
  std::string bytes;
};

/// Saves several files atomically. On failure, writes none and returns the errors.
///
/// Each file is staged beside its old version. Writing a list of the staged files commits the save, and they
/// are then renamed into place.
Diagnostics save_jointly(const Path& project_folder, std::span<const FileToSave> files);

/// Finishes the renames of a save that was committed just before a crash.
void finish_interrupted_save(const Path& project_folder);

}  // namespace skulk
