#pragma once

#include "editors/compiler/level/archetypes.h"
#include "editors/model/scene/legs.h"
#include "editors/model/scene/level_navigation.h"

namespace skulk {

/// How an object lies in its level.
struct Tracing {
  std::vector<Leg> legs;                                ///< From each point to the next.
  std::vector<Vec3> ring;                               ///< At its radius.
  std::shared_ptr<const std::vector<Triangle>> ground;  ///< What it covers. May be null.
  float length = 0;                                     ///< Of a lap, or a ride.
  float seconds = 0;                                    ///< That a route's lap takes, with its stops.
  std::string walker;                                   ///< The archetype for which all this holds, if any.
};

/// Works out each object's tracing when it is first needed, and keeps it until what it rests on changes.
class Tracings {
 public:
  Tracings(const Project& project, const LevelScene& scene, const LevelNavigation& navigation);

  const Tracing& operator[](Handle object) const;
  /// For when archetypes or area costs have changed.
  void forget_all() { known_.clear(); }

  /// The legs that an object of this type would have between these points.
  [[nodiscard]] std::vector<Leg> legs_between(const LineType& type, std::span<const Vec3> points, bool closed,
                                              const ArchetypeDef& walker) const;

 private:
  /// The first who is assigned to the object, or else the default.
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
