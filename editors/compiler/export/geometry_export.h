#pragma once

#include "core/assets/project.h"
#include "editors/compiler/export/export_options.h"
#include "runtime/systems/navmesh/nav_mesh.h"

namespace skulk {

/// A node for each solid and each object of the markup. It is in metres with Y up, as glTF must be; `space`
/// is that of the nodes' extras.
std::string level_glb(const Project& project, const Document& level, GeometrySource& source,
                      const ExportSpace& space);

/// Its faces point up, as the space's handedness winds them.
std::string navmesh_obj(const NavMesh& mesh, const ExportSpace& space);

}  // namespace skulk
