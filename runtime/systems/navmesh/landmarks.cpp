#include "runtime/systems/navmesh/landmarks.h"

#include <algorithm>

#include "core/base/disjoint_sets.h"
#include "runtime/systems/navmesh/flood.h"

namespace skulk {
namespace {

constexpr std::size_t fewest_corners = 200;
/// The distance that stands for no way at all.
constexpr float endless = std::numeric_limits<std::int16_t>::max();

using Metres = std::array<float, Landmarks::count>;

bool has_one_way_links(const NavMesh& mesh) {
  return std::ranges::any_of(mesh.links(), [&](const NavMesh::Link& link) {
    return std::ranges::none_of(mesh.links_of(mesh[link.to.polygon]), [&](const NavMesh::Link& back) {
      return back.from.position == link.to.position && back.to.position == link.from.position;
    });
  });
}

/// The portals' ends are numbered left, right, left and so on. Joins those that are one corner of the mesh.
DisjointSets shared_ends(const NavMesh& mesh) {
  const auto position_of = [&](Index end) {
    return end % 2 == 0 ? mesh.portals()[end / 2].left : mesh.portals()[end / 2].right;
  };
  DisjointSets sets(2 * mesh.portals().size());
  const auto join_with = [&](Index end, const NavMesh::Polygon& polygon) {
    for (Index other = 2 * polygon.first_portal; other < 2 * (polygon.first_portal + polygon.portal_count);
         ++other) {
      if (position_of(other) == position_of(end)) sets.join(end, other);
    }
  };
  for (const NavMesh::Polygon& polygon : mesh.polygons()) {
    for (Index end = 2 * polygon.first_portal; end < 2 * (polygon.first_portal + polygon.portal_count);
         ++end) {
      join_with(end, polygon);
      join_with(end, mesh.polygons()[mesh.portals()[end / 2].to]);
    }
  }
  return sets;
}

/// Fills the rows of an island's corners. Each landmark is the corner that is furthest from those before it.
void measure(const NavMesh& mesh, std::span<const NavPoint> corners, std::span<const Index> island,
             Flood& flood, std::span<Metres> metres) {
  std::vector<float> nearest(island.size(), infinity);
  Index next = std::ranges::max(island, {}, [&](Index corner) { return mesh[corners[corner].polygon].area; });
  for (std::size_t landmark = 0; landmark < Landmarks::count; ++landmark) {
    flood.start(mesh, corners[next], {});
    flood.spread(infinity);
    float furthest = -1;
    for (std::size_t at = 0; at < island.size(); ++at) {
      metres[island[at]].at(landmark) = flood.way_for(corners[island[at]]).length;
      nearest[at] = std::min(nearest[at], metres[island[at]].at(landmark));
      if (nearest[at] < infinity && nearest[at] > furthest)
        std::tie(next, furthest) = std::pair(island[at], nearest[at]);
    }
  }
}

}  // namespace

Landmarks::Landmarks(const NavMesh& mesh)
    : is_covered_(mesh.islands()),
      ends_(mesh.portals().size()),
      backwards_(has_one_way_links(mesh) ? 0 : -1) {
  DisjointSets sets = shared_ends(mesh);
  std::vector<NavPoint> corners;
  std::vector<std::vector<Index>> islands(mesh.islands());
  for (const NavMesh::Polygon& polygon : mesh.polygons()) {
    for (Index end = 2 * polygon.first_portal; end < 2 * (polygon.first_portal + polygon.portal_count);
         ++end) {
      const Index leader = sets.leader_of(end);
      ends_[end / 2].at(end % 2) = leader == end ? size_of(corners) : ends_[leader / 2].at(leader % 2);
      if (leader != end) continue;
      islands[polygon.island].push_back(size_of(corners));
      corners.push_back(
          {polygon.ref, end % 2 == 0 ? mesh.portals()[end / 2].left : mesh.portals()[end / 2].right});
    }
  }
  std::vector<Metres> metres(corners.size());
  Flood flood;
  for (Index island = 0; island < islands.size(); ++island) {
    is_covered_[island] = islands[island].size() >= fewest_corners ? 1 : 0;
    if (covers(island)) measure(mesh, corners, islands[island], flood, metres);
  }
  float longest = 1;
  for (const Metres& row : metres) {
    for (const float each : row) longest = each < infinity ? std::max(longest, each) : longest;
  }
  unit_ = 2 * longest / endless;
  distances_.resize(corners.size());
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
    std::ranges::transform(metres[corner], distances_[corner].begin(), [&](float each) {
      return static_cast<std::int16_t>(std::min(each / unit_, endless));
    });
}

Landmarks::Distances Landmarks::distances_from(const NavMesh& mesh, NavPoint point) const {
  Metres least{};
  least.fill(infinity);
  const NavMesh::Polygon& polygon = mesh[point.polygon];
  for (Index portal = polygon.first_portal; portal < polygon.first_portal + polygon.portal_count; ++portal) {
    const NavMesh::Portal& edge = mesh.portals()[portal];
    const float width = std::max(glm::distance(edge.left, edge.right), 1e-3F);
    const float to_left = glm::distance(point.position, edge.left);
    const float to_right = glm::distance(point.position, edge.right);
    const float along = glm::dot(point.position - edge.left, edge.right - edge.left) / width;
    const float off = std::sqrt(std::max(0.0F, squared(to_left) - squared(along)));
    for (std::size_t at = 0; at < count; ++at) {
      const float left = unit_ * static_cast<float>(distances_[ends_[portal][0]][at]);
      const float right = unit_ * static_cast<float>(distances_[ends_[portal][1]][at]);
      // The ways from all along the portal are taken to be parallel, and the point's to be one of them.
      const float cosine = (right - left) / width;
      const float sine = std::sqrt(glm::max(0.0F, 1 - squared(cosine)));
      const float crossing = along * sine - off * cosine;
      least[at] = glm::min(least[at], crossing > 0 && crossing < width * sine
                                          ? left + along * cosine + off * sine
                                          : glm::min(left + to_left, right + to_right));
    }
  }
  Distances distances{};
  for (std::size_t at = 0; at < count; ++at)
    distances[at] = static_cast<std::int16_t>(glm::clamp(least[at] / unit_, 0.0F, endless));
  return distances;
}

}  // namespace skulk
