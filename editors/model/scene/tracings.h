#pragma once

#include "editors/compiler/level/archetypes.h"
#include "editors/model/scene/legs.h"
#include "editors/model/scene/level_navigation.h"

namespace skulk {

/// The lines and ground that an object covers in its level.
struct Tracing {
  std::vector<Leg> legs;                                ///< From each point to the next.
  std::vector<Vec3> ring;                               ///< The outline at the object's radius.
  std::shared_ptr<const std::vector<Triangle>> ground;  ///< The ground that the object covers. May be null.
  float length = 0;    ///< Metres for one lap of a route, or one ride of a rail.
  float seconds = 0;   ///< The time for one lap of a route, including its stops.
  std::string walker;  ///< The archetype that the tracing was computed for, if any.
};

/// Computes each object's tracing on demand, and caches it until something that it depends on changes.
class Tracings {
 public:
  Tracings(const Project& project, const LevelScene& scene, const LevelNavigation& navigation);

  const Tracing& operator[](Handle object) const;
  /// Call it when archetypes or area costs have changed.
  void forget_all() { known_.clear(); }

  /// The legs that an object of this type would have between these points.
  [[nodiscard]] std::vector<Leg> legs_between(const LineType& type, std::span<const Vec3> points, bool closed,
                                              const ArchetypeDef& walker) const;

 private:
  /// The archetype of the first walker assigned to the object, or else the default archetype.
  [[nodiscard]] ArchetypeDef walker_on(Handle object) const;
  [[nodiscard]] Tracing trace(Handle object) const;
  void trace_ring(Tracing& tracing, const Tether& ring, const ArchetypeDef& walker) const;

  const Project& project_;
  const LevelScene& scene_;
  const LevelNavigation& navigation_;
  mutable std::unordered_map<Handle, Tracing> known_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
