#include "core/bake/tile_baker.h"

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include "core/bake/recast_log.h"
#include "core/bake/tile_voxels.h"
#include "core/bake/true_heights.h"

namespace skulk {
namespace {

// RecastDemo's default, in cells.
constexpr float max_edge_error = 1.3F;

// Also in cells.
/// At RecastDemo's 6, feet float 30 cm over the foot of some stairs.
constexpr float detail_sample_distance = 4;
constexpr float detail_max_error = 0.75F;
/// The usual error would let the two sides of a narrow passage cross.
constexpr float narrow_edge_error = 1.05F;

/// A polygon is this many vertex indices, and then as many neighbours.
constexpr std::size_t polygon_slots = DT_VERTS_PER_POLYGON;
constexpr std::uint16_t border_flag = 0x8000;
constexpr std::uint16_t no_patch = 0xFFFF;

/// Adds a polygon's seams, and its unvisited neighbours to `pending`. Gives its centre and area, in cells.
std::pair<Vec3, float> visit_polygon(TilePolygons& tile, std::size_t polygon, const BakeSettings& settings,
                                     std::vector<std::size_t>& pending) {
  const std::uint16_t* slots = &tile.polygons[2 * polygon_slots * polygon];
  const auto count =
      static_cast<std::size_t>(std::find(slots, slots + polygon_slots, RC_MESH_NULL_IDX) - slots);
  const auto corner = [&](std::size_t i) {
    return Vec3(glm::make_vec3(&tile.vertices[std::size_t{3} * slots[i % count]]));
  };
  const std::uint16_t patch = tile.patch_of_polygon[polygon];
  Vec3 centre{};
  float area = 0;
  for (std::size_t i = 0; i < count; ++i) {
    centre += corner(i) / static_cast<float>(count);
    area += std::abs(area_normal({corner(0), corner(i), corner(i + 1)}).y) / 2;
    const std::uint16_t neighbour = slots[polygon_slots + i];
    if (neighbour == RC_MESH_NULL_IDX) continue;
    if ((neighbour & border_flag) != 0) {
      const auto side = static_cast<std::uint8_t>(neighbour & 3U);
      const int axis = side % 2 == 0 ? 2 : 0;
      const bool rises = corner(i)[axis] < corner(i + 1)[axis];
      const Vec3 low = corner(rises ? i : i + 1);
      const Vec3 high = corner(rises ? i + 1 : i);
      tile.seams.push_back({patch,
                            side,
                            {low[axis], high[axis]},
                            Vec2(low.y, high.y) * settings.cell_height + tile.bounds.min.y});
    } else if (tile.patch_of_polygon[neighbour] == no_patch) {
      tile.patch_of_polygon[neighbour] = patch;
      pending.push_back(neighbour);
    }
  }
  return {centre, area};
}

void find_patches(TilePolygons& tile, const BakeSettings& settings) {
  const Vec3 cell(settings.cell_size, settings.cell_height, settings.cell_size);
  // Off the round numbers at which the edges of triangles tend to lie.
  const Vec3 lift = up * (settings.agent_height / 2) + cell * Vec3(0.0731F, 0.0419F, 0.0563F);
  tile.patch_of_polygon.assign(tile.areas.size(), no_patch);
  for (std::size_t first = 0; first < tile.areas.size(); ++first) {
    if (tile.patch_of_polygon[first] != no_patch) continue;
    tile.patch_of_polygon[first] = static_cast<std::uint16_t>(tile.patches.size());
    std::pair<Vec3, float> largest{{}, -1};
    float area = 0;
    for (std::vector pending{first}; !pending.empty();) {
      const std::size_t polygon = pending.back();
      pending.pop_back();
      const auto visited = visit_polygon(tile, polygon, settings, pending);
      area += visited.second;
      if (visited.second > largest.second) largest = visited;
    }
    tile.patches.push_back(
        {tile.bounds.min + largest.first * cell + lift, area * squared(settings.cell_size)});
  }
}

/// Where a polygon's simplified edge leaves its cells, Recast may sample another storey. This gives such a
/// detail vertex a height between those of the polygon's corners.
void mend_stray_heights(const TilePolygons& tile, std::span<Vec3> points, const BakeSettings& settings) {
  const float step = settings.agent_climb + settings.cell_height;
  const float steepest = step / settings.cell_size;
  for (std::size_t polygon = 0; polygon < tile.areas.size(); ++polygon) {
    const std::uint16_t* slots = &tile.polygons[2 * polygon_slots * polygon];
    const std::span corners(slots, std::find(slots, slots + polygon_slots, RC_MESH_NULL_IDX));
    const std::size_t first = tile.vertices.size() / 3 + tile.detail_meshes[4 * polygon];
    for (Vec3& point : points.subspan(first, tile.detail_meshes[4 * polygon + 1])) {
      Vec2 weighted{};
      bool is_stray = false;
      for (const std::uint16_t corner : corners) {
        const float distance = ground_distance(points[corner], point);
        is_stray = is_stray || std::abs(points[corner].y - point.y) > step + steepest * distance;
        weighted += Vec2(points[corner].y, 1) / (squared(distance) + 1e-4F);
      }
      if (is_stray) point.y = weighted.x / weighted.y;
    }
  }
}

void find_heights(TilePolygons& result, const TiledLevel& level, const TiledLevel::Tile& tile) {
  const BakeSettings& settings = level.grid.settings;
  const Vec3 cell(settings.cell_size, settings.cell_height, settings.cell_size);
  std::vector<Vec3> points;
  for (std::size_t x = 0; x < result.vertices.size(); x += 3)
    points.push_back(result.bounds.min + Vec3(glm::make_vec3(&result.vertices[x])) * cell);
  // Recast lifts detail vertices by a cell, but not the polygons' own.
  for (std::size_t x = 0; x < result.detail_vertices.size(); x += 3)
    points.push_back(glm::make_vec3(&result.detail_vertices[x]) - up * cell.y);
  mend_stray_heights(result, points, settings);
  lower_onto_ground(level, tile, points);
  auto point = points.begin();
  while (result.heights.size() < result.vertices.size() / 3) result.heights.push_back(point++->y);
  for (std::size_t y = 1; y < result.detail_vertices.size(); y += 3) result.detail_vertices[y] = point++->y;
}

/// Leaves out whole patches, so a polygon that stays keeps all of its neighbours.
TilePolygons kept_polygons(const TilePolygons& source, std::span<const std::uint8_t> keeps_patch) {
  TilePolygons kept;
  std::vector<std::uint16_t> new_index;
  for (std::size_t i = 0; i < source.areas.size(); ++i) {
    new_index.push_back(static_cast<std::uint16_t>(kept.areas.size()));
    if (keeps_patch[source.patch_of_polygon[i]] == 0) continue;
    kept.areas.push_back(source.areas[i]);
    std::copy_n(&source.polygons[2 * polygon_slots * i], 2 * polygon_slots,
                std::back_inserter(kept.polygons));
    std::copy_n(&source.detail_meshes[4 * i], 4, std::back_inserter(kept.detail_meshes));
  }
  for (std::size_t i = 0; i < kept.polygons.size(); ++i) {
    if (i / polygon_slots % 2 == 1 && (kept.polygons[i] & border_flag) == 0)
      kept.polygons[i] = new_index[kept.polygons[i]];
  }
  return kept;
}

}  // namespace

Result<TilePolygons> bake_tile(const TiledLevel& level, const TiledLevel::Tile& tile) {
  const BakeSettings& settings = level.grid.settings;
  const auto open = walkable_cells(level, tile);
  if (!open) return tl::unexpected(open.error());

  RecastLog context;
  const RecastPtr<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  if (!rcBuildContours(&context, *open->field, open->has_narrow_passage ? narrow_edge_error : max_edge_error,
                       0, *contours, RC_CONTOUR_TESS_WALL_EDGES))
    return context.too_intricate();
  if (contours->nconts == 0) return TilePolygons();
  const RecastPtr<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  const RecastPtr<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  if (!rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh) || mesh->npolys >= border_flag)
    return context.too_intricate();
  // What it says of the detail mesh concerns only heights.
  std::string complaint = context.complaint();
  if (!rcBuildPolyMeshDetail(&context, *mesh, *open->field, detail_sample_distance * settings.cell_size,
                             detail_max_error * settings.cell_height, *detail)) {
    return context.too_intricate();
  }
  if (mesh->npolys == 0) return TilePolygons();

  TilePolygons result{{glm::make_vec3(mesh->bmin), glm::make_vec3(mesh->bmax)},
                      {mesh->verts, mesh->verts + 3 * mesh->nverts},
                      {mesh->polys, mesh->polys + 2 * mesh->nvp * mesh->npolys},
                      {mesh->areas, mesh->areas + mesh->npolys},
                      {detail->meshes, detail->meshes + 4 * detail->nmeshes},
                      {detail->verts, detail->verts + 3 * detail->nverts},
                      {detail->tris, detail->tris + 4 * detail->ntris}};
  result.complaint = std::move(complaint);
  for (AreaIndex& area : result.areas) area -= first_recast_area;
  find_heights(result, level, tile);
  find_patches(result, settings);
  return result;
}

Result<NavTile> to_detour(const TilePolygons& source, const BakeSettings& settings, glm::ivec2 place,
                          std::span<const std::uint8_t> keeps_patch, std::span<const NavLink> links) {
  const TilePolygons kept = kept_polygons(source, keeps_patch);
  if (kept.areas.empty()) return NavTile{place.x, place.y};

  // The first flag is the one that RecastDemo's filter reads as walkable.
  const std::vector<std::uint16_t> flags(std::max(kept.areas.size(), links.size()), 1);
  const std::vector<float> reaches(links.size(), link_reach);
  std::vector<float> ends;
  std::vector<std::uint8_t> areas;
  std::vector<std::uint8_t> directions;
  for (const NavLink& link : links) {
    ends.insert(ends.end(), {link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z});
    areas.push_back(link.area);
    directions.push_back(link.two_way);
  }

  dtNavMeshCreateParams params{};
  params.verts = source.vertices.data();
  params.vertCount = static_cast<int>(source.vertices.size() / 3);
  params.polys = kept.polygons.data();
  params.polyAreas = kept.areas.data();
  params.polyFlags = params.offMeshConFlags = flags.data();
  params.polyCount = static_cast<int>(kept.areas.size());
  params.nvp = DT_VERTS_PER_POLYGON;
  params.detailMeshes = kept.detail_meshes.data();
  params.detailVerts = source.detail_vertices.data();
  params.detailVertsCount = static_cast<int>(source.detail_vertices.size() / 3);
  params.detailTris = source.detail_triangles.data();
  params.detailTriCount = static_cast<int>(source.detail_triangles.size() / 4);
  params.offMeshConVerts = ends.data();
  params.offMeshConRad = reaches.data();
  params.offMeshConAreas = areas.data();
  params.offMeshConDir = directions.data();
  params.offMeshConCount = static_cast<int>(links.size());
  params.walkableHeight = settings.agent_height;
  params.walkableRadius = settings.agent_radius;
  params.walkableClimb = std::max(settings.agent_climb, settings.cell_height);
  params.tileX = place.x;
  params.tileY = place.y;
  rcVcopy(params.bmin, glm::value_ptr(source.bounds.min));
  rcVcopy(params.bmax, glm::value_ptr(source.bounds.max));
  params.cs = settings.cell_size;
  params.ch = settings.cell_height;
  params.buildBvTree = true;

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) return failure("has too many polygons; use larger cells");
  // Detour takes vertices only in whole cells. It stores them as floats, right after the header.
  for (std::size_t vertex = 0; vertex < source.heights.size(); ++vertex)
    std::memcpy(data + sizeof(dtMeshHeader) + sizeof(Vec3) * vertex + offsetof(Vec3, y),
                &source.heights[vertex], sizeof(float));
  NavTile baked{place.x,
                place.y,
                static_cast<std::uint32_t>(reinterpret_cast<const dtMeshHeader*>(data)->polyCount),
                {data, data + size}};
  dtFree(data);
  return baked;
}

}  // namespace skulk
