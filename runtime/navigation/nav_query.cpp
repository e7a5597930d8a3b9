#include "runtime/navigation/nav_query.h"

#include <algorithm>
#include <array>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMeshQuery.h>

namespace skulk {
namespace {

constexpr int detour_search_nodes = 256;  // Only Detour's local queries are used.
constexpr int shortcut_passes = 4;

using glm::value_ptr;

}  // namespace

float NavPath::length() const {
  float sum = 0;
  for (std::size_t i = 1; i < corners.size(); ++i)
    sum += glm::distance(corners[i - 1].position, corners[i].position);
  return sum;
}

NavQuery::NavQuery(std::shared_ptr<const NavMesh> mesh)
    : mesh_(std::move(mesh)), detour_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery) {
  detour_->init(&mesh_->detour(), detour_search_nodes);
}

Vec3 NavQuery::on_polygon(PolyRef polygon, Vec3 position) const {
  Vec3 closest = position;
  detour_->closestPointOnPoly(polygon, value_ptr(position), value_ptr(closest), nullptr);
  return closest;
}

std::optional<NavPoint> NavQuery::nearest(Vec3 position) const {
  // Detour's findNearestPoly tests only the polygons' boxes against the reach, so it may answer from beyond
  // it.
  struct Nearest : dtPolyQuery {
    const NavQuery* query = nullptr;
    Vec3 position{};
    float least = infinity;
    std::optional<NavPoint> found;

    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* refs, int count) override {
      for (const PolyRef polygon : std::span(refs, static_cast<std::size_t>(count))) {
        const Vec3 point = query->on_polygon(polygon, position);
        const float distance = glm::distance(point, position);
        const bool in_reach = ground_distance(point, position) <= snap_sideways &&
                              std::abs(point.y - position.y) <= snap_vertically;
        if (!in_reach || distance >= least) continue;
        least = distance;
        found = {polygon, point};
      }
    }
  } search;
  if (!glm::all(glm::lessThanEqual(glm::abs(position), Vec3(2 * max_coordinate)))) return std::nullopt;
  search.query = this;
  search.position = position;
  const Vec3 reach(snap_sideways, snap_vertically, snap_sideways);
  const dtQueryFilter filter;
  detour_->queryPolygons(value_ptr(position), value_ptr(reach), &filter, &search);
  return search.found;
}

std::size_t NavQuery::corners(Vec3 start, Vec3 end, std::span<const PolyRef> polygons,
                              std::span<Vec3> result) const {
  int count = 0;
  detour_->findStraightPath(value_ptr(start), value_ptr(end), polygons.data(),
                            static_cast<int>(polygons.size()), value_ptr(result[0]), nullptr, nullptr, &count,
                            static_cast<int>(result.size()));
  return static_cast<std::size_t>(count);
}

std::vector<NavPoint> NavQuery::pull_taut(Vec3 start, Vec3 end, std::span<const PolyRef> polygons,
                                          int options) const {
  const std::size_t most = 2 * polygons.size() + 2;
  std::vector<Vec3> positions(most);
  std::vector<PolyRef> entered(most);
  int count = 0;
  detour_->findStraightPath(value_ptr(start), value_ptr(end), polygons.data(),
                            static_cast<int>(polygons.size()), value_ptr(positions[0]), nullptr,
                            entered.data(), &count, static_cast<int>(most), options);
  std::vector<NavPoint> points(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = {entered[i] != 0 ? entered[i] : polygons.back(), positions[i]};
  return points;
}

/// Replaces the polygons round a corner with those under the straight line past it, wherever that line is
/// clear.
bool NavQuery::take_shortcuts() {
  // A corner lies on a vertex, from which a ray cannot tell which polygon it is in.
  const auto just_inside = [&](const NavPoint& corner) {
    const Vec3 inward = (*mesh_)[corner.polygon].centre - corner.position;
    return corner.position + inward * (0.01F / std::max(0.01F, glm::length(inward)));
  };
  const dtQueryFilter filter;
  std::vector<PolyRef>& polygons = path_.polygons;
  std::array<PolyRef, 256> crossed{};
  bool shortened = false;
  std::ptrdiff_t passed = 0;
  for (std::size_t i = 0; i + 2 < path_.corners.size(); ++i) {
    const NavPoint& from = path_.corners[i];
    const NavPoint& to = path_.corners[i + 2];
    const Vec3 start = just_inside(from);
    const Vec3 end = just_inside(to);
    dtRaycastHit hit{.path = crossed.data(), .maxPath = static_cast<int>(crossed.size())};
    detour_->raycast(from.polygon, value_ptr(start), value_ptr(end), &filter, 0, &hit);
    if (hit.t < 1 || hit.pathCount == 0 || hit.path[hit.pathCount - 1] != to.polygon) continue;
    const auto first = std::find(polygons.begin() + passed, polygons.end(), from.polygon);
    const auto last = std::find(first, polygons.end(), to.polygon);
    if (last == polygons.end() || std::equal(first, last + 1, hit.path, hit.path + hit.pathCount)) continue;
    passed = first - polygons.begin();
    polygons.insert(polygons.erase(first, last + 1), hit.path, hit.path + hit.pathCount);
    shortened = true;
    ++i;
  }
  return shortened;
}

const NavPath* NavQuery::find_path(NavPoint start, NavPoint goal) {
  if (!search_.find(*mesh_, start, goal, path_.polygons)) return nullptr;
  int pass = 0;
  do {
    path_.corners = pull_taut(start.position, goal.position, path_.polygons, 0);
  } while (++pass <= shortcut_passes && take_shortcuts());
  return &path_;
}

const NavPath* NavQuery::find_path(Vec3 start, Vec3 goal) {
  const auto from = nearest(start);
  const auto to = nearest(goal);
  return from && to ? find_path(*from, *to) : nullptr;
}

std::vector<Vec3> NavQuery::drape(const NavPath& path, float spacing) const {
  const std::vector<NavPoint> crossings =
      pull_taut(path.corners.front().position, path.corners.back().position, path.polygons,
                DT_STRAIGHTPATH_ALL_CROSSINGS);
  std::vector<Vec3> points;
  for (std::size_t i = 1; i < crossings.size(); ++i) {
    const NavPoint& from = crossings[i - 1];
    const Vec3 to = crossings[i].position;
    const int pieces = static_cast<int>(std::ceil(ground_distance(from.position, to) / spacing));
    for (int piece = 0; piece < pieces; ++piece) {
      Vec3 point = glm::mix(from.position, to, static_cast<float>(piece) / static_cast<float>(pieces));
      point.y = on_polygon(from.polygon, point).y;
      points.push_back(point);
    }
  }
  points.push_back(path.corners.back().position);
  return points;
}

NavPoint NavQuery::slide(NavPoint from, Vec3 target) const {
  const dtQueryFilter filter;
  std::array<PolyRef, 48> visited{};
  int count = 0;
  Vec3 reached = from.position;
  detour_->moveAlongSurface(from.polygon, value_ptr(from.position), value_ptr(target), &filter,
                            value_ptr(reached), visited.data(), &count, static_cast<int>(visited.size()));
  if (count == 0) return from;
  const PolyRef polygon = visited[static_cast<std::size_t>(count - 1)];
  reached.y = on_polygon(polygon, reached).y;
  return {polygon, reached};
}

}  // namespace skulk
