#include "runtime/world/commands.h"

#include "core/schema/property.h"
#include "runtime/data/definitions/number_check.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/datum_keys.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/gameplay/vitals.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/world/commit.h"
#include "runtime/world/controls.h"
#include "runtime/world/puppets.h"

namespace skulk {
namespace {

/// A recording's commands have passed no C function that would check them.
bool is_well_formed(const WorldCommand& command, const State& state) {
  const auto is_known = [&](Index serial) {
    return serial == no_index || agent_with_serial(state, serial) != no_index;
  };
  return glm::all(glm::lessThanEqual(glm::abs(command.position), Vec3(max_coordinate))) &&
         std::abs(command.amount) <= max_magnitude && std::isfinite(command.datum.number) &&
         has_sound_numbers(command.datum.vector) && is_known(command.agent) && is_known(command.datum.agent);
}

class CommandRunner {
 public:
  CommandRunner(const WorldCommand& command, const LoadedLevel& loaded_level, State& state, Worker& worker)
      : command_(command),
        loaded_level_(loaded_level),
        definitions_(loaded_level.definitions),
        state_(state),
        worker_(worker),
        commit_(loaded_level, worker.navigation, state) {}

  Fault run() {
    using enum WorldCommand::Kind;
    switch (command_.kind) {
      case noise: make_noise(Propagation::sound); break;
      case broadcast: make_noise(Propagation::radius); break;
      case signal: send_signal(); break;
      case let_go: free_puppets(); break;
      case pass_frame:
        time_puppets_by_frame(state_, command_.amount, command_.row, command_.position.x);
        break;
      case put_obstacle:
        if (std::abs(command_.datum.number) <= max_magnitude && command_.obstacle().is_sound())
          commit_.carry_out({no_index, command_.obstacle()});
        break;
      case WorldCommand::Kind::tell_mechanics:
        if (const Index object = loaded_level_.find_text(command_.subject); object != no_index)
          skulk::tell_mechanics(loaded_level_, &Mechanic::take_command, loaded_level_, state_, object,
                                command_.name);
        break;
      case remove_obstacle: state_.obstacles.remove(command_.name, state_.step); break;
      case spawn:
        if (const Index archetype = archetype_called(definitions_, command_.name); archetype != no_index)
          spawn_by_hand(loaded_level_, worker_.navigation, state_, archetype, command_.position,
                        command_.amount);
        break;
      case release_wave:
        if (const Index spawner = index_by_id(definitions_.spawners, command_.subject); spawner != no_index)
          state_.spawners[spawner].released = 1;
        break;
      case teleport:
      case change: return act_on(names_nobody() ? loaded_level_.lookup->player : subject());
      default: return act_on(subject());
    }
    return Fault::none;
  }

 private:
  [[nodiscard]] bool names_nobody() const { return command_.agent == no_index && command_.subject.empty(); }
  [[nodiscard]] Index subject() const { return subject_of(command_, definitions_, state_); }

  void make_noise(Propagation propagation) {
    const Index name = command_.row != no_index ? command_.row : loaded_level_.event_named(command_.name);
    if (name == empty_text || name >= definitions_.texts.size() || command_.amount < 0) return;
    commit_.carry_out({subject(), Stimulus{{name, subject(), no_index, command_.position},
                                           propagation,
                                           command_.position,
                                           command_.amount}});
  }

  void send_signal() {
    const Index object = loaded_level_.find_text(command_.subject);
    const Index name = loaded_level_.event_named(command_.name);
    if (object != no_index && name != empty_text)
      commit_.carry_out({no_index, Delivery{state_.step, object, name}});
  }

  void free_puppets() {
    const auto free = [&](Puppet* puppet) {
      if (puppet == nullptr || std::exchange(puppet->is_let_go, 1) != 0) return;
      const Body& body = state_.bodies[puppet->agent];
      commit_.carry_out({puppet->agent, ask::Teleport{body.position, body.yaw}});
    };
    if (!names_nobody()) return free(puppet_of(state_, subject()));
    for (Puppet& puppet : state_.puppets) free(&puppet);
  }

  void change_attribute_of(Index agent) {
    const std::vector<AttributeDef>& attributes = definitions_.rules.attributes;
    const Index attribute = command_.row != no_index ? command_.row
                            : command_.name.empty()  ? 0
                                                     : index_by_id(attributes, command_.name);
    if (attribute < attributes.size())
      commit_.carry_out(
          {agent_with_serial(state_, command_.datum.agent), ask::Change{agent, attribute, command_.amount}});
  }

  Fault act_on(Index agent) {
    using enum WorldCommand::Kind;
    if (agent == no_index || state_.identities[agent].alive == 0) return Fault::unknown_name;
    switch (command_.kind) {
      case teleport: commit_.carry_out({agent, ask::Teleport{command_.position, command_.amount}}); break;
      case change: change_attribute_of(agent); break;
      case puppet:
        place_puppet(loaded_level_, worker_.navigation, state_, agent, command_.position, command_.amount);
        break;
      case queue_event:
        return try_to_offer_event(AgentContext(loaded_level_, state_, agent, worker_),
                                  loaded_level_.event_named(command_.name))
                   ? Fault::none
                   : Fault::too_many_events;
      case set_key:
        if (command_.row >= brain_of(definitions_, state_.identities[agent]).keys.size())
          return Fault::unknown_name;
        return set_from_outside(AgentContext(loaded_level_, state_, agent, worker_), command_.row,
                                command_.datum);
      case set_attribute:
        if (command_.row < definitions_.rules.attributes.size())
          skulk::set_attribute(definitions_, state_, agent, command_.row, command_.amount);
        break;
      case affect:
        if (command_.row < definitions_.rules.effects.size())
          apply_effect(loaded_level_, state_, agent, command_.row, 0,
                       agent_with_serial(state_, command_.datum.agent));
        break;
      case set_effect:
        if (command_.row < definitions_.rules.effects.size())
          skulk::set_effect(state_, agent, command_.row,
                            steps_in(std::clamp(command_.amount, 0.0F, longest_effect_seconds)));
        break;
      case restart_brain: skulk::restart_brain(loaded_level_, state_, agent); break;
      case sleep: state_.identities[agent].is_asleep = 1; break;
      case wake:
        if (std::exchange(state_.identities[agent].is_asleep, 0) != 0) state_.minds[agent].woken = 1;
        break;
      case remove:
        remove_agent(loaded_level_, state_, agent);
        state_.events.push_back({EventKind::despawn, agent});
        break;
      default: break;
    }
    return Fault::none;
  }

  const WorldCommand& command_;
  const LoadedLevel& loaded_level_;
  const Definitions& definitions_;
  State& state_;
  Worker& worker_;
  Commit commit_;
};

}  // namespace

Index subject_of(const WorldCommand& command, const Definitions& definitions, const State& state) {
  if (command.agent != no_index) return agent_with_serial(state, command.agent);
  return command.subject.empty() ? no_index : agent_named(definitions, state, command.subject);
}

Fault carry_out(const WorldCommand& command, const LoadedLevel& loaded_level, State& state, Worker& worker) {
  // A recording that goes astray must get as far as its next check.
  if (!is_well_formed(command, state)) return Fault::unknown_name;
  if (!command.is_control()) return CommandRunner(command, loaded_level, state, worker).run();
  handle_controls(loaded_level, state, command);
  return Fault::none;
}

}  // namespace skulk
