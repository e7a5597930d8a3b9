#pragma once

#include "core/bake/baked_ground.h"

// Upright slices through a level, in which links are worked out in two dimensions.
namespace skulk {

/// The faces in front of an edge, in the edge's own space: X runs along it, Z outwards, and Y is the world's.
class Frontage {
 public:
  struct Face {
    Triangle corners{};
    Bounds box;
    PatchId patch = 0;
  };

  /// Empties it. `range` is the part of the new space that matters.
  void reset(Vec2 origin, Vec2 outward, const Bounds& range);
  void add_floor(const BakedGround::Face& face) { add(floors_, face.corners, face.patch); }
  /// Empties it of solids, and gives the range a new bottom and a new far side.
  void reset_solids(float lowest, float furthest);
  void add_solid(const Triangle& corners) { add(solids_, corners, 0); }

  [[nodiscard]] std::span<const Face> floors() const { return floors_; }  ///< Of the navmesh.
  [[nodiscard]] std::span<const Face> solids() const { return solids_; }
  [[nodiscard]] Bounds world_range() const;
  [[nodiscard]] Vec3 to_world(Vec3 local) const;
  [[nodiscard]] Vec3 to_local(Vec3 point) const {
    const Vec2 offset = on_ground(point) - origin_;
    return {cross(offset, outward_), point.y, glm::dot(offset, outward_)};
  }

  /// Whether a body can follow an arc between two points that have the same X. The body is an upright
  /// cylinder from its knees up, since legs can step over what is lower. It may stay as near to a wall as the
  /// navmesh has let it be at either end.
  [[nodiscard]] bool has_room(const BakeSettings& body, Vec3 from, Vec3 to, const LinkArc& arc) const;

 private:
  void add(std::vector<Face>& faces, const Triangle& corners, PatchId patch) const;

  Vec2 origin_{};
  Vec2 outward_{};
  Bounds range_;
  std::vector<Face> floors_;
  std::vector<Face> solids_;
  mutable std::size_t last_hit_ = 0;
};

/// A frontage's slice at one X. A point of it is a distance outwards and a height.
class CrossSection {
 public:
  /// An unbroken run of navmesh.
  struct Floor {
    float begin = 0;
    float end = 0;
    float end_height = 0;
  };
  struct Spot {
    float height = 0;
    PatchId patch = 0;
  };

  void cut_floors(const Frontage& frontage, float x, float climb);
  void cut_solids(const Frontage& frontage, float x);

  /// By where they begin.
  [[nodiscard]] std::span<const Floor> floors() const { return floors_; }
  /// The nearest spot of one of `floors()`.
  [[nodiscard]] Spot spot_on(const Floor& floor, float distance) const;

  /// How far the solid ground between two heights runs on unbroken from distance 0.
  [[nodiscard]] float ledge(float low, float high) const;
  /// The metres up to `distance` in which no solid lies between two heights.
  [[nodiscard]] float gap(float distance, float low, float high) const;
  /// The highest point, up to `distance`, of the solids that reach below `ceiling`.
  [[nodiscard]] float crest(float distance, float ceiling) const;

 private:
  struct Line {
    Vec2 near{};
    Vec2 far{};
    PatchId patch = 0;
    std::size_t floor = 0;

    [[nodiscard]] float height_at(float distance) const {
      return far.x > near.x
                 ? glm::mix(near.y, far.y, std::clamp((distance - near.x) / (far.x - near.x), 0.0F, 1.0F))
                 : std::max(near.y, far.y);
    }
  };

  static void cut(std::span<const Frontage::Face> faces, float x, std::vector<Line>& lines);
  /// The ranges of distance that solids cover between two heights, by where they begin.
  [[nodiscard]] std::span<const Vec2> cover(float low, float high) const;

  std::vector<Line> floor_lines_;
  std::vector<Floor> floors_;
  std::vector<Line> solid_lines_;
  mutable std::vector<Vec2> cover_;
};

}  // namespace skulk
