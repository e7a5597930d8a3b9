#include "runtime/staging/checkpoints.h"

#include "runtime/gameplay/signals.h"
#include "runtime/world/population.h"

namespace skulk {

namespace {

/// The spawners that are not done start over, without the agents that they have made.
void rewind_spawners(const Stage& stage, State& state) {
  for (Index agent = 0; agent < state.identities.size(); ++agent) {
    if (state.identities[agent].spawner != no_index) remove_agent(stage, state, agent);
  }
  for (Index index = 0; index < state.spawners.size(); ++index) {
    const SpawnerDef& def = stage.definitions.spawners[index];
    SpawnerState& spawner = state.spawners[index];
    if (spawner.rounds_done == def.rounds) continue;
    std::fill_n(state.waves.begin() + def.first_wave, def.wave_count, WaveState());
    spawner.waves_begun = 0;
    spawner.last_began = state.step;
    if (def.trigger != no_index) spawner.started = 0;
  }
}

void restart(const Stage& stage, std::span<const NavQuery> navigation, State& state) {
  const Definitions& definitions = stage.definitions;
  Game& game = state.game;
  const CheckpointDef& checkpoint = definitions.checkpoints[game.checkpoint];
  const Index player = stage.survey->player;
  rewind_spawners(stage, state);
  for (Index agent = 0; agent < definitions.actors.size(); ++agent) {
    const ActorDef& actor = definitions.actors[agent];
    if (agent == player) reset_actor(stage, navigation, state, agent, checkpoint.position, checkpoint.yaw);
    if (agent != player && state.identities[agent].is_present())
      reset_actor(stage, navigation, state, agent, actor.position, actor.yaw);
  }
  for (Index attribute = 0; attribute < definitions.rules.attributes.size(); ++attribute) {
    if (definitions.rules.attributes[attribute].is_vital == 0)
      state.vitals[player].attributes[attribute] = game.kept_attributes[attribute];
  }
  state.stimuli.clear();
  state.missiles.clear();
  state.speeches.clear();
  state.patches.clear();
  state.controls.pressed = {};
  state.controls.has_goal = 0;
  state.camera.is_settled = 0;
  state.camera.orbit.x = checkpoint.yaw;
  game.result = GameResult::playing;
  game.verdict = empty_text;
  game.result_changed = state.step;
  ++game.restarts;
  give_signal(stage, state, checkpoint.id, SignalKind::start, player);
}

}  // namespace

void reach_checkpoint(const Stage& stage, State& state, Index checkpoint) {
  const Index player = stage.survey->player;
  if (player == no_index || state.game.result != GameResult::playing ||
      std::exchange(state.game.checkpoint, checkpoint) == checkpoint)
    return;
  state.game.kept_attributes = state.vitals[player].attributes;
  give_signal(stage, state, stage.definitions.checkpoints[checkpoint].id, SignalKind::enter, player);
}

bool awaits_restart(const Definitions& definitions, const Game& game) {
  return game.result == GameResult::lost && game.checkpoint != no_index &&
         game.restarts < definitions.retries;
}

void watch_checkpoints(const Stage& stage, std::span<const NavQuery> navigation, State& state) {
  const std::vector<CheckpointDef>& checkpoints = stage.definitions.checkpoints;
  if (checkpoints.empty() || stage.survey->player == no_index) return;
  const auto beyond = [&](const CheckpointDef& each) {
    return glm::distance(each.position, state.bodies[stage.survey->player].position) - each.radius;
  };
  if (const auto nearest = std::ranges::min_element(checkpoints, {}, beyond); beyond(*nearest) <= 0)
    reach_checkpoint(stage, state, static_cast<Index>(nearest - checkpoints.begin()));
  if (awaits_restart(stage.definitions, state.game) &&
      state.step >= state.game.result_changed + fade_out_steps)
    restart(stage, navigation, state);
}

}  // namespace skulk
