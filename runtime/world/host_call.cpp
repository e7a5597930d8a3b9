#include "runtime/world/host_call.h"

#include "core/schema/property.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/datum_keys.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/world/commit.h"
#include "runtime/world/puppets.h"

namespace skulk {
namespace {

/// Whether the C functions would have let it through. A recording's calls have not passed them here.
bool could_be_called(const HostCall& call, const Definitions& definitions, const State& state) {
  using enum HostCall::Kind;
  const auto is_known = [&](Index serial) {
    return serial == no_index || agent_with_serial(state, serial) != no_index;
  };
  const bool is_in_range =
      glm::all(glm::lessThanEqual(glm::abs(call.input.position), Vec3(max_coordinate))) &&
      std::abs(call.input.amount) <= max_magnitude;
  if (!is_in_range || !is_known(call.agent) || !is_known(call.datum.agent)) return false;
  const Index agent = agent_with_serial(state, call.agent);
  const bool is_living = agent != no_index && state.identities[agent].alive != 0;
  switch (call.kind) {
    case input:
    case let_go: return true;
    case sound:
    case broadcast: return call.row < definitions.texts.size() && call.input.amount >= 0;
    case set_key: return is_living && call.row < brain_of(definitions, state.identities[agent]).keys.size();
    case change: return is_living && call.row < definitions.rules.attributes.size();
    case event:
    case remove:
    case teleport:
    case place: return is_living;
  }
  return false;
}

}  // namespace

Fault carry_out(const HostCall& call, const LoadedLevel& loaded_level, State& state, Worker& worker) {
  using enum HostCall::Kind;
  // A recording that goes astray must get as far as its next check.
  if (!could_be_called(call, loaded_level.definitions, state)) return Fault::unknown_name;
  Commit commit(loaded_level, worker.navigation, state);
  const Index agent = agent_with_serial(state, call.agent);
  const Vec3 position = call.input.position;
  const float amount = call.input.amount;
  switch (call.kind) {
    case input: commit.apply(call.input); break;
    case sound:
    case broadcast:
      commit.carry_out({agent, Stimulus{{call.row, agent, no_index, position},
                                        call.kind == sound ? Propagation::sound : Propagation::radius,
                                        position,
                                        amount}});
      break;
    case event: offer_event(AgentContext(loaded_level, state, agent, worker), call.input.name); break;
    case set_key:
      return set_from_outside(AgentContext(loaded_level, state, agent, worker), call.row, call.datum);
    case change:
      commit.carry_out({agent_with_serial(state, call.datum.agent), ask::Change{agent, call.row, amount}});
      break;
    case remove:
      remove_agent(loaded_level, state, agent);
      state.events.push_back({EventKind::despawn, agent});
      break;
    case teleport: commit.carry_out({agent, ask::Teleport{position, amount}}); break;
    case place: place_puppet(loaded_level, worker.navigation, state, agent, position, amount); break;
    case let_go:
      for (const Puppet& puppet : std::vector(state.puppets)) {
        if (agent != no_index && puppet.agent != agent) continue;
        std::erase_if(state.puppets, [&](const Puppet& each) { return each.agent == puppet.agent; });
        commit.carry_out({puppet.agent, ask::Teleport{state.bodies[puppet.agent].position,
                                                      state.bodies[puppet.agent].yaw}});
      }
      break;
  }
  return Fault::none;
}

}  // namespace skulk
