#include "editors/model/scene/tracings.h"

#include "core/assets/level_types.h"
#include "editors/model/base/overlay.h"
#include "runtime/systems/navmesh/nav_region.h"

namespace skulk {

namespace {

/// Braking and setting off again cost the time that one of them takes.
float seconds_lost_at(const Element& point, const ArchetypeDef& walker) {
  const RoutePointType& type = route_point_type;
  const bool looks = lower_case(trim(point[type.action])) == look_around_action;
  const float stay = looks && point[type.wait] == 0 ? usual_look_seconds : point[type.wait];
  const bool stops = stay > 0 || point.given(type.facing) || point.given(type.action);
  return stops ? stay + walker.speed / walker.acceleration : 0;
}

void time_lap(Tracing& tracing, const Project& project, const Element& route, const ArchetypeDef& walker) {
  const bool returns = route[route_type.mode] == RouteMode::ping_pong;
  if (returns) tracing.length *= 2;
  tracing.seconds = tracing.length / walker.speed;
  const std::vector<Handle> points = points_in(project.elements(), route);
  for (const Handle point : points) {
    const bool is_passed_twice = returns && point != points.front() && point != points.back();
    tracing.seconds += seconds_lost_at(project[point], walker) * (is_passed_twice ? 2.0F : 1.0F);
  }
}

}  // namespace

Tracings::Tracings(const Project& project, const LevelScene& scene, const LevelNavigation& navigation)
    : project_(project),
      scene_(scene),
      navigation_(navigation),
      subscriptions_{scene.object_changed.subscribe([this](Handle object) { known_.erase(object); }),
                     scene.references_changed.subscribe([this] { forget_all(); }),
                     navigation.changed.subscribe([this] { forget_all(); })} {}

const Tracing& Tracings::operator[](Handle object) const {
  const auto [entry, is_new] = known_.try_emplace(object);
  if (is_new) entry->second = trace(object);
  return entry->second;
}

ArchetypeDef Tracings::walker_on(Handle object) const {
  const Archetypes archetypes(project_);
  for (const Handle user : project_.type_of(object) == &spawner_type ? std::span(&std::as_const(object), 1)
                                                                     : scene_.users_of(object)) {
    const std::vector<Handle> walkers = walkers_of(project_, user);
    if (dynamic_cast<const WalkerType*>(project_.type_of(user)) != nullptr && !walkers.empty())
      return archetypes.of(walkers.front());
  }
  return archetypes[""];
}

std::vector<Leg> Tracings::legs_between(const LineType& type, std::span<const Vec3> points, bool closed,
                                        const ArchetypeDef& walker) const {
  const LineCourse course = type.facts.traits.course;
  if (course == LineCourse::spline) {
    std::vector<Spline::Knot> knots;
    for (const Vec3 point : points) knots.push_back({point});
    return rail_legs({knots, closed}, scene_);
  }
  std::vector<Leg> legs;
  for (std::size_t i = 0; points.size() > 1 && i + (closed ? 0 : 1) < points.size(); ++i) {
    const Vec3 from = points[i];
    const Vec3 to = points[(i + 1) % points.size()];
    if (course == LineCourse::walked) {
      legs.push_back(walked_leg(from, to, navigation_.query(walker.navmesh), {walker.costs}));
    } else if (course == LineCourse::jumped) {
      legs.push_back(jumped_leg(from, to));
    } else {
      legs.push_back(course == LineCourse::draped ? draped_leg(from, to, scene_, std::max(from.y, to.y) + 5)
                                                  : straight_leg(from, to));
    }
  }
  return legs;
}

void Tracings::trace_ring(Tracing& tracing, const Tether& ring, const ArchetypeDef& walker) const {
  const std::vector<Vec3> flat = ground_circle(ring.anchor, ring.radius);
  for (std::size_t i = 1; i < flat.size(); ++i) {
    const std::vector<Vec3> arc = draped_leg(flat[i - 1], flat[i], scene_, ring.anchor.y + ring.radius).line;
    tracing.ring.insert(tracing.ring.end(), arc.begin() + (i == 1 ? 0 : 1), arc.end());
  }

  const NavQuery* query = navigation_.query(walker.navmesh);
  const NavRules rules{walker.costs, ring};
  const auto start = query == nullptr
                         ? std::nullopt
                         : query->nearest(ring.anchor, rules, glm::max(snap_reach, {ring.radius, 0}));
  if (!start) return;
  const NavRegion region = NavRegion::reachable(query->mesh(), *start, rules);
  auto ground = std::make_shared<std::vector<Triangle>>();
  for (const NavSurface::Face& face : region.faces()) ground->push_back(face.corners);
  tracing.ground = std::move(ground);
}

Tracing Tracings::trace(Handle object) const {
  const TypeDecl* type = project_.type_of(object);
  const Element& element = project_[object];
  const auto* line = dynamic_cast<const LineType*>(type);
  const auto* radius = type->find<prop::Radius>();
  if (line == nullptr && radius == nullptr) return {};
  if (type->facts.traits.shines)
    return {.ring = ground_circle(element[*type->find<prop::Position>()], element[*radius])};

  const ArchetypeDef walker = walker_on(object);
  Tracing tracing{.walker = walker.id};
  if (line == nullptr) {
    trace_ring(tracing, {element[*type->find<prop::Position>()], element[*radius]}, walker);
    return tracing;
  }

  tracing.legs = type == &rail_type ? rail_legs(rail_type.spline(project_.elements(), element), scene_)
                                    : legs_between(*line, line_of(project_.elements(), element),
                                                   line->is_closed(element), walker);
  for (const Leg& leg : tracing.legs) tracing.length += leg.length;
  if (type == &route_type) time_lap(tracing, project_, element, walker);
  if (const auto* volume = dynamic_cast<const VolumeType*>(type))
    tracing.ground = std::make_shared<std::vector<Triangle>>(
        floors_within(volume->prism(project_.elements(), element), scene_));
  return tracing;
}

}  // namespace skulk
