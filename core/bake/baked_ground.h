#pragma once

#include "core/bake/tile_baker.h"

namespace skulk {

/// A patch's number among those of all tiles.
using PatchId = std::uint32_t;

/// The polygons of all tiles, joined into islands, and which of those are kept.
class BakedGround {
 public:
  struct Face {
    Triangle corners{};
    PatchId patch = 0;
  };
  /// Where the navmesh ends, at a wall or a ledge.
  struct Edge {
    Vec3 from{};
    Vec3 to{};
    Vec2 outward{};                 ///< A unit vector.
    bool starts_on_border = false;  ///< Of its tile.
    bool ends_on_border = false;
    std::optional<Vec2> next_outward;  ///< Of the edge that starts at `to`, if the corner there is convex.
  };

  /// `tiles` is parallel to `level.tiles`, and may hold nulls. At first, everything is kept.
  BakedGround(const TiledLevel& level, std::span<const std::shared_ptr<const TilePolygons>> tiles);

  [[nodiscard]] const TiledLevel& level() const { return level_; }
  [[nodiscard]] PatchId patch_count() const { return first_patches_.back(); }
  [[nodiscard]] const TilePolygons::Patch& patch(PatchId id) const { return *patches_[id]; }
  /// The lowest of the patches that can be walked to from this one.
  [[nodiscard]] PatchId island_of(PatchId patch) const { return islands_[patch]; }
  [[nodiscard]] bool is_kept(PatchId patch) const { return is_kept_[patch] != 0; }
  /// A flag for each of a tile's patches.
  [[nodiscard]] std::span<const std::uint8_t> kept_in(std::size_t tile) const {
    return {is_kept_.data() + first_patches_[tile], is_kept_.data() + first_patches_[tile + 1]};
  }
  /// Leaves out every island whose flag is 0. `keeps` is indexed by `island_of`.
  void keep_only(std::span<const std::uint8_t> keeps);

  // These see only what is kept.
  [[nodiscard]] std::vector<Face> faces_in(const Bounds& box) const;
  [[nodiscard]] std::vector<Edge> edges_of(std::size_t tile) const;
  /// The patch nearest to a place, within a reach sideways and up or down. Ground above the place counts as
  /// further, so a marker under a ceiling belongs to the floor.
  [[nodiscard]] std::optional<PatchId> patch_near(Vec3 place, Vec2 reach) const;

  /// A patch in a form that stays the same while other tiles change.
  struct Address {
    glm::ivec2 tile{};
    PatchId patch = 0;
  };
  [[nodiscard]] Address address_of(PatchId patch) const;
  [[nodiscard]] PatchId patch_at(Address address) const {
    return first_patches_[level_.index_of(*level_.tile(address.tile))] + address.patch;
  }

 private:
  /// Calls `visit` with each patch across a seam, and the number of cells along which they meet.
  template <class Visit>
  void for_each_facing(std::size_t tile, const TilePolygons::Seam& seam, const Visit& visit) const;
  void add_open_seams(std::vector<Edge>& edges, std::size_t tile) const;

  const TiledLevel& level_;
  std::span<const std::shared_ptr<const TilePolygons>> tiles_;
  std::vector<PatchId> first_patches_;  ///< For each tile, and one more.
  std::vector<const TilePolygons::Patch*> patches_;
  std::vector<PatchId> islands_;
  std::vector<std::uint8_t> is_kept_;
};

}  // namespace skulk
