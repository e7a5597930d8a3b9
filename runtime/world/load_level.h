#pragma once

#include "runtime/systems/level/loaded_level.h"

namespace skulk {

class NodeLibrary;

/// Builds a level's navmeshes and collision, and links its code. `library` must outlive the result.
Result<std::shared_ptr<const LoadedLevel>> load_level(Definitions definitions, const NodeLibrary& library);

/// A level that shares the geometry of `ground`, with the extra code and texts in `extended`, which may leave
/// the geometry out. `ground` must outlive the result.
Result<std::shared_ptr<const LoadedLevel>> with_code(const LoadedLevel& ground, Definitions extended);

/// The same level with further texts, which name no object.
std::shared_ptr<const LoadedLevel> with_texts(const std::shared_ptr<const LoadedLevel>& loaded_level,
                                              std::span<const std::string> texts);

}  // namespace skulk
