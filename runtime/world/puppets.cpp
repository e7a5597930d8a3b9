#include "runtime/world/puppets.h"

#include "runtime/world/controls.h"

namespace skulk {

void place_puppet(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, State& state,
                  Index agent, Vec3 position, float yaw) {
  Body& body = state.bodies[agent];
  const Identity& identity = state.identities[agent];
  if (Puppet* puppet = puppet_of(state, agent)) {
    puppet->moved += position - body.position;
  } else {
    // The first placing is no movement.
    auto row = std::ranges::lower_bound(state.puppets, agent, {}, &Puppet::agent);
    if (row == state.puppets.end() || row->agent != agent) row = state.puppets.emplace(row);
    *row = {.agent = agent, .wanted_yaw = yaw};
    if (identity.animation_state != no_index)
      state.animation_states[identity.animation_state].last_position = position;
  }
  // Or it would try to walk its route.
  if (agent == loaded_level.lookup->player && state.controls.is_taken == 0)
    handle_controls(loaded_level, state, {WorldCommand::Kind::move});
  state.locomotions[agent].spot = body.position = position;
  body.yaw = wrap_degrees(yaw);
  if (body.link != no_index) return;
  const auto ground =
      navigation[loaded_level.definitions.archetypes[identity.archetype].navmesh].nearest(position);
  body.polygon = ground ? ground->polygon : 0;
}

Body hold_still(const AgentContext& context, Puppet& puppet, Body wanted) {
  const Body& body = context.body();
  // One who stands beside the navmesh would otherwise want to leap onto it.
  const bool is_astray = wanted.stance == Stance::on_navmesh && body.link == no_index &&
                         wanted.link == no_index && body.polygon != 0 &&
                         !context.navigation.within_polygon(body.polygon, body.position);
  puppet.wanted_velocity = (wanted.position - body.position) / step_seconds;
  if (const float speed = glm::length(puppet.wanted_velocity); is_astray && speed > wanted.speed)
    puppet.wanted_velocity *= wanted.speed / speed;
  puppet.wanted_yaw = std::exchange(wanted.yaw, body.yaw);
  context.locomotion.spot = wanted.position = body.position;
  if (wanted.link == no_index) wanted.polygon = body.polygon;
  wanted.avoidance_state.velocity = on_ground(std::exchange(puppet.moved, {})) / step_seconds;
  if (wanted.avoidance_state.heading == Vec2(0)) wanted.speed = glm::length(wanted.avoidance_state.velocity);
  return wanted;
}

}  // namespace skulk
