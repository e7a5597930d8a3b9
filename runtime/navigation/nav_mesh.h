#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/base/math.h"
#include "core/base/nav_data.h"
#include "core/base/result.h"
#include "runtime/world/units.h"

class dtNavMesh;

namespace skulk {

/// Detour's reference to a polygon. Zero is none.
using PolyRef = std::uint32_t;

struct NavPoint {
  PolyRef polygon = 0;
  Vec3 position{};
};

/// A navmesh that never changes, and its polygons as a graph.
class NavMesh {
 public:
  /// The way from one polygon into the next.
  struct Portal {
    Vec3 left{};
    Vec3 right{};
    Index to = 0;
  };

  struct Polygon {
    PolyRef ref = 0;
    Index first_portal = 0;
    Index portal_count = 0;
    Index island = no_index;  ///< Polygons on different islands have no path between them.
    Vec3 centre{};
    float area = 0;  ///< m², seen from above.
  };

  static Result<std::shared_ptr<const NavMesh>> create(const NavData& data);

  [[nodiscard]] const dtNavMesh& detour() const { return *detour_; }
  [[nodiscard]] std::span<const Polygon> polygons() const { return polygons_; }
  [[nodiscard]] std::span<const Portal> portals() const { return portals_; }
  [[nodiscard]] Index index_of(PolyRef polygon) const;
  [[nodiscard]] const Polygon& operator[](PolyRef polygon) const { return polygons_[index_of(polygon)]; }
  [[nodiscard]] Index islands() const { return islands_; }
  [[nodiscard]] double area() const;

 private:
  void build_graph(int tiles);
  void find_islands();

  std::shared_ptr<dtNavMesh> detour_;
  std::vector<Index> first_polygon_of_tile_;
  std::vector<Polygon> polygons_;
  std::vector<Portal> portals_;
  Index islands_ = 0;
};

}  // namespace skulk
