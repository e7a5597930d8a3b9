#pragma once

#include "core/import/model.h"

namespace skulk {

/// Judged by the extension.
bool is_model_file(const Path& path);

/// Reads glTF, GLB, OBJ or FBX. Each instance of a mesh becomes a part of its own. A character needs no
/// meshes, since it may only lend its takes.
ImportResult import_model(const Path& path, Purpose purpose = Purpose::scenery);

}  // namespace skulk
