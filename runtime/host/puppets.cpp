#include "runtime/host/puppets.h"

#include "runtime/gameplay/controls.h"

namespace skulk {

void place_puppet(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index agent,
                  Vec3 position, float yaw) {
  Body& body = state.bodies[agent];
  const Identity& identity = state.identities[agent];
  if (Puppet* puppet = puppet_of(state, agent)) {
    puppet->moved += position - body.position;
  } else {
    // The first placing is no movement.
    state.puppets.insert(std::ranges::upper_bound(state.puppets, agent, {}, &Puppet::agent),
                         {.agent = agent, .wanted_yaw = yaw});
    if (identity.cadence != no_index) state.cadences[identity.cadence].last_position = position;
  }
  // Or it would try to walk its route.
  if (agent == stage.survey->player && state.controls.is_taken == 0)
    handle_controls(stage, state, {InputKind::move});
  state.movers[agent].spot = body.position = position;
  body.yaw = wrap_degrees(yaw);
  if (body.link != no_index) return;
  const auto ground = navigation[stage.definitions.archetypes[identity.archetype].navmesh].nearest(position);
  body.polygon = ground ? ground->polygon : 0;
}

Body hold_still(const Turn& turn, Puppet& puppet, Body wanted) {
  const Body& body = turn.body();
  // One who stands beside the navmesh would otherwise want to leap onto it.
  const bool is_astray = wanted.stance == Stance::on_navmesh && body.link == no_index &&
                         wanted.link == no_index && body.polygon != 0 &&
                         !turn.navigation.within_polygon(body.polygon, body.position);
  puppet.wanted_velocity = (wanted.position - body.position) / step_seconds;
  if (const float speed = glm::length(puppet.wanted_velocity); is_astray && speed > wanted.speed)
    puppet.wanted_velocity *= wanted.speed / speed;
  puppet.wanted_yaw = std::exchange(wanted.yaw, body.yaw);
  turn.mover.spot = wanted.position = body.position;
  if (wanted.link == no_index) wanted.polygon = body.polygon;
  wanted.jostle.velocity = on_ground(std::exchange(puppet.moved, {})) / step_seconds;
  if (wanted.jostle.heading == Vec2(0)) wanted.speed = glm::length(wanted.jostle.velocity);
  return wanted;
}

}  // namespace skulk
