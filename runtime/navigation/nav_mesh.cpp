#include "runtime/navigation/nav_mesh.h"

#include <algorithm>
#include <cstring>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>

namespace skulk {
namespace {

static_assert(std::is_same_v<PolyRef, dtPolyRef>);

Vec3 corner_of(const dtMeshTile& tile, const dtPoly& polygon, int corner) {
  return glm::make_vec3(&tile.verts[std::size_t{3} * polygon.verts[corner % polygon.vertCount]]);
}

}  // namespace

Result<std::shared_ptr<const NavMesh>> NavMesh::create(const NavData& data) {
  dtNavMeshParams params{};
  params.tileWidth = params.tileHeight = data.tile_size > 0 ? data.tile_size : 1;
  params.maxTiles = std::max(1, static_cast<int>(data.tiles.size()));
  params.maxPolys = 1;
  for (const NavTile& tile : data.tiles)
    params.maxPolys = std::max(params.maxPolys, static_cast<int>(tile.polygons));
  // With fewer than two bits in use, Detour would shift by the whole width of a reference.
  params.maxPolys = std::max(params.maxPolys, 4);

  const auto mesh = std::make_shared<NavMesh>();
  mesh->detour_.reset(dtAllocNavMesh(), dtFreeNavMesh);
  if (dtStatusFailed(mesh->detour_->init(&params)))
    return failure("the navmesh has more polygons than Detour can address");
  for (const NavTile& tile : data.tiles) {
    // Detour writes its links into the tile, so each mesh needs a copy.
    auto* bytes = static_cast<unsigned char*>(dtAlloc(tile.bytes.size(), DT_ALLOC_PERM));
    std::memcpy(bytes, tile.bytes.data(), tile.bytes.size());
    if (dtStatusFailed(mesh->detour_->addTile(bytes, static_cast<int>(tile.bytes.size()), DT_TILE_FREE_DATA,
                                              0, nullptr))) {
      dtFree(bytes);
      return failure("navmesh tile {}, {} is damaged; bake again", tile.x, tile.z);
    }
  }
  mesh->build_graph(static_cast<int>(data.tiles.size()));
  mesh->find_islands();
  return mesh;
}

Index NavMesh::index_of(PolyRef polygon) const {
  return first_polygon_of_tile_[detour_->decodePolyIdTile(polygon)] + detour_->decodePolyIdPoly(polygon);
}

double NavMesh::area() const {
  double sum = 0;
  for (const Polygon& polygon : polygons_) sum += polygon.area;
  return sum;
}

void NavMesh::build_graph(int tiles) {
  Index count = 0;
  for (int i = 0; i < tiles; ++i) {
    first_polygon_of_tile_.push_back(count);
    count += static_cast<Index>(detour().getTile(i)->header->polyCount);
  }
  for (int i = 0; i < tiles; ++i) {
    const dtMeshTile& tile = *detour().getTile(i);
    PolyRef ref = detour_->getPolyRefBase(&tile);
    for (const dtPoly& source : std::span(tile.polys, static_cast<std::size_t>(tile.header->polyCount))) {
      Polygon polygon{.ref = ref++, .first_portal = size_of(portals_)};
      const Vec3 first = corner_of(tile, source, 0);
      for (int corner = 0; corner < source.vertCount; ++corner) {
        const Vec3 here = corner_of(tile, source, corner);
        polygon.centre += here / static_cast<float>(source.vertCount);
        polygon.area += std::abs(glm::cross(here - first, corner_of(tile, source, corner + 1) - first).y) / 2;
      }
      for (unsigned at = source.firstLink; at != DT_NULL_LINK; at = tile.links[at].next) {
        const dtLink& link = tile.links[at];
        const Vec3 left = corner_of(tile, source, link.edge);
        const Vec3 right = corner_of(tile, source, link.edge + 1);
        // A link to another tile may cover only part of the edge.
        const Vec2 range = link.side == 0xFF ? Vec2(0, 1) : Vec2(link.bmin, link.bmax) / 255.0F;
        portals_.push_back(
            {glm::mix(left, right, range.x), glm::mix(left, right, range.y), index_of(link.ref)});
      }
      polygon.portal_count = size_of(portals_) - polygon.first_portal;
      polygons_.push_back(polygon);
    }
  }
}

void NavMesh::find_islands() {
  // Union-find, because Detour sometimes links two tiles' polygons in one direction only.
  std::vector<Index> leader(polygons_.size());
  for (Index i = 0; i < leader.size(); ++i) leader[i] = i;
  const auto leader_of = [&](Index i) {
    while (leader[i] != i) i = leader[i] = leader[leader[i]];
    return i;
  };
  for (Index i = 0; i < polygons_.size(); ++i) {
    for (const Portal& portal : portals().subspan(polygons_[i].first_portal, polygons_[i].portal_count)) {
      const auto [low, high] = std::minmax({leader_of(i), leader_of(portal.to)});
      leader[high] = low;
    }
  }
  for (Index i = 0; i < polygons_.size(); ++i) {
    polygons_[i].island = leader_of(i) == i ? islands_++ : polygons_[leader_of(i)].island;
  }
}

}  // namespace skulk
