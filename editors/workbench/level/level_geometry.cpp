#include "editors/workbench/level/level_geometry.h"

#include <algorithm>

#include "core/assets/lookup.h"

namespace skulk {

std::vector<Solid> solids_of(const Project& project, Handle level, MeshSource& meshes) {
  std::vector<Handle> objects = objects_of(project, level);
  std::ranges::stable_sort(objects, {}, [&](Handle handle) { return project[handle].id(); });
  std::vector<Solid> solids;
  for (const Handle object : objects) {
    const auto* type = dynamic_cast<const SolidType*>(project.type_of(object));
    if (type == nullptr) continue;
    if (Solid solid = type->solid(project[object], meshes); solid.mesh) solids.push_back(std::move(solid));
  }
  return solids;
}

void check_models(Report& report, Handle level, ModelLibrary& models) {
  const Project& project = report.project;
  for (const Handle object : objects_of(project, level)) {
    if (project.type_of(object) != &mesh_type) continue;
    const std::string file = project[object][mesh_type.file];
    models.model(file);
    std::error_code missing;
    if (const ImportError* error = models.error(file);
        error != nullptr && is_regular_file(project.folder() / file, missing)) {
      report.diagnostics.push_back({Severity::error, file, error->line, error->message, object});
    }
  }
}

}  // namespace skulk
