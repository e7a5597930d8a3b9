#pragma once

#include "core/base/files.h"
#include "core/platform/process.h"

namespace skulk {

/// The folder of content that ships with Skulk: ../share/skulk, seen from the running program.
Path resource_folder();

}  // namespace skulk
