#include "runtime/systems/navmesh/nav_mesh.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>

#include "core/base/disjoint_sets.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {
namespace {

static_assert(std::is_same_v<PolyRef, dtPolyRef>);

/// Another program's tiles may use areas that a project cannot have. Those are plain ground.
AreaIndex known_area(unsigned area) {
  return area < max_areas ? static_cast<AreaIndex>(area) : 0;
}

Vec3 corner_of(const dtMeshTile& tile, const dtPoly& polygon, int corner) {
  return glm::make_vec3(&tile.verts[std::size_t{3} * polygon.verts[corner % polygon.vertCount]]);
}

NavMesh::Floor floor_from(const dtMeshTile& tile, const dtPoly& polygon) {
  constexpr float flat_within = 1e-3F;
  const Vec3 first = corner_of(tile, polygon, 0);
  NavMesh::Floor floor{.height = first.y};
  Vec3 normal{};
  for (int corner = 0; corner < DT_VERTS_PER_POLYGON; ++corner) {
    floor.corners.at(corner) = on_ground(corner_of(tile, polygon, std::min(corner, polygon.vertCount - 1)));
    if (corner < polygon.vertCount)
      normal += area_normal({first, corner_of(tile, polygon, corner), corner_of(tile, polygon, corner + 1)});
  }
  if (normal.y == 0) return floor;
  floor.slope = -on_ground(normal) / normal.y;
  const auto lies_on_it = [&](Vec3 point) {
    return std::abs(floor.height_at(on_ground(point)) - point.y) < flat_within;
  };
  floor.is_plane = true;
  for (int corner = 0; corner < polygon.vertCount; ++corner)
    floor.is_plane = floor.is_plane && lies_on_it(corner_of(tile, polygon, corner));
  const dtPolyDetail& detail = tile.detailMeshes[&polygon - tile.polys];
  for (std::size_t vertex = detail.vertBase; vertex < detail.vertBase + detail.vertCount; ++vertex)
    floor.is_plane = floor.is_plane && lies_on_it(glm::make_vec3(&tile.detailVerts[3 * vertex]));
  return floor;
}

}  // namespace

Vec3 point_on_link(Vec3 from, Vec3 to, float share) {
  // High enough to clear the edge that it leaves or lands on.
  const float rise = std::min(ground_distance(from, to) / 5, 1.0F) + std::abs(to.y - from.y) / 3;
  return glm::mix(from, to, share) + up * (4 * rise * share * (1 - share));
}

Vec3 NavMesh::Link::at(float share) const {
  return kind == LinkKind::drawn  ? point_on_link(from.position, to.position, share)
         : kind == LinkKind::lift ? glm::mix(from.position, to.position, share)
                                  : arc.at(from.position, to.position, share);
}

float NavMesh::cost_of_link(Index link, const AreaCosts& costs, const Traffic& traffic) const {
  // So that a link which saves little is not taken, and nobody hops over every bench.
  constexpr float effort = 0.5F;
  constexpr float effort_of_a_jump = 2;
  const Link& way = links_[link];
  const LinkFacts facts = traffic.links.empty() ? LinkFacts() : traffic.links[link];
  const bool fits = way.leap.is_within(traffic.leap);
  const bool is_swept = traffic.leap.height < infinity;
  if ((way.is_generated() && !fits) || (traffic.is_sneaking && !way.is_generated() && !facts.has_prompt &&
                                        (way.kind != LinkKind::drawn || !is_swept || !fits)))
    return infinity;
  return costs[way.area] * std::max(way.length(), facts.seconds * traffic.speed) +
         (way.is_generated() ? effort_of_a_jump : effort) +
         (facts.gate == no_index ? 0 : traffic.traversal_costs[facts.gate]);
}

bool NavMesh::is_open(Index link, const NavRules& rules) const {
  const Link& way = links_[link];
  return rules.allows((*this)[way.to.polygon].kind) && rules.tether.reaches(way.from.position) &&
         rules.tether.reaches(way.to.position) &&
         rules.traffic.traversal_cost(index_of(way.from.polygon), index_of(way.to.polygon)) < infinity &&
         cost_of_link(link, rules.costs, rules.traffic) < infinity;
}

Result<std::shared_ptr<const NavMesh>> NavMesh::create(const NavData& data) {
  dtNavMeshParams params{};
  std::copy_n(glm::value_ptr(data.origin), 3, params.orig);
  params.tileWidth = params.tileHeight = data.tile_size > 0 ? data.tile_size : 1;
  params.maxTiles = std::max(1, static_cast<int>(data.tiles.size()));
  params.maxPolys = 1;
  for (const NavTile& tile : data.tiles)
    params.maxPolys = std::max(params.maxPolys, static_cast<int>(tile.polygons));
  // With fewer than two bits in use, Detour would shift by the whole width of a reference.
  params.maxPolys = std::max(params.maxPolys, 4);

  auto mesh = std::make_shared<NavMesh>();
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
  // A corridor keeps each portal's number in a byte.
  if (std::ranges::any_of(mesh->polygons_, [](const Polygon& each) { return each.portal_count > 256; }))
    return failure("a polygon of the navmesh has more than 256 neighbours; bake again");
  if (!data.links.empty() || !data.lifts.empty()) mesh->add_links(data, NavQuery(mesh));
  mesh->find_islands();
  mesh->list_entrances();
  mesh->cover_ = data.cover;
  std::vector<BoxTree::Item> boxes;
  for (const CoverPoint& point : data.cover)
    boxes.push_back({{point.position, point.position}, size_of(boxes)});
  mesh->cover_tree_ = BoxTree(std::move(boxes));
  return mesh;
}

void NavMesh::build_graph(int tiles) {
  polygon_bits_ = std::popcount(detour_->decodePolyIdPoly(~PolyRef{0}));
  tile_mask_ = detour_->decodePolyIdTile(~PolyRef{0});
  Index count = 0;
  for (int i = 0; i < tiles; ++i) {
    first_polygon_of_tile_.push_back(count);
    // Detour's own off-mesh connections follow the polygons of the ground, and are left out.
    count += static_cast<Index>(detour().getTile(i)->header->offMeshBase);
  }
  polygons_.reserve(count);
  for (int i = 0; i < tiles; ++i) {
    const dtMeshTile& tile = *detour().getTile(i);
    PolyRef ref = detour_->getPolyRefBase(&tile);
    reach_of_links_.x = link_reach + std::clamp(tile.header->walkableRadius, 0.0F, 50.0F);
    agent_height_ = std::clamp(tile.header->walkableHeight, 0.1F, 100.0F);
    highest_step_ = 1.5F * std::clamp(tile.header->walkableClimb, 0.0F, 10.0F);
    for (dtPoly& source : std::span(tile.polys, static_cast<std::size_t>(tile.header->offMeshBase))) {
      Polygon polygon{.ref = ref++, .first_portal = size_of(portals_), .kind = known_area(source.getArea())};
      source.flags = static_cast<std::uint16_t>(1U << polygon.kind);
      kinds_ |= source.flags;
      polygon.is_gate = source.getArea() >= max_areas && source.getArea() < max_areas + gate_areas;
      const Vec3 first = corner_of(tile, source, 0);
      for (int corner = 0; corner < source.vertCount; ++corner) {
        const Vec3 here = corner_of(tile, source, corner);
        polygon.centre += here / static_cast<float>(source.vertCount);
        polygon.area += std::abs(glm::cross(here - first, corner_of(tile, source, corner + 1) - first).y) / 2;
      }
      area_ += polygon.area;
      for (int corner = 0; corner < source.vertCount; ++corner)
        polygon.radius =
            std::max(polygon.radius, ground_distance(polygon.centre, corner_of(tile, source, corner)));
      for (unsigned at = source.firstLink; at != DT_NULL_LINK; at = tile.links[at].next) {
        const dtLink& link = tile.links[at];
        if (link.edge >= source.vertCount) continue;
        const Vec3 left = corner_of(tile, source, link.edge);
        const Vec3 right = corner_of(tile, source, link.edge + 1);
        // A link to another tile may cover only part of the edge.
        const Vec2 range = link.side == 0xFF ? Vec2(0, 1) : Vec2(link.bmin, link.bmax) / 255.0F;
        portals_.push_back(
            {glm::mix(left, right, range.x), glm::mix(left, right, range.y), index_of(link.ref)});
      }
      polygon.portal_count = size_of(portals_) - polygon.first_portal;
      polygons_.push_back(polygon);
      floors_.push_back(floor_from(tile, source));
    }
  }
}

void NavMesh::add_lanes(const NavLink& link, Index source, const NavQuery& query) {
  const float width = std::clamp(link.width - link.trim.x - link.trim.y, 0.0F, max_link_width);
  const Vec3 middle = across_link(link.to - link.from) * ((link.trim.x - link.trim.y) / 2);
  const Vec3 across = across_link(link.to - link.from) * width;
  const int gaps =
      across == Vec3(0) ? 0 : static_cast<int>(width / lane_spacing(reach_of_links_.x - link_reach));
  const Vec3 way = link.to - link.from;
  for (int lane = 0; lane <= gaps; ++lane) {
    const Vec3 aside =
        middle +
        (gaps == 0 ? Vec3(0) : across * (static_cast<float>(lane) / static_cast<float>(gaps) - 0.5F));
    const auto from = query.nearest(link.from + aside, {}, reach_of_links_);
    const auto to = query.nearest(link.to + aside, {}, reach_of_links_);
    if (!from || !to) continue;
    // Nothing is known of what a drawn link leads over.
    const auto leap = [&](float rise) {
      return link.kind == LinkKind::drawn ? Leap{glm::length(on_ground(way)), rise} : link.leap;
    };
    Link added{
        *from,    *to,        known_area(link.area), link.kind, static_cast<std::uint8_t>(lane), source,
        link.arc, leap(way.y)};
    links_.push_back(added);
    std::swap(added.from, added.to);
    added.leap = leap(-way.y);
    if (link.two_way != 0) links_.push_back(added);
    kinds_ |= 1U << known_area(link.area);
  }
}

void NavMesh::add_links(const NavData& data, const NavQuery& query) {
  for (Index source = 0; source < data.links.size(); ++source) add_lanes(data.links[source], source, query);
  for (Index source = 0; source < data.lifts.size(); ++source) {
    lifts_.push_back(data.lifts[source].mover);
    for (const Vec3 first : data.lifts[source].landings[0]) {
      for (const Vec3 second : data.lifts[source].landings[1]) {
        const auto from = query.nearest(first, {}, reach_of_links_);
        const auto to = query.nearest(second, {}, reach_of_links_);
        if (!from || !to) continue;
        links_.push_back({*from, *to, 0, LinkKind::lift, 0, source});
        links_.push_back({*to, *from, 0, LinkKind::lift, 1, source});
        kinds_ |= 1U;
      }
    }
  }
  std::ranges::stable_sort(links_, {}, [](const Link& link) { return link.from.polygon; });
  for (Index i = 0; i < links_.size(); ++i) {
    Polygon& polygon = polygons_[index_of(links_[i].from.polygon)];
    if (polygon.link_count++ == 0) polygon.first_link = i;
  }
}

void NavMesh::list_entrances() {
  const auto for_each_passage = [&](const auto& visit) {
    for (Index from = 0; from < polygons_.size(); ++from) {
      const Polygon& polygon = polygons_[from];
      for (Index at = polygon.first_portal; at < polygon.first_portal + polygon.portal_count; ++at)
        visit(Entrance{at, from}, portals_[at].to);
      for (Index at = polygon.first_link; at < polygon.first_link + polygon.link_count; ++at)
        visit(Entrance{size_of(portals_) + at, from}, index_of(links_[at].to.polygon));
    }
  };
  first_entrances_.assign(polygons_.size() + 1, 0);
  for_each_passage([&](Entrance /*entrance*/, Index to) { ++first_entrances_[to]; });
  std::partial_sum(first_entrances_.begin(), first_entrances_.end(), first_entrances_.begin());
  entrances_.resize(first_entrances_.back());
  for_each_passage([&](Entrance entrance, Index to) { entrances_[--first_entrances_[to]] = entrance; });
}

void NavMesh::find_islands() {
  // Not a flood, because links, and sometimes Detour's joins between tiles, lead one way only.
  DisjointSets sets(polygons_.size());
  for (Index i = 0; i < polygons_.size(); ++i) {
    for (const Portal& portal : portals_of(polygons_[i])) sets.join(i, portal.to);
    for (const Link& link : links_of(polygons_[i])) sets.join(i, index_of(link.to.polygon));
  }
  for (Index i = 0; i < polygons_.size(); ++i)
    polygons_[i].island = sets.leader_of(i) == i ? islands_++ : polygons_[sets.leader_of(i)].island;
}

}  // namespace skulk
