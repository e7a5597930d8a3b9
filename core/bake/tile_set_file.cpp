#include "core/bake/tile_set_file.h"

#include <algorithm>
#include <bit>
#include <span>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>

#include "core/base/archive.h"

namespace skulk {
namespace {

constexpr std::int32_t tile_set_magic = 0x4D534554;  // "MSET"
constexpr std::int32_t tile_set_version = 1;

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
    if (!is_ground) return true;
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

std::string write_tile_set(const NavData& navmesh) {
  const auto tiles = static_cast<std::uint32_t>(navmesh.tiles.size());
  std::uint32_t most_polygons = 4;
  for (const NavTile& tile : navmesh.tiles) most_polygons = std::max(most_polygons, tile.polygons);
  const std::uint32_t tile_slots = std::bit_ceil(tiles);
  const std::uint32_t polygon_slots = std::bit_ceil(most_polygons);

  std::string bytes;
  const auto put = [&](const auto&... values) { (archive::write(bytes, values), ...); };
  put(tile_set_magic, tile_set_version, tiles);
  put(navmesh.origin, navmesh.tile_size, navmesh.tile_size, tile_slots, polygon_slots);  // A dtNavMeshParams.
  for (std::uint32_t index = 0; index < tiles; ++index) {
    // A tile's reference is its salt, which starts at 1, then its index, then polygon 0.
    const std::uint32_t reference = (tile_slots + index) * polygon_slots;
    put(reference, static_cast<std::int32_t>(navmesh.tiles[index].bytes.size()));
    bytes += navmesh.tiles[index].bytes;
  }
  return bytes;
}

Result<NavData> read_tile_set(std::string_view bytes) {
  const auto take = [&](auto&... values) { return (archive::read(bytes, values) && ...); };
  std::int32_t magic = 0;
  std::int32_t version = 0;
  std::uint32_t tiles = 0;
  if (!take(magic, version, tiles) || magic != tile_set_magic)
    return failure("this is not a tile set; save it from RecastDemo's Solo Mesh or Tile Mesh sample");
  if (version != tile_set_version)
    return failure("the tile set has version {}, and Skulk reads {}; save it again", version,
                   tile_set_version);

  NavData navmesh;
  Vec2 tile_size{};
  std::array<std::int32_t, 2> slots{};
  const auto is_length = [](float length) { return length >= 0.01F && length <= 2 * max_coordinate; };
  if (!take(navmesh.origin, tile_size, slots) || !is_length(tile_size.x) || !is_length(tile_size.y) ||
      !is_length(glm::length(navmesh.origin) + 1))
    return failure("the tile set's header is damaged; save it again");
  // A solo mesh is one oblong tile.
  navmesh.tile_size = std::max(tile_size.x, tile_size.y);
  if (tiles > 1 && tile_size.x != tile_size.y) return failure("the tiles are not square; bake them square");

  for (std::uint32_t index = 0; index < tiles; ++index) {
    std::uint32_t reference = 0;
    std::uint32_t size = 0;
    TileArrays tile;
    if (!take(reference, size) || size > bytes.size())
      return failure("the file ends in tile {} of {}; save it again, with 32-bit references", index + 1,
                     tiles);
    if (!tile.read(bytes.substr(0, size)) || !tile.is_sound())
      return failure("tile {} of {} is damaged; save it again", index + 1, tiles);
    navmesh.tiles.push_back({tile.header.x, tile.header.y, static_cast<std::uint32_t>(tile.polygons.size()),
                             std::string(bytes.substr(0, size))});
    bytes.remove_prefix(size);
    for (const dtOffMeshConnection& each : tile.connections) {
      navmesh.links.push_back({glm::make_vec3(each.pos), glm::make_vec3(each.pos + 3),
                               tile.polygons[each.poly].getArea(),
                               static_cast<std::uint8_t>(each.flags & DT_OFFMESH_CON_BIDIR)});
    }
  }
  return navmesh;
}

}  // namespace skulk
