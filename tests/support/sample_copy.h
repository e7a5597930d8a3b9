#pragma once

#include "core/platform/process.h"
#include "tests/support/testing.h"

namespace skulk {

/// Replaces a folder's contents with one of the samples.
inline void copy_sample(std::string_view name, const ScratchFolder& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder.path))
    std::filesystem::remove_all(entry.path());
  std::filesystem::copy(Path(SKULK_SOURCE_DIR) / "samples" / name, folder.path,
                        std::filesystem::copy_options::recursive);
}

/// Gem Run looks for its pack beside itself. Returns the program's copy.
inline Path copy_gem_run(const ScratchFolder& folder) {
  const Path program = program_beside("gem-run");
  Path copy = folder.path / program.filename();
  copy_file(program, copy);
  if (is_windows) copy_file(program_folder() / "skulk.dll", folder.path / "skulk.dll");
  return copy;
}

}  // namespace skulk
