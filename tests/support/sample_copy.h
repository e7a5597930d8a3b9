#pragma once

#include "tests/support/scratch_folder.h"

namespace skulk {

/// Replaces a folder's contents with one of the samples.
inline void copy_sample(std::string_view name, const ScratchFolder& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder.path))
    std::filesystem::remove_all(entry.path());
  std::filesystem::copy(Path(SKULK_SOURCE_DIR) / "samples" / name, folder.path,
                        std::filesystem::copy_options::recursive);
}

}  // namespace skulk
