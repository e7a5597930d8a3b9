#pragma once

#include "core/base/diagnostic.h"
#include "core/base/files.h"

namespace skulk {

struct FileToSave {
  std::string path;  ///< Relative to the project.
  std::string bytes;
};

/// Writes all the files, or none and gives the reasons.
///
/// Each is first written beside its old version. A list of them then commits the save, and they are renamed.
Diagnostics save_jointly(const Path& project_folder, std::span<const FileToSave> files);

/// Completes a save that was committed when its program died.
void finish_interrupted_save(const Path& project_folder);

}  // namespace skulk
