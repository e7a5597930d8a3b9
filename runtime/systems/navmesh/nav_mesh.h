#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "core/base/box_tree.h"
#include "core/base/math.h"
#include "core/base/nav_data.h"
#include "core/base/polygon.h"
#include "core/base/result.h"
#include "runtime/data/base/units.h"
#include "runtime/data/definitions/nav_rules.h"

class dtNavMesh;

namespace skulk {

struct NavPoint {
  PolyRef polygon = 0;
  Vec3 position{};
};

class NavQuery;

/// The point a share of the way along a drawn link, on the arc of a jump.
Vec3 point_on_link(Vec3 from, Vec3 to, float share);

/// A navmesh that never changes, and its polygons as a graph.
class NavMesh {
 public:
  /// The way from one polygon into the next.
  struct Portal {
    Vec3 left{};
    Vec3 right{};
    Index to = 0;
  };

  /// One direction of one lane of a NavLink or a NavLift, with its ends on the mesh.
  struct Link {
    NavPoint from;
    NavPoint to;
    AreaIndex area = 0;
    LinkKind kind = LinkKind::drawn;
    std::uint8_t lane = 0;  ///< Of a wide link. For a lift, the stop at which it starts.
    Index source = 0;       ///< In NavData::links, or NavData::lifts.
    LinkArc arc;
    Leap leap;

    [[nodiscard]] bool is_generated() const { return kind != LinkKind::drawn && kind != LinkKind::lift; }
    [[nodiscard]] float length() const { return glm::distance(from.position, to.position); }
    /// Where the feet are, at a share of the time that it takes.
    [[nodiscard]] Vec3 at(float share) const;
  };

  struct Polygon {
    PolyRef ref = 0;
    Index first_portal = 0;
    Index portal_count = 0;
    Index first_link = 0;
    Index link_count = 0;
    AreaIndex kind = 0;
    Index island = no_index;  ///< Polygons on different islands have no path between them.
    Vec3 centre{};
    float area = 0;        ///< m², seen from above.
    float radius = 0;      ///< From its centre to its furthest corner, seen from above.
    bool is_gate = false;  ///< A door or an obstacle stands on it.
  };

  /// A way into a polygon. Passages are numbered in one run: the portals, and then the links.
  struct Entrance {
    Index passage = 0;
    Index from = 0;  ///< The polygon that it leaves.
  };

  /// What a short move needs to know of a polygon, in one cache line.
  struct alignas(64) Floor {
    std::array<Vec2, 6> corners{};  ///< The last is repeated.
    float height = 0;               ///< At the first corner.
    Vec2 slope{};
    bool is_plane = false;  ///< Otherwise only Detour knows its heights.

    [[nodiscard]] bool contains(Vec2 point) const {
      float outside = -infinity;
      Vec2 last = corners.back() - point;
      for (const Vec2 corner : corners)
        outside = std::max(cross(std::exchange(last, corner - point), corner - point), outside);
      return outside <= 0;
    }
    [[nodiscard]] float height_at(Vec2 point) const { return height + glm::dot(slope, point - corners[0]); }
  };

  static Result<std::shared_ptr<const NavMesh>> create(const NavData& data);

  [[nodiscard]] const dtNavMesh& detour() const { return *detour_; }
  [[nodiscard]] std::span<const Polygon> polygons() const { return polygons_; }
  [[nodiscard]] std::span<const Portal> portals() const { return portals_; }
  [[nodiscard]] std::span<const Link> links() const { return links_; }
  [[nodiscard]] Index passages() const { return size_of(portals_) + size_of(links_); }
  [[nodiscard]] std::span<const CoverPoint> cover() const { return cover_; }
  /// Calls `visit` with the index of each cover point in a box, in no useful order.
  template <class Visit>
  void for_each_cover_in(const Bounds& box, const Visit& visit) const {
    cover_tree_.overlapping(box, visit);
  }
  /// The ids of the movers that its links ride.
  [[nodiscard]] std::span<const std::string> lifts() const { return lifts_; }
  [[nodiscard]] std::span<const Portal> portals_of(const Polygon& polygon) const {
    return portals().subspan(polygon.first_portal, polygon.portal_count);
  }
  [[nodiscard]] std::span<const Link> links_of(const Polygon& polygon) const {
    return links().subspan(polygon.first_link, polygon.link_count);
  }
  [[nodiscard]] std::span<const Entrance> entrances_of(Index polygon) const {
    return {entrances_.data() + first_entrances_[polygon], entrances_.data() + first_entrances_[polygon + 1]};
  }
  /// What crossing a link is worth in metres of plain ground. Infinity if this walker cannot take it now.
  [[nodiscard]] float cost_of_link(Index link, const AreaCosts& costs, const Traffic& traffic) const;
  /// Whether a walker who is at a link's start may cross it, and stand at its end.
  [[nodiscard]] bool is_open(Index link, const NavRules& rules) const;

  [[nodiscard]] const Floor& floor_of(PolyRef polygon) const { return floors_[index_of(polygon)]; }
  /// How far sideways, and up or down, a link's end may lie from this mesh.
  [[nodiscard]] Vec2 reach_of_links() const { return reach_of_links_; }
  /// Of the profile that it was baked for.
  [[nodiscard]] float agent_height() const { return agent_height_; }
  [[nodiscard]] float agent_radius() const { return reach_of_links_.x - link_reach; }
  /// The highest step that it may lead up: its profile's, and what cells round away.
  [[nodiscard]] float highest_step() const { return highest_step_; }
  /// A bit for each AreaIndex that a polygon or a link has.
  [[nodiscard]] unsigned kinds() const { return kinds_; }
  /// The least that a metre of it costs.
  [[nodiscard]] float cheapest_rate(const AreaCosts& costs) const {
    float cheapest = infinity;
    for (unsigned area = 0; area < max_areas; ++area) {
      if (((kinds_ >> area) & 1U) != 0) cheapest = std::min(cheapest, costs[area]);
    }
    return cheapest;
  }

  [[nodiscard]] Index index_of(PolyRef polygon) const {
    return first_polygon_of_tile_[(polygon >> polygon_bits_) & tile_mask_] +
           (polygon & ((1U << polygon_bits_) - 1));
  }
  /// For a reference that comes from a file.
  [[nodiscard]] bool has(PolyRef polygon) const {
    return ((polygon >> polygon_bits_) & tile_mask_) < first_polygon_of_tile_.size() &&
           index_of(polygon) < polygons_.size() && (*this)[polygon].ref == polygon;
  }
  [[nodiscard]] const Polygon& operator[](PolyRef polygon) const { return polygons_[index_of(polygon)]; }
  [[nodiscard]] Index islands() const { return islands_; }
  [[nodiscard]] double area() const { return area_; }

 private:
  void build_graph(int tiles);
  void add_links(const NavData& data, const NavQuery& query);
  void add_lanes(const NavLink& link, Index source, const NavQuery& query);
  void find_islands();
  void list_entrances();

  std::shared_ptr<dtNavMesh> detour_;
  std::vector<Index> first_polygon_of_tile_;
  unsigned polygon_bits_ = 0;
  PolyRef tile_mask_ = 0;
  std::vector<Polygon> polygons_;
  std::vector<Floor> floors_;
  std::vector<Entrance> entrances_;
  std::vector<Index> first_entrances_;  ///< For each polygon, and one more.
  std::vector<Portal> portals_;
  std::vector<Link> links_;  ///< By the polygon that they start in.
  std::vector<std::string> lifts_;
  std::vector<CoverPoint> cover_;
  BoxTree cover_tree_;
  Vec2 reach_of_links_{link_reach};
  float agent_height_ = 2;
  float highest_step_ = 0;
  unsigned kinds_ = 0;
  double area_ = 0;
  Index islands_ = 0;
};

}  // namespace skulk
