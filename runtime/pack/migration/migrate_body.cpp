#include "runtime/pack/migration/migrate_body.h"

#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/gameplay/vitals.h"

namespace skulk {
namespace {

/// Metres within which two places count as one.
constexpr float same_place = 0.01F;

/// The point that a patrol makes for on a route that may have been redrawn.
Index point_on(const RouteDef& edited, const RouteDef& route, Index point) {
  if (point == no_index || edited.points.size() == route.points.size()) return point;
  if (point >= route.points.size()) return 0;
  const auto nearest = std::ranges::min_element(edited.points, {}, [&](const RoutePointDef& each) {
    return glm::distance(each.position, route.points[point].position);
  });
  return static_cast<Index>(nearest - edited.points.begin());
}

}  // namespace

BodyMigration::BodyMigration(IdRemap& level, std::span<const GroundOutline> old_ground, const State& old,
                             std::span<const NavQuery> navigation, State& state)
    : level_(level),
      old_ground_(old_ground),
      new_ground_(GroundOutline::of(level.after)),
      old_(old),
      navigation_(navigation),
      state_(state) {}

const ArchetypeDef& BodyMigration::old_archetype(Index old_agent) const {
  return level_.was.archetypes[old_.identities[old_agent].archetype];
}

const ArchetypeDef& BodyMigration::new_archetype(Index agent) const {
  return level_.now.archetypes[state_.identities[agent].archetype];
}

bool BodyMigration::has_same_ground(Index old_agent, Index agent) const {
  return old_ground_[old_archetype(old_agent).navmesh].hash == new_ground_[new_archetype(agent).navmesh].hash;
}

bool BodyMigration::is_rerouted(IdRemap& level, const State& old, Index old_agent, const Duty& duty) {
  const IndexMap& routes = level.of<RouteDef>();
  const Index route = old.patrols[old_agent].route;
  if (routes(old.identities[old_agent].duty.route) != duty.route || routes.has_lost(route)) return true;
  if (route == no_index) return false;
  const auto is_same = [&](const RoutePointDef& a, const RoutePointDef& b) {
    return std::tie(a.position, a.wait, a.has_facing, a.facing, a.looks_around) ==
               std::tie(b.position, b.wait, b.has_facing, b.facing, b.looks_around) &&
           (a.action == no_index ? no_index : level.text(a.action)) == b.action;
  };
  const RouteDef& edited = level.now.routes[routes(route)];
  return level.was.routes[route].mode != edited.mode ||
         !std::ranges::equal(level.was.routes[route].points, edited.points, is_same);
}

bool BodyMigration::follow_placement(Index old_agent, Index agent) {
  Identity& identity = state_.identities[agent];
  if (identity.actor == no_index) return false;
  const ActorDef& was = level_.was.actors[old_agent];
  const ActorDef& now = level_.now.actors[agent];
  const bool is_moved = was.position != now.position || was.yaw != now.yaw;
  if (!is_moved && has_same_ground(old_agent, agent)) return false;

  Body& body = state_.bodies[agent];
  // In a save it keeps its place, unless it is a sentry who still stands at his post.
  const bool is_at_post =
      identity.role == Role::agent && glm::distance(body.position, identity.home) < same_place;
  const NavPoint home = footing_for_actor(level_.after, navigation_, state_, agent, now.position);
  identity.home = home.position;
  if (!is_moved || (level_.edit == nullptr && !is_at_post)) return false;
  body = {.position = home.position, .yaw = now.yaw, .polygon = home.polygon};
  if (identity.motor != no_index) state_.motors[identity.motor] = {};
  return true;
}

void BodyMigration::find_ground(Index old_agent, Index agent) {
  constexpr Vec2 out_of_a_new_wall{20, 4};
  const Identity& identity = state_.identities[agent];
  const NavQuery& query = navigation_[new_archetype(agent).navmesh];
  const bool is_swept = identity.motor != no_index;
  Body& body = state_.bodies[agent];

  if (body.link != no_index) {
    const GroundOutline::Link& crossed = old_ground_[old_archetype(old_agent).navmesh].links[body.link];
    const std::span<const NavMesh::Link> links = query.mesh().links();
    const auto same = std::ranges::find_if(links, [&](const NavMesh::Link& each) {
      return glm::distance(each.from.position, crossed.from) + glm::distance(each.to.position, crossed.to) <
             same_place;
    });
    if (same != links.end()) {
      body.link = static_cast<Index>(same - links.begin());
      body.polygon = body.polygon == 0 ? 0 : same->from.polygon;
      return;
    }
    body = {crossed.to, body.yaw};
  }
  const Vec2 same_storey{snap_reach.x, new_archetype(agent).height / 2};
  const auto near = query.nearest(body.position);
  const bool was_on_ground = old_.bodies[old_agent].polygon != 0;
  // Under a new roof, the nearest ground is on top of that, and may be cut off from all else.
  const bool is_walled_in =
      was_on_ground && (near ? near->position.y > body.position.y + same_storey.y : !is_swept);
  auto ground = is_walled_in ? query.nearest(body.position, {}, {out_of_a_new_wall.x, same_storey.y}) : near;
  if (is_walled_in && !ground) ground = query.nearest(body.position, {}, out_of_a_new_wall);
  body.polygon = ground ? ground->polygon : 0;
  if (ground && (!is_swept || is_walled_in) && identity.has_body() && puppet_of(state_, agent) == nullptr &&
      glm::distance(ground->position, body.position) > same_place)
    body.position = ground->position;
}

bool BodyMigration::place(Index old_agent, Index agent) {
  const Identity& identity = state_.identities[agent];
  Body& body = state_.bodies[agent];
  if (!follow_placement(old_agent, agent)) {
    const bool moves_otherwise =
        (identity.motor != no_index) != (old_.identities[old_agent].motor != no_index);
    if (moves_otherwise) body = {body.position, body.yaw};
    if (moves_otherwise || !has_same_ground(old_agent, agent)) find_ground(old_agent, agent);
  }

  // Its floor may have gone, and one too small for a navmesh would leave that as it was.
  if (identity.motor != no_index) state_.motors[identity.motor].rests_at = Vec3(infinity);
  const Vec3 was = old_.bodies[old_agent].position;
  if (identity.animation_state != no_index && body.position != was)
    state_.animation_states[identity.animation_state].last_position = body.position;
  return ground_distance(body.position, was) > same_place ||
         std::abs(body.position.y - was.y) > new_archetype(agent).height / 2;
}

void BodyMigration::carry_orders(Index old_agent, Index agent) {
  const ArchetypeDef& was = old_archetype(old_agent);
  const ArchetypeDef& now = new_archetype(agent);
  Locomotion& locomotion = state_.locomotions[agent];
  if (old_.locomotions[old_agent].owner != no_index && locomotion.owner == no_index) locomotion.order = {};
  if (locomotion.order.walks() && was.speed != now.speed)
    locomotion.order.rate = was.speed > 0 ? locomotion.order.rate * now.speed / was.speed : now.speed;
  const bool is_displaced = state_.bodies[agent].position != old_.bodies[old_agent].position;
  if (is_displaced) locomotion.spot = state_.bodies[agent].position;
  if (is_displaced || !has_same_ground(old_agent, agent) || now.costs != was.costs) locomotion.corridor = {};

  Patrol& patrol = state_.patrols[agent];
  const Identity& identity = state_.identities[agent];
  if (level_.of<RouteDef>()(old_.identities[old_agent].duty.route) != identity.duty.route ||
      level_.of<RouteDef>().has_lost(old_.patrols[old_agent].route)) {
    patrol = first_patrol(level_.now, identity);
  } else if (patrol.route != no_index) {
    const RouteDef& route = level_.was.routes[old_.patrols[old_agent].route];
    const RouteDef& edited = level_.now.routes[patrol.route];
    patrol.point = point_on(edited, route, patrol.point);
    patrol.last_reached = point_on(edited, route, patrol.last_reached);
    if (patrol.point == no_index && edited.mode != RouteMode::once) patrol.point = 0;
  }
}

void BodyMigration::carry_vitals(Index old_agent, Index agent) {
  const ArchetypeTraits& traits = new_archetype(agent).traits;
  const Vitals at_first = fresh_vitals(level_.was.rules, old_archetype(old_agent).traits);
  const Vitals fresh = fresh_vitals(level_.now.rules, traits);
  const IndexMap old_attributes = level_.of<AttributeDef>().inverse(level_.now.rules.attributes.size());
  for (Index attribute = 0; attribute < old_attributes.indices.size(); ++attribute) {
    // One that still has its first value takes the new one.
    const Index old = old_attributes(attribute);
    float& value = state_.vitals[agent].attributes[attribute];
    value =
        old == no_index || value == at_first.attributes[old]
            ? fresh.attributes[attribute]
            : std::max(level_.now.rules.attributes[attribute].least, std::min(value, traits.most[attribute]));
  }

  Perception& perception = state_.perceptions[agent];
  if (traits.senses == no_index) perception.percepts = {};
  if (perception.target() != nullptr && perception.target()->agent == no_index) perception.chosen = no_index;
}

}  // namespace skulk
