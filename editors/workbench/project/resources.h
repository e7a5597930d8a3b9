#pragma once

#include "core/base/files.h"

namespace skulk {

Path program_folder();

/// The folder of content that ships with Skulk: ../share/skulk, seen from the running program.
Path resource_folder();

}  // namespace skulk
