#include "runtime/systems/gameplay/death.h"

#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/gameplay/signals.h"
#include "runtime/systems/gameplay/vitals.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

namespace {

void play_death_clip(const Definitions& definitions, State& state, Index agent) {
  constexpr Step lies_for = 3 * steps_per_second;
  Identity& identity = state.identities[agent];
  const Index dying = definitions.archetypes[identity.archetype].traits.dying;
  if (dying == no_index) return;
  identity.lies_until = identity.role == Role::player ? never : state.step + lies_for;
  Animator& animator = lend_animator(definitions, state, agent);
  animator.stepping = {};
  const AnimationDef& animation = *animation_of(definitions, identity);
  for (Index index = 0; index < animation.parameters.size(); ++index) {
    // The fallen aim at nothing.
    if (const ParameterSource source = animation.parameters[index].source;
        source == ParameterSource::aim_yaw || source == ParameterSource::aim_pitch)
      animator.parameters[index] = 0;
  }
  for (Index layer = 0; layer < animator.layers.size(); ++layer)
    animator.stop_action(layer, animator.layers[layer].ticket);
  animator.layers[animation.motions[dying].layer].resting = dying;
}

}  // namespace

void kill(const LoadedLevel& loaded_level, State& state, Index agent) {
  remove_agent(loaded_level, state, agent);
  play_death_clip(loaded_level.definitions, state, agent);
  bool is_downed = false;
  tell_mechanics(loaded_level, &Mechanic::fall, loaded_level, state, agent, is_downed);
  if (!is_downed) announce_death(loaded_level, state, agent);
}

void announce_death(const LoadedLevel& loaded_level, State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  const Index attacker = state.vitals[agent].last_attacker;
  state.events.push_back({EventKind::die, agent, no_index, attacker});
  if (identity.actor != no_index) {
    if (const Index id = loaded_level.find_text(loaded_level.definitions.actors[identity.actor].id);
        id != no_index)
      give_signal(loaded_level, state, id, SignalKind::die, attacker);
  }
  if (identity.role == Role::player) end_game(state, agent, GameResult::lost, empty_text);
}

void revive(const LoadedLevel& loaded_level, State& state, Index agent, float share, Index helper) {
  const Definitions& definitions = loaded_level.definitions;
  Identity& identity = state.identities[agent];
  if (std::exchange(identity.alive, 1) != 0) return;
  identity.lies_until = 0;
  state.lifespans[agent].ended = 0;
  if (identity.spawner != no_index) ++state.spawners[identity.spawner].living;
  if (identity.wave != no_index) ++state.waves[identity.wave].living;
  std::ranges::fill(effects_on(state, agent), ActiveEffect());
  for (Index attribute = 0; attribute < definitions.rules.attributes.size(); ++attribute) {
    const AttributeDef& def = definitions.rules.attributes[attribute];
    const float restored =
        glm::mix(def.least, definitions.archetypes[identity.archetype].traits.most[attribute], share);
    if (def.is_vital != 0)
      set_attribute(definitions, state, agent, attribute,
                    std::max(restored, state.vitals[agent].attributes[attribute]));
  }
  restart_brain(loaded_level, state, agent);
  state.events.push_back({EventKind::revive, agent, no_index, helper});
}

void end_game(State& state, Index agent, GameResult result, Index verdict) {
  Game& game = state.game;
  if (game.result != GameResult::playing && (game.result != result || game.verdict != empty_text)) return;
  if (std::exchange(game.result, result) != result) game.result_changed = state.step;
  game.verdict = verdict;
  state.events.push_back({EventKind::result, agent, verdict, static_cast<Index>(result)});
}

}  // namespace skulk
