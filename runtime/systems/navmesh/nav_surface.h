#pragma once

#include <array>

#include "runtime/systems/navmesh/nav_mesh.h"

namespace skulk {

/// A navmesh as something to draw.
struct NavSurface {
  struct Face {
    std::array<Vec3, 3> corners;
    Index polygon = 0;
  };
  struct Edge {
    Vec3 from{};
    Vec3 to{};
    bool is_wall = false;  ///< Otherwise it lies between two polygons.
  };

  std::vector<Face> faces;
  std::vector<Edge> edges;
};

NavSurface surface_of(const NavMesh& mesh);

/// Adds the triangles with which one polygon follows the ground.
void add_faces(std::vector<NavSurface::Face>& faces, const NavMesh& mesh, Index index);

}  // namespace skulk
