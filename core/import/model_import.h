#pragma once

#include "core/import/model.h"

namespace skulk {

/// Judged by the extension.
bool is_model_file(const Path& path);

/// Reads glTF, GLB, OBJ or FBX. Each instance of a mesh becomes a part of its own. A character file may have
/// no meshes, and only supply animations.
ImportResult import_model(const Path& path, Purpose purpose = Purpose::scenery);

}  // namespace skulk
