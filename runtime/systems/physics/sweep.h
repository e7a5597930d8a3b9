#pragma once

#include <optional>

#include "runtime/systems/physics/terrain.h"

namespace skulk {

/// It stands upright, and its place is its lowest point. One no higher than it is wide is a ball.
struct Capsule {
  float radius = 0;
  float height = 0;

  [[nodiscard]] float half_height() const { return std::max(height / 2, radius); }
  [[nodiscard]] Bounds bounds_at(Vec3 feet) const {
    return {feet - Vec3(radius, 0, radius), feet + Vec3(radius, 2 * half_height(), radius)};
  }
};

struct Contact {
  float distance = 0;  ///< Moved before a sweep touches; or the gap, which is below zero for an overlap.
  Vec3 point{};
  Vec3 normal{};       ///< Towards the capsule.
  float flatness = 0;  ///< The upward part of the normal of the flattest face that is touched there.
  Index piece = no_index;
};

/// The faces near a body, gathered once for all of a step's sweeps.
class Obstacles {
 public:
  /// The gap that a sweep leaves, so that the next can start.
  static constexpr float skin = 0.01F;

  Obstacles(const Terrain& terrain, const Bounds& box);

  /// The first touch of a capsule that moves in a straight line, with a distance that stops short of it.
  /// `ignored` is a piece.
  [[nodiscard]] std::optional<Contact> sweep(Capsule capsule, Vec3 feet, Vec3 movement,
                                             Index ignored = no_index) const;
  /// The deepest, if it overlaps anything or has used up half of its skin.
  [[nodiscard]] std::optional<Contact> pressing_on(Capsule capsule, Vec3 feet) const;

 private:
  struct Boxed {
    Face face;
    Bounds box;
  };
  void add(const Face& face);

  std::vector<Boxed> faces_;
};

/// One sweep of a ball, from its centre.
std::optional<Contact> sweep_ball(const Terrain& terrain, Vec3 centre, float radius, Vec3 movement);

}  // namespace skulk
