#pragma once

#include <optional>
#include <string_view>

#include "core/import/model.h"

namespace skulk {

/// The first malformed vertex or face in an OBJ. Assimp names no line, and skips some such faults in silence.
std::optional<ImportError> find_obj_fault(std::string_view text);

}  // namespace skulk
