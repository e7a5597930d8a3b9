#include "runtime/systems/cinematics/checkpoints.h"

#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/gameplay/signals.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

namespace {

/// The spawners that are not done start over, without the agents that they have made.
void rewind_spawners(const LoadedLevel& loaded_level, State& state) {
  for (Index agent = 0; agent < state.identities.size(); ++agent) {
    if (state.identities[agent].spawner != no_index) remove_agent(loaded_level, state, agent);
  }
  for (Index index = 0; index < state.spawners.size(); ++index) {
    const SpawnerDef& def = loaded_level.definitions.spawners[index];
    SpawnerState& spawner = state.spawners[index];
    if (spawner.rounds_done == def.rounds) continue;
    std::fill_n(state.waves.begin() + def.first_wave, def.wave_count, WaveState());
    spawner.waves_begun = 0;
    spawner.last_began = state.step;
    if (def.trigger != no_index) spawner.phase = SpawnerPhase::waiting;
  }
}

void restart(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, State& state) {
  const Definitions& definitions = loaded_level.definitions;
  Game& game = state.game;
  const CheckpointDef& checkpoint = definitions.checkpoints[game.checkpoint];
  const Index player = loaded_level.lookup->player;
  rewind_spawners(loaded_level, state);
  for (Index agent = 0; agent < definitions.actors.size(); ++agent) {
    const ActorDef& actor = definitions.actors[agent];
    if (agent == player)
      reset_actor(loaded_level, navigation, state, agent, checkpoint.position, checkpoint.yaw);
    if (agent != player && state.identities[agent].is_present())
      reset_actor(loaded_level, navigation, state, agent, actor.position, actor.yaw);
  }
  for (Index attribute = 0; attribute < definitions.rules.attributes.size(); ++attribute) {
    if (definitions.rules.attributes[attribute].is_vital == 0)
      state.vitals[player].attributes[attribute] = game.kept_attributes[attribute];
  }
  state.stimuli.clear();
  state.late_stimuli.clear();
  state.missiles.clear();
  state.speeches.clear();
  tell_mechanics(loaded_level, &Mechanic::restart, state);
  state.controls.pressed = {};
  state.controls.has_goal = 0;
  state.camera.is_settled = 0;
  state.camera.orbit.x = checkpoint.yaw;
  game.result = GameResult::playing;
  game.verdict = empty_text;
  game.result_changed = state.step;
  ++game.restarts;
  give_signal(loaded_level, state, checkpoint.id, SignalKind::start, player);
}

}  // namespace

void reach_checkpoint(const LoadedLevel& loaded_level, State& state, Index checkpoint) {
  const Index player = loaded_level.lookup->player;
  if (player == no_index || state.game.result != GameResult::playing ||
      std::exchange(state.game.checkpoint, checkpoint) == checkpoint)
    return;
  state.game.kept_attributes = state.vitals[player].attributes;
  give_signal(loaded_level, state, loaded_level.definitions.checkpoints[checkpoint].id, SignalKind::enter,
              player);
}

bool awaits_restart(const Definitions& definitions, const Game& game) {
  return game.result == GameResult::lost && game.checkpoint != no_index &&
         game.restarts < definitions.retries;
}

void watch_checkpoints(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, State& state) {
  const std::vector<CheckpointDef>& checkpoints = loaded_level.definitions.checkpoints;
  if (checkpoints.empty() || loaded_level.lookup->player == no_index) return;
  const auto beyond = [&](const CheckpointDef& each) {
    return glm::distance(each.position, state.bodies[loaded_level.lookup->player].position) - each.radius;
  };
  if (const auto nearest = std::ranges::min_element(checkpoints, {}, beyond); beyond(*nearest) <= 0)
    reach_checkpoint(loaded_level, state, static_cast<Index>(nearest - checkpoints.begin()));
  if (awaits_restart(loaded_level.definitions, state.game) &&
      state.step >= state.game.result_changed + fade_out_steps)
    restart(loaded_level, navigation, state);
}

}  // namespace skulk
