#include "core/base/nav_data.h"

#include <algorithm>
#include <span>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>

namespace skulk {
namespace {

/// The arrays of a Detour tile, in the order in which they are stored.
struct TileArrays {
  dtMeshHeader header{};
  std::vector<Vec3> vertices;
  std::vector<dtPoly> polygons;
  std::vector<dtLink> links;
  std::vector<dtPolyDetail> details;
  std::vector<Vec3> detail_vertices;
  std::vector<std::array<std::uint8_t, 4>> detail_triangles;
  std::vector<dtBVNode> boxes;
  std::vector<dtOffMeshConnection> connections;

  bool read(std::string_view bytes) {
    const auto take = [&]<class T>(std::vector<T>& list, int count) {
      if (count < 0 || static_cast<std::size_t>(count) > bytes.size() / sizeof(T)) return false;
      list.resize(static_cast<std::size_t>(count));
      std::copy_n(bytes.data(), list.size() * sizeof(T), reinterpret_cast<char*>(list.data()));
      bytes.remove_prefix(list.size() * sizeof(T));
      return true;
    };
    std::vector<dtMeshHeader> headers;
    if (!take(headers, 1)) return false;
    header = headers[0];
    return header.magic == DT_NAVMESH_MAGIC && header.version == DT_NAVMESH_VERSION &&
           take(vertices, header.vertCount) && take(polygons, header.polyCount) &&
           take(links, header.maxLinkCount) && take(details, header.detailMeshCount) &&
           take(detail_vertices, header.detailVertCount) && take(detail_triangles, header.detailTriCount) &&
           take(boxes, header.bvNodeCount) && take(connections, header.offMeshConCount);
  }

  [[nodiscard]] bool polygon_is_sound(std::size_t index) const {
    const dtPoly& polygon = polygons[index];
    const bool is_ground = index < details.size();
    if (polygon.getType() != (is_ground ? DT_POLYTYPE_GROUND : DT_POLYTYPE_OFFMESH_CONNECTION) ||
        polygon.vertCount < (is_ground ? 3 : 2) || polygon.vertCount > DT_VERTS_PER_POLYGON)
      return false;
    for (int i = 0; i < polygon.vertCount; ++i) {
      if (polygon.verts[i] >= vertices.size() ||
          ((polygon.neis[i] & DT_EXT_LINK) == 0 && polygon.neis[i] > details.size()))
        return false;
    }
    if (!is_ground) return std::ranges::count(polygon.neis, 0) == DT_VERTS_PER_POLYGON;
    const dtPolyDetail& detail = details[index];
    if (detail.triCount == 0 || std::size_t{detail.triBase} + detail.triCount > detail_triangles.size() ||
        std::size_t{detail.vertBase} + detail.vertCount > detail_vertices.size())
      return false;
    const auto triangles = std::span(detail_triangles).subspan(detail.triBase, detail.triCount);
    // The fourth byte marks the edges on the polygon's outline, and Detour needs there to be one.
    return std::ranges::all_of(triangles,
                               [&](const auto& corners) {
                                 return std::max({corners[0], corners[1], corners[2]}) <
                                        polygon.vertCount + detail.vertCount;
                               }) &&
           std::ranges::any_of(triangles, [](const auto& corners) { return (corners[3] & 0x15U) != 0; });
  }

  [[nodiscard]] bool is_sound() const {
    const auto is_near = [](Vec3 point) {
      return glm::all(glm::lessThanEqual(glm::abs(point), Vec3(2 * max_coordinate)));
    };
    const auto box_is_sound = [&](const dtBVNode& box) {
      return box.i < header.offMeshBase && box.i >= -header.bvNodeCount;
    };
    const auto connection_is_sound = [&](const dtOffMeshConnection& each) {
      return each.poly >= details.size() && each.poly < polygons.size() &&
             is_near(glm::make_vec3(each.pos)) && is_near(glm::make_vec3(each.pos + 3)) &&
             is_near(Vec3(each.rad));
    };
    if (details.empty() || links.empty() || header.offMeshBase != header.detailMeshCount ||
        details.size() > polygons.size())
      return false;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
      if (!polygon_is_sound(i)) return false;
    }
    return is_near(glm::make_vec3(header.bmin)) && is_near(glm::make_vec3(header.bmax)) &&
           is_near(Vec3(header.walkableClimb, header.bvQuantFactor, 0)) &&
           is_near(Vec3(header.x, header.y, 0)) && std::ranges::all_of(vertices, is_near) &&
           std::ranges::all_of(detail_vertices, is_near) && std::ranges::all_of(boxes, box_is_sound) &&
           std::ranges::all_of(connections, connection_is_sound);
  }
};

}  // namespace

bool add_foreign_tile(NavData& navmesh, std::string_view bytes) {
  TileArrays tile;
  if (!tile.read(bytes) || !tile.is_sound()) return false;
  navmesh.tiles.push_back(
      {tile.header.x, tile.header.y, static_cast<std::uint32_t>(tile.polygons.size()), std::string(bytes)});
  for (const dtOffMeshConnection& each : tile.connections) {
    navmesh.links.push_back({glm::make_vec3(each.pos), glm::make_vec3(each.pos + 3),
                             tile.polygons[each.poly].getArea(),
                             static_cast<std::uint8_t>(each.flags & DT_OFFMESH_CON_BIDIR)});
  }
  return true;
}

}  // namespace skulk
