#pragma once

#include "editors/workbench/check/report.h"
#include "editors/workbench/level/model_library.h"

namespace skulk {

/// The level's solid objects whose meshes are loaded, sorted by id.
std::vector<Solid> solids_of(const Project& project, Handle level, MeshSource& meshes);

/// Reports the level's models that exist but could not be read.
void check_models(Report& report, Handle level, ModelLibrary& models);

}  // namespace skulk
