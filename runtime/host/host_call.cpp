#include "runtime/host/host_call.h"

#include "runtime/behaviour/chart.h"
#include "runtime/gameplay/commit.h"
#include "runtime/host/datum_keys.h"
#include "runtime/host/puppets.h"
#include "runtime/world/population.h"

namespace skulk {

Fault carry_out(const HostCall& call, const Stage& stage, State& state, Worker& worker) {
  using enum HostCall::Kind;
  // A recording that goes astray must get as far as its next check.
  const auto is_missing = [&](Index agent) { return agent != no_index && agent >= state.identities.size(); };
  if (is_missing(call.agent) || is_missing(call.datum.agent) ||
      (call.kind == set_key &&
       call.row >= brain_of(stage.definitions, state.identities[call.agent]).keys.size()))
    return Fault::unknown_name;
  Commit commit(stage, worker.navigation, state);
  const Vec3 position = call.input.position;
  const float amount = call.input.amount;
  switch (call.kind) {
    case input: commit.apply(call.input); break;
    case sound:
    case broadcast:
      commit.carry_out({call.agent, Stimulus{{call.row, call.agent, no_index, position},
                                             call.kind == sound ? Carriage::sound : Carriage::radius,
                                             position,
                                             amount}});
      break;
    case event: offer_event(Turn(stage, state, call.agent, worker), call.input.name); break;
    case set_key: return set_from_outside(Turn(stage, state, call.agent, worker), call.row, call.datum);
    case change: commit.carry_out({call.datum.agent, ask::Change{call.agent, call.row, amount}}); break;
    case remove:
      remove_agent(stage, state, call.agent);
      state.events.push_back({EventKind::despawn, call.agent});
      break;
    case teleport: commit.carry_out({call.agent, ask::Teleport{position, amount}}); break;
    case place: place_puppet(stage, worker.navigation, state, call.agent, position, amount); break;
    case let_go:
      for (const Puppet& puppet : std::vector(state.puppets)) {
        if (call.agent != no_index && puppet.agent != call.agent) continue;
        std::erase_if(state.puppets, [&](const Puppet& each) { return each.agent == puppet.agent; });
        commit.carry_out({puppet.agent, ask::Teleport{state.bodies[puppet.agent].position,
                                                      state.bodies[puppet.agent].yaw}});
      }
      break;
  }
  return Fault::none;
}

}  // namespace skulk
