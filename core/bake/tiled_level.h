#pragma once

#include <set>

#include "core/bake/bake_settings.h"
#include "core/base/mesh.h"
#include "core/base/nav_data.h"
#include "core/base/polygon.h"
#include "core/base/result.h"

namespace skulk {

/// A space in which the navmesh has an area type, or is cut away.
struct NavVolume {
  static constexpr AreaIndex blocked = 0xFF;

  Prism prism;
  AreaIndex area = 0;
  SKULK_FIELDS(prism, area)
  bool operator==(const NavVolume&) const = default;

  /// The outline to bake. A gate (the rectangle of a door or an obstacle) is grown by the agent's radius, so
  /// that an agent outside it cannot touch the barrier.
  [[nodiscard]] std::vector<Vec2> outline_for(float agent_radius) const {
    std::vector<Vec2> outline = prism.outline;
    for (std::size_t i = 0; area >= max_areas && area != blocked && i < outline.size(); ++i) {
      for (const std::size_t next : {i + 1, i + 3}) {
        const Vec2 side = prism.outline[i] - prism.outline[next % outline.size()];
        if (side != Vec2(0)) outline[i] += glm::normalize(side) * agent_radius;
      }
    }
    return outline;
  }
};

/// The solids that a mover carries, which may be a lift.
struct MovingPlatform {
  std::string mover;
  std::vector<Triangle> faces;  ///< At the start of the mover's path.
  Vec3 travel{};                ///< From there to its end.
};

/// A disc in which no cover is generated.
struct CoverVeto {
  Vec3 position{};
  float radius = 0;
  SKULK_FIELDS(position, radius)
};

/// All the inputs of a navmesh. Their order does not affect the mesh, but the links stay in this order.
struct BakeInput {
  std::vector<Solid> solids;
  std::vector<NavVolume> volumes;
  std::vector<NavLink> links;
  std::vector<Vec3> seeds;  ///< If there are any, only what can be reached from them is kept.
  std::vector<MovingPlatform> platforms;
  std::set<std::size_t> unwalkable;  ///< The indices of solids that block agents, but get no navmesh.
  std::vector<CoverPoint> cover;     ///< Placed by hand.
  std::vector<CoverVeto> cover_vetoes;
};

/// In the world's space, with their fronts still outwards.
std::vector<Triangle> placed_triangles(std::span<const Solid> solids);

/// How the world is cut into tiles. It is anchored at the origin, so an edit never shifts other tiles.
struct TileGrid {
  BakeSettings settings;
  int cells = 0;  ///< The number of cells along a tile's side.

  [[nodiscard]] float tile_size() const { return static_cast<float>(cells) * settings.cell_size; }
  [[nodiscard]] glm::ivec2 tile_at(Vec2 point) const { return {glm::floor(point / tile_size())}; }
  // The epsilons keep 0.6 / 0.2 at three cells, whichever way the floats round.
  [[nodiscard]] int radius_cells() const {
    return static_cast<int>(std::ceil(settings.agent_radius / settings.cell_size - 1e-4F));
  }
  [[nodiscard]] int headroom_cells() const {
    return std::max(3, static_cast<int>(std::ceil(settings.agent_height / settings.cell_height - 1e-4F)));
  }
  [[nodiscard]] int climb_cells() const {
    return static_cast<int>(std::floor(settings.agent_climb / settings.cell_height + 1e-4F));
  }
  /// Geometry this far outside a tile still shapes it.
  [[nodiscard]] int border_cells() const { return radius_cells() + 3; }
  /// The lowest and highest corner of a tile with its border.
  [[nodiscard]] std::array<Vec2, 2> surroundings(glm::ivec2 tile) const {
    return {Vec2(tile * cells - border_cells()) * settings.cell_size,
            Vec2((tile + 1) * cells + border_cells()) * settings.cell_size};
  }
};

/// A level's world-space triangles and volumes, binned by the tiles that they can affect.
class TiledLevel {
 public:
  struct Tile {
    glm::ivec2 place{};
    std::vector<std::uint32_t> triangles;
    std::vector<std::uint32_t> volumes;
    std::uint64_t key = 0;  ///< A hash of the tile's inputs, used as its cache key.
  };

  /// Fails if the level is past a limit.
  static Result<TiledLevel> sort(const BakeInput& input, const BakeSettings& settings);

  /// Null outside the level. A tile inside it may have no triangles.
  [[nodiscard]] const Tile* tile(glm::ivec2 place) const;
  [[nodiscard]] std::size_t index_of(const Tile& own) const {
    return static_cast<std::size_t>(&own - tiles.data());
  }
  /// The indices of the tiles that a box touches, seen from above.
  [[nodiscard]] std::vector<std::size_t> tiles_in(const Bounds& box) const;
  /// The indices of the triangles whose own boxes overlap a box, each once.
  [[nodiscard]] std::vector<std::uint32_t> triangles_in(const Bounds& box) const;
  /// How far a short ray gets before it meets the front of a triangle, if it does within the reach.
  [[nodiscard]] std::optional<float> cast(const Ray& ray, float reach) const;

  /// The triangle at `index`, flipped to face up if it is two-sided and faces down.
  [[nodiscard]] Triangle face_up(std::uint32_t index) const {
    const Triangle& corners = triangles[index];
    return two_sided[index] && area_normal(corners).y < 0 ? Triangle{corners[0], corners[2], corners[1]}
                                                          : corners;
  }

  /// Whether a point is inside a closed solid, judged by a ray along `axis` (0 to 2) in the direction `sign`.
  [[nodiscard]] bool is_enclosed(Vec3 point, int axis, int sign) const;

  TileGrid grid;
  Bounds bounds;
  std::vector<Triangle> triangles;
  std::vector<bool> two_sided;   ///< For each triangle.
  std::vector<bool> unwalkable;  ///< For each triangle: whether it gets no navmesh, however flat it is.
  std::vector<NavVolume> volumes;
  std::vector<Tile> tiles;

 private:
  template <class Visit>
  void for_tiles_near(const Bounds& area, const Visit& visit);

  glm::ivec2 first_{};
  glm::ivec2 count_{};
};

}  // namespace skulk
