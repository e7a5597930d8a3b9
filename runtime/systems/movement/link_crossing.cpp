#include "runtime/systems/movement/link_crossing.h"

#include "runtime/systems/movement/lifts.h"

namespace skulk {

/// m/s at which a body closes in on the lane that it started beside, or leaves a landing that is taken.
constexpr float sidestep = 4;

Event link_event(const LoadedLevel& loaded_level, const State& state, EventKind kind, Index agent,
                 Index link) {
  const Definitions& definitions = loaded_level.definitions;
  const Index navmesh = definitions.archetypes[state.identities[agent].archetype].navmesh;
  const LinkFacts& facts = loaded_level.lookup->links[navmesh][link];
  return {kind, agent,
          facts.prop != no_index    ? definitions.props[facts.prop].id.index
          : facts.track != no_index ? definitions.tracks[facts.track].id.index
                                    : empty_text,
          static_cast<Index>(loaded_level.navmeshes[navmesh]->links()[link].kind)};
}

const NavMesh::Link& LinkCrossing::link_of(Index agent) const {
  return context_.loaded_level.navmeshes[context_.archetype_of(agent).navmesh]
      ->links()[context_.bodies[agent].link];
}

Index LinkCrossing::drawn_near(Vec3 place) const {
  Index nearest = no_index;
  float least = infinity;
  for (Index link = 0; link < links_.size(); ++link) {
    const float distance = glm::distance(links_[link].from.position, place);
    if (links_[link].kind == LinkKind::drawn && distance < least)
      std::tie(nearest, least) = std::pair(link, distance);
  }
  return nearest;
}

Index LinkCrossing::steered_into(Vec2 heading) const {
  if (links_.empty() || body_.polygon == 0 || context_.motor() != nullptr) return no_index;
  const NavMesh& mesh = context_.navigation.mesh();
  const NavRules rules = context_.rules();
  const Vec3 here = body_.position;
  Index nearest = no_index;
  float least = lane_spacing(context_.archetype.radius);
  const auto consider = [&](const NavMesh::Polygon& polygon) {
    for (Index index = polygon.first_link; index < polygon.first_link + polygon.link_count; ++index) {
      const NavMesh::Link& link = links_[index];
      const float distance = glm::distance(link.from.position, here);
      if (link.kind == LinkKind::drawn || distance >= least || !mesh.is_open(index, rules)) continue;
      const bool is_lift = link.kind == LinkKind::lift;
      const Vec3 towards =
          is_lift ? context_.definitions().navmeshes[context_.archetype.navmesh].lifts[link.source].stops.at(
                        link.lane)
                  : link.to.position;
      const Vec2 way = on_ground(towards - link.from.position);
      if (glm::dot(way, heading) > 0.7F * glm::length(way) && (!is_lift || is_lift_ready(context_, index)))
        std::tie(nearest, least) = std::pair(index, distance);
    }
  };
  consider(mesh[body_.polygon]);
  for (const NavMesh::Portal& portal : mesh.portals_of(mesh[body_.polygon]))
    consider(mesh.polygons()[portal.to]);
  if (nearest == no_index || links_[nearest].kind == LinkKind::lift) return nearest;
  // Only where it can walk no further, or it would jump whenever it passed under a ledge.
  const Vec3 ahead =
      here + Vec3(heading.x, 0, heading.y) * (links_[nearest].kind == LinkKind::jump_up ? 0.8F : 0.25F);
  return context_.navigation.ray({body_.polygon, here}, ahead, rules).blocked ? nearest : no_index;
}

Index LinkCrossing::lane_at_hand(Index planned) const {
  const NavMesh::Link& wanted = links_[planned];
  if (body_.polygon != wanted.from.polygon || wanted.kind == LinkKind::lift) return no_index;
  const NavMesh::Polygon& polygon = context_.navigation.mesh()[body_.polygon];
  for (Index index = polygon.first_link; index < polygon.first_link + polygon.link_count; ++index) {
    const NavMesh::Link& link = links_[index];
    if (index != planned && link.to.polygon == wanted.to.polygon && link.kind == wanted.kind &&
        (link.is_generated() || link.source == wanted.source) &&
        ground_distance(link.from.position, body_.position) < context_.archetype.radius &&
        context_.navigation.mesh().is_open(index, context_.rules()) && !is_full(index))
      return index;
  }
  return no_index;
}

bool LinkCrossing::must_wait(Index link) const {
  const bool is_lift = links_[link].kind == LinkKind::lift;
  if (is_lift) context_.request(ask::Board{link, false});
  if (is_lift && !is_lift_ready(context_, link)) return true;
  if (!is_lift && facts_[link].prop == no_index) return false;

  const ArchetypeDef& archetype = context_.archetype;
  const Vec3 start = links_[link].from.position;
  const float distance = ground_distance(body_.position, start);
  const bool is_in_use = is_full(link);
  bool must_wait = false;
  context_.worker.spatial_index.within(
      start, std::max(is_lift ? 0 : links_[link].length(), 5 * archetype.radius), [&](Neighbour other) {
        const Body& body = context_.bodies[other.agent];
        if (body.link != no_index) {
          must_wait = must_wait || (is_in_use && glm::distance(link_of(other.agent).to.position, start) <
                                                     archetype.radius);
        } else if (other.agent != context_.self && other.distance < distance &&
                   std::abs(body.position.y - start.y) < archetype.height) {
          // Once the link is free, one who only stands there is no longer waited for.
          must_wait = must_wait || is_in_use ||
                      glm::dot(body.avoidance_state.heading, on_ground(start - body.position)) >
                          0.9F * other.distance;
        }
      });
  return must_wait;
}

/// A drawn link takes so many on each lane. A jump takes the next as soon as the last has left its start.
bool LinkCrossing::is_full(Index link) const {
  const NavMesh::Link& way = links_[link];
  const Index prop = facts_[link].prop;
  if (prop == no_index && !way.is_generated()) return false;
  Index users = 0;
  context_.worker.spatial_index.within(
      way.from.position, prop == no_index ? 2 * context_.archetype.radius : way.length() + 1,
      [&](Neighbour other) {
        const Body& body = context_.bodies[other.agent];
        if (body.link == no_index) return;
        const LinkFacts& theirs =
            context_.loaded_level.lookup->links[context_.archetype_of(other.agent).navmesh][body.link];
        if (prop == no_index ? body.link == link &&
                                   std::abs(body.position.y - way.from.position.y) < context_.archetype.height
                             : theirs.prop == prop && link_of(other.agent).lane == way.lane)
          ++users;
      });
  return users >= (prop == no_index ? 1 : context_.definitions().props[prop].use.slots);
}

bool LinkCrossing::begin(Index link) {
  const NavRules rules = context_.rules();
  const LinkFacts& facts = facts_[link];
  if (!rules.tether.reaches(links_[link].to.position)) return false;
  if (is_full(link)) {
    context_.locomotion.progress_step = context_.now;
    return false;
  }
  if (links_[link].kind == LinkKind::lift) {
    context_.request(ask::Board{link, true});
    return false;
  }
  if (const float door = facts.gate == no_index ? 0 : rules.traffic.traversal_costs[facts.gate]; door > 0) {
    if (door < infinity) context_.request(ask::PushOpen{facts.gate});
    return false;
  }
  body_.link = link;
  context_.request(ask::Cross{link});
  return true;
}

/// By one who stands there, or by one who is further along a link to it.
bool LinkCrossing::is_landing_taken(Vec3 landing) const {
  const ArchetypeDef& archetype = context_.archetype;
  const SpatialIndex& agents = context_.worker.spatial_index;
  // Riders let each other off in turn.
  const bool follows_others = links_[body_.link].kind != LinkKind::lift;
  bool is_taken = false;
  agents.within(landing, 3 * archetype.radius + agents.widest_radius(), [&](Neighbour other) {
    const Body& body = context_.bodies[other.agent];
    const ArchetypeDef& kind = context_.archetype_of(other.agent);
    if (other.agent == context_.self || kind.traits.is_solid == 0) return;
    is_taken = is_taken ||
               (body.link == no_index
                    ? other.distance < 0.9F * (archetype.radius + kind.radius) &&
                          std::abs(body.position.y - landing.y) < archetype.height
                    : follows_others && body.link == body_.link &&
                          std::pair(body.crossed, other.agent) > std::pair(body_.crossed, context_.self));
  });
  return is_taken && archetype.traits.is_solid != 0;
}

/// The end of a link, or a place beside it if somebody could not be pushed off it.
NavPoint LinkCrossing::room_near(NavPoint end) const {
  if (!is_landing_taken(end.position)) return end;
  for (const float radii : {0.5F, 1.0F, 2.0F, 3.0F}) {
    for (int yaw = 0; yaw < 360; yaw += 30) {
      const NavPoint place = context_.navigation.slide(
          end, end.position + direction_of(static_cast<float>(yaw)) * (radii * context_.archetype.radius),
          context_.rules());
      if (!is_landing_taken(place.position)) return place;
    }
  }
  return end;
}

bool LinkCrossing::waits_for_landing(bool is_landing) {
  // Those who stand where it will land are pushed aside, which may take them a moment.
  constexpr Step longest_wait = steps_per_second;
  constexpr Step longest_wait_for_room = 6 * steps_per_second;
  const Step held_since = std::min(body_.avoidance_state.held_since, context_.now);
  body_.avoidance_state = {.held_since = is_landing ? held_since : never};
  const NavPoint end = links_[body_.link].to;
  const Step waited = context_.now - held_since;
  return is_landing && waited <= longest_wait_for_room &&
         is_landing_taken(waited <= longest_wait ? end.position : room_near(end).position);
}

/// At its walking speed, since a link has no corners to slow down for.
void LinkCrossing::walk_across(const NavMesh::Link& link) {
  const ArchetypeDef& archetype = context_.archetype;
  const Order& order = context_.locomotion.order;
  const Index prop = facts_[body_.link].prop;
  const Step duration = prop == no_index ? 0 : context_.definitions().props[prop].use.duration;
  body_.speed = std::max({order.walks() ? order.rate : 0, archetype.speed, 0.5F});
  const float crossed = std::min(
      1.0F, body_.crossed + (duration > 0 ? 1 / static_cast<float>(duration)
                                          : body_.speed * step_seconds / std::max(link.length(), 0.01F)));
  if (!waits_for_landing(body_.crossed > 0 && (1 - crossed) * link.length() < 2 * archetype.radius))
    body_.crossed = crossed;
  body_.position = link.at(body_.crossed);
}

/// Nobody can wait in the air, so it waits before it jumps.
void LinkCrossing::jump_across(const NavMesh::Link& link) {
  const Vec3 aside = body_.position - link.at(body_.crossed);
  const bool waits = waits_for_landing(body_.crossed == 0);
  body_.speed = waits ? 0 : context_.archetype.speed;
  if (waits) return;
  body_.crossed = std::min(1.0F, body_.crossed + step_seconds / facts_[body_.link].seconds);
  body_.position = link.at(body_.crossed);
  if (const float length = glm::length(aside); length > sidestep * step_seconds)
    body_.position += aside * (1 - sidestep * step_seconds / length);
}

Body LinkCrossing::cross() {
  const NavMesh::Link& link = links_[body_.link];
  Locomotion& locomotion = context_.locomotion;
  const bool is_across = body_.crossed >= 1;
  if (!is_across && link.kind == LinkKind::lift) {
    const bool is_landing = glm::distance(body_.position, link.to.position) < 2 * context_.archetype.radius;
    ride_lift(context_, body_, !waits_for_landing(is_landing));
  } else if (!is_across) {
    link.is_generated() ? jump_across(link) : walk_across(link);
    body_.yaw = turned_towards(body_.yaw, yaw_of(link.to.position - link.from.position),
                               context_.archetype.turn_rate);
  }
  body_.polygon = link.to.polygon;
  locomotion.corridor = {};
  locomotion.spot = link.to.position;
  if (body_.crossed < 1) return body_;
  const NavPoint landing =
      room_near(is_across ? context_.navigation.slide(link.to, body_.position, context_.rules()) : link.to);
  if (const float distance = glm::distance(body_.position, landing.position);
      distance > 2 * sidestep * step_seconds) {
    body_.position = glm::mix(body_.position, landing.position, sidestep * step_seconds / distance);
    return body_;
  }
  context_.request(ask::Cross{body_.link, true});
  if (Motor* motor = context_.motor()) *motor = {};
  return {landing.position, body_.yaw, body_.speed, landing.polygon};
}

}  // namespace skulk
