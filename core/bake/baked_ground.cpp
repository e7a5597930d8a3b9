#include "core/bake/baked_ground.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/Recast.h>

#include "core/base/disjoint_sets.h"

namespace skulk {
namespace {

/// By Seam::side.
constexpr std::array<glm::ivec2, 4> seam_outward{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

/// In cells. Zero if they do not meet.
float length_shared(const TilePolygons::Seam& a, const TilePolygons::Seam& b, float climb) {
  const Vec2 shared(std::max(a.along.x, b.along.x), std::min(a.along.y, b.along.y));
  if (b.side != (a.side + 2) % 4 || shared.x >= shared.y) return 0;
  // Place by place, or a flight of stairs would meet the floor that is buried under it.
  const auto heights_of = [&](const TilePolygons::Seam& seam) {
    return seam.heights.x +
           (seam.heights.y - seam.heights.x) * (shared - seam.along.x) / (seam.along.y - seam.along.x);
  };
  const Vec2 gaps = heights_of(a) - heights_of(b);
  return gaps.x * gaps.y <= 0 || std::min(std::abs(gaps.x), std::abs(gaps.y)) <= climb ? shared.y - shared.x
                                                                                       : 0;
}

/// Seen from above.
Vec3 nearest_on(const Triangle& corners, Vec3 place) {
  const Vec3 normal = area_normal(corners);
  if (normal.y != 0 && encloses(on_ground(corners), on_ground(place)))
    return {place.x, corners[0].y - glm::dot(on_ground(normal), on_ground(place - corners[0])) / normal.y,
            place.z};
  Vec3 nearest = corners[0];
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    const Vec3 from = corners[edge];
    const Vec3 to = corners[(edge + 1) % 3];
    const Vec3 point =
        glm::mix(from, to, closest_on_segment(on_ground(place), on_ground(from), on_ground(to)));
    if (ground_distance(point, place) < ground_distance(nearest, place)) nearest = point;
  }
  return nearest;
}

}  // namespace

template <class Visit>
void BakedGround::for_each_facing(std::size_t tile, const TilePolygons::Seam& seam,
                                  const Visit& visit) const {
  const float climb = 2 * std::max(level_.grid.settings.agent_climb, level_.grid.settings.cell_height);
  const TiledLevel::Tile* next = level_.tile(level_.tiles[tile].place + seam_outward.at(seam.side));
  if (next == nullptr || !tiles_[level_.index_of(*next)]) return;
  for (const TilePolygons::Seam& facing : tiles_[level_.index_of(*next)]->seams) {
    if (const float cells = length_shared(seam, facing, climb); cells > 0)
      visit(first_patches_[level_.index_of(*next)] + facing.patch, cells);
  }
}

BakedGround::BakedGround(const TiledLevel& level, std::span<const std::shared_ptr<const TilePolygons>> tiles)
    : level_(level), tiles_(tiles), first_patches_{0} {
  for (const auto& tile : tiles) {
    for (std::size_t i = 0; tile && i < tile->patches.size(); ++i) patches_.push_back(&tile->patches[i]);
    first_patches_.push_back(static_cast<PatchId>(patches_.size()));
  }
  DisjointSets islands(patches_.size());
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    for (std::size_t i = 0; tiles[tile] && i < tiles[tile]->seams.size(); ++i) {
      const TilePolygons::Seam& seam = tiles[tile]->seams[i];
      if (seam.side != 1 && seam.side != 2) continue;
      for_each_facing(tile, seam, [&](PatchId facing, float /*cells*/) {
        islands.join(first_patches_[tile] + seam.patch, facing);
      });
    }
  }
  for (PatchId patch = 0; patch < patch_count(); ++patch) islands_.push_back(islands.leader_of(patch));
  is_kept_.assign(patches_.size(), 1);
}

void BakedGround::keep_only(std::span<const std::uint8_t> keeps) {
  for (PatchId patch = 0; patch < patch_count(); ++patch) is_kept_[patch] &= keeps[islands_[patch]];
}

BakedGround::Address BakedGround::address_of(PatchId patch) const {
  const auto first = std::ranges::upper_bound(first_patches_, patch) - 1;
  return {level_.tiles[static_cast<std::size_t>(first - first_patches_.begin())].place, patch - *first};
}

std::vector<BakedGround::Face> BakedGround::faces_in(const Bounds& box) const {
  std::vector<Face> faces;
  for (const std::size_t index : level_.tiles_in(box)) {
    for (std::size_t polygon = 0; tiles_[index] && polygon < tiles_[index]->areas.size(); ++polygon) {
      const TilePolygons& tile = *tiles_[index];
      const PatchId patch = first_patches_[index] + tile.patch_of_polygon[polygon];
      // Its first vertex, how many it has, its first triangle, and how many it has.
      const std::span<const std::uint32_t> detail = std::span(tile.detail_meshes).subspan(4 * polygon, 4);
      for (std::size_t at = detail[2]; is_kept(patch) && at < detail[2] + detail[3]; ++at) {
        Face face{.patch = patch};
        for (std::size_t corner = 0; corner < 3; ++corner)
          face.corners[corner] = glm::make_vec3(
              &tile.detail_vertices[std::size_t{3} * (detail[0] + tile.detail_triangles[4 * at + corner])]);
        if (bounds_of(face.corners).overlaps(box)) faces.push_back(face);
      }
    }
  }
  return faces;
}

std::vector<BakedGround::Edge> BakedGround::edges_of(std::size_t tile) const {
  constexpr std::size_t slots = DT_VERTS_PER_POLYGON;
  std::vector<Edge> edges;
  if (!tiles_[tile]) return edges;
  const TilePolygons& own = *tiles_[tile];
  const auto position_of = [&](std::size_t vertex) {
    const Vec3 cells(glm::make_vec3(&own.vertices[3 * vertex]));
    const Vec3 point = own.bounds.min + cells * level_.grid.settings.cell_size;
    return Vec3(point.x, own.heights[vertex], point.z);
  };
  std::vector<std::optional<std::size_t>> edge_from_vertex(own.heights.size());
  std::vector<std::uint16_t> last_vertices;
  for (std::size_t polygon = 0; polygon < own.areas.size(); ++polygon) {
    const std::uint16_t* vertices = &own.polygons[2 * slots * polygon];
    const auto count =
        static_cast<std::size_t>(std::find(vertices, vertices + slots, RC_MESH_NULL_IDX) - vertices);
    for (std::size_t i = 0; i < count && kept_in(tile)[own.patch_of_polygon[polygon]] != 0; ++i) {
      const Vec3 from = position_of(vertices[i]);
      const Vec3 to = position_of(vertices[(i + 1) % count]);
      if (vertices[slots + i] != RC_MESH_NULL_IDX || ground_distance(from, to) == 0) continue;
      edge_from_vertex[vertices[i]] = edges.size();
      last_vertices.push_back(vertices[(i + 1) % count]);
      // Recast winds every polygon the same way.
      edges.push_back({from, to, glm::normalize(Vec2(from.z - to.z, to.x - from.x)), true});
    }
  }
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const std::optional<std::size_t> next = edge_from_vertex[last_vertices[edge]];
    if (next && glm::dot(edges[edge].outward, on_ground(edges[*next].to - edges[*next].from)) < 0)
      edges[edge].next_outward = edges[*next].outward;
    if (!next) edges[edge].ends_on_border = true;
    if (next) edges[*next].starts_on_border = false;
  }
  add_open_seams(edges, tile);
  return edges;
}

/// A ledge may lie right on the border between two tiles.
void BakedGround::add_open_seams(std::vector<Edge>& edges, std::size_t tile) const {
  const TileGrid& grid = level_.grid;
  for (const TilePolygons::Seam& seam : tiles_[tile]->seams) {
    float open = seam.along.y - seam.along.x;
    for_each_facing(tile, seam, [&](PatchId /*facing*/, float cells) { open -= cells; });
    if (open < 2 || kept_in(tile)[seam.patch] == 0) continue;
    const Vec2 outward = seam_outward.at(seam.side);
    const Vec2 corner = (Vec2(level_.tiles[tile].place) + glm::max(outward, 0.0F)) * grid.tile_size();
    const auto end = [&](int which) {
      const Vec2 place =
          corner + glm::abs(Vec2(outward.y, outward.x)) * (seam.along[which] * grid.settings.cell_size);
      return Vec3(place.x, seam.heights[which], place.y);
    };
    edges.push_back({end(0), end(1), outward});
  }
}

std::optional<PatchId> BakedGround::patch_near(Vec3 place, Vec2 reach) const {
  std::optional<PatchId> nearest;
  float least = infinity;
  for (const Face& face : faces_in(Bounds{place, place}.grown({reach.x, reach.y, reach.x}))) {
    const Vec3 point = nearest_on(face.corners, place);
    const float above = std::max(0.0F, point.y - place.y - level_.grid.settings.agent_climb);
    const float distance = glm::distance(point, place) + (above > 0 ? reach.y : 0);
    if (ground_distance(point, place) > reach.x || std::abs(point.y - place.y) > reach.y || distance >= least)
      continue;
    least = distance;
    nearest = face.patch;
  }
  return nearest;
}

}  // namespace skulk
