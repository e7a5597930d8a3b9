#pragma once

#include "app/cli/commands/commands.h"
#include "core/merging/versions.h"

namespace skulk {

struct MergeFiles {
  ThreeWay<Path> versions;
  Path name;  ///< The file's real path, since git passes temporary files. If empty, `versions.ours` is used.
};

/// Overwrites `versions.ours` with the merge, with markers around any conflicts. If a version cannot be read,
/// nothing is written.
int run_merge(const MergeFiles& files, Console console);

}  // namespace skulk
