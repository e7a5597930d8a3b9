#pragma once

#include "app/cli/commands/commands.h"
#include "core/merging/versions.h"

namespace skulk {

struct MergeFiles {
  ThreeWay<Path> versions;
  Path name;  ///< Git's temporary files have no telling names. Empty for that of ours.
};

/// Leaves the result in ours, with markers around any conflicts. If a version cannot be read, nothing
/// changes.
int run_merge(const MergeFiles& files, Console console);

}  // namespace skulk
