#include "core/import/simplify.h"

#include <meshoptimizer.h>

namespace skulk {

namespace {

Mesh clustered(const Mesh& mesh, std::size_t triangles) {
  std::vector<glm::uvec3> kept(mesh.triangles.size());
  kept.resize(meshopt_simplifySloppy(&kept[0].x, &mesh.triangles[0].x, 3 * kept.size(), &mesh.positions[0].x,
                                     mesh.positions.size(), sizeof(Vec3), 3 * triangles, 1, nullptr) /
              3);
  // The corners that are left stood for other faces, so each triangle gets its own.
  Mesh coarse{.two_sided = mesh.two_sided};
  for (const glm::uvec3 corners : kept) {
    const Vec3 across = glm::cross(mesh.positions[corners.y] - mesh.positions[corners.x],
                                   mesh.positions[corners.z] - mesh.positions[corners.x]);
    const Vec3 normal = across == Vec3(0) ? up : glm::normalize(across);
    // That of most of its corners, or an eye would paint half of a head.
    const Vec3 colour =
        mesh.colours[mesh.colours[corners.y] == mesh.colours[corners.z] ? corners.y : corners.x];
    glm::uvec3& own = coarse.triangles.emplace_back();
    for (int corner = 0; corner < 3; ++corner) {
      own[corner] = coarse.add_vertex(mesh.positions[corners[corner]], normal, colour);
      if (!mesh.uvs.empty()) coarse.uvs.push_back(mesh.uvs[corners[corner]]);
    }
  }
  return coarse;
}

}  // namespace

std::vector<Surface> simplified(std::span<const Surface> surfaces, std::size_t triangles) {
  std::size_t all = 0;
  for (const Surface& surface : surfaces) all += surface.mesh->triangles.size();
  // Something thin may have no coarser shape than a finer one.
  for (; triangles < all; triangles *= 2) {
    std::vector<Surface> coarse;
    for (const Surface& surface : surfaces) {
      const std::size_t share = surface.mesh->triangles.size() * triangles / all;
      if (Mesh mesh = share > 0 ? clustered(*surface.mesh, share) : Mesh(); !mesh.triangles.empty())
        coarse.push_back(Surface::of(std::move(mesh), surface.look()));
    }
    if (!coarse.empty()) return coarse;
  }
  return {surfaces.begin(), surfaces.end()};
}

}  // namespace skulk
