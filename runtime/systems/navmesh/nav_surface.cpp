#include "runtime/systems/navmesh/nav_surface.h"

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>

namespace skulk {
namespace {

/// Adds an edge of a detail triangle, if it lies along one of its polygon's edges.
void add_outline(NavSurface& surface, const dtMeshTile& tile, const dtPoly& polygon, Vec3 from, Vec3 to) {
  const auto corner = [&](int i) {
    return on_ground(glm::make_vec3(&tile.verts[std::size_t{3} * polygon.verts[i % polygon.vertCount]]));
  };
  for (int edge = 0; edge < polygon.vertCount; ++edge) {
    const auto lies_on_edge = [&](Vec3 point) {
      return distance_to_segment(on_ground(point), corner(edge), corner(edge + 1)) < 0.01F;
    };
    if (!lies_on_edge(from) || !lies_on_edge(to)) continue;
    bool linked = false;
    for (unsigned at = polygon.firstLink; at != DT_NULL_LINK; at = tile.links[at].next)
      linked = linked || tile.links[at].edge == edge;
    surface.edges.push_back({from, to, !linked});
    return;
  }
}

}  // namespace

void add_faces(std::vector<NavSurface::Face>& faces, const NavMesh& mesh, Index index) {
  const dtMeshTile* tile = nullptr;
  const dtPoly* polygon = nullptr;
  mesh.detour().getTileAndPolyByRefUnsafe(mesh.polygons()[index].ref, &tile, &polygon);
  const dtPolyDetail& detail = tile->detailMeshes[polygon - tile->polys];
  for (std::size_t triangle = detail.triBase; triangle < detail.triBase + detail.triCount; ++triangle) {
    NavSurface::Face face{.polygon = index};
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t vertex = tile->detailTris[4 * triangle + i];
      face.corners[i] =
          glm::make_vec3(vertex < polygon->vertCount
                             ? &tile->verts[std::size_t{3} * polygon->verts[vertex]]
                             : &tile->detailVerts[3 * (detail.vertBase + vertex - polygon->vertCount)]);
    }
    faces.push_back(face);
  }
}

NavSurface surface_of(const NavMesh& mesh) {
  NavSurface surface;
  for (Index index = 0; index < mesh.polygons().size(); ++index) add_faces(surface.faces, mesh, index);
  for (const NavSurface::Face& face : surface.faces) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    mesh.detour().getTileAndPolyByRefUnsafe(mesh.polygons()[face.polygon].ref, &tile, &polygon);
    for (std::size_t i = 0; i < 3; ++i)
      add_outline(surface, *tile, *polygon, face.corners[i], face.corners[(i + 1) % 3]);
  }
  return surface;
}

}  // namespace skulk
