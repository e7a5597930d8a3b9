#pragma once

#include "core/base/result.h"
#include "runtime/behaviour/node_library.h"
#include "runtime/world/definitions.h"

namespace skulk {

/// A step checks no index, and counts on what the compiler always gives it. This checks all of that, for
/// definitions that came from a file. The error completes "the level …".
Result<> vet(const Definitions& definitions, const NodeLibrary& library);

}  // namespace skulk
