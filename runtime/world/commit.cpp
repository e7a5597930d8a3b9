#include "runtime/world/commit.h"

#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/gameplay/claims.h"
#include "runtime/systems/gameplay/death.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/gameplay/signals.h"
#include "runtime/systems/gameplay/vitals.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/systems/movement/impulses.h"
#include "runtime/systems/movement/lifts.h"
#include "runtime/systems/movement/link_crossing.h"
#include "runtime/systems/senses/hearing.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

void Commit::carry_out(const Request& request) {
  std::visit([&](const auto& what) { take(request.agent, what); }, request.what);
}

void Commit::take(Index /*agent*/, const Stimulus& stimulus) {
  state_.stimuli.push_back(stimulus);
}

void Commit::take(Index /*agent*/, const Delivery& delivery) {
  state_.deliveries.push_back(delivery);
}

void Commit::take(Index agent, const Claim& claim) {
  if (state_.identities[agent].alive != 0) ask_for(state_, claim);
}

void Commit::take(Index /*agent*/, const SharedKey& key) {
  const auto place_of = [](const SharedKey& each) { return std::pair(each.squad, each.name); };
  const auto place = std::ranges::lower_bound(state_.shared_keys, place_of(key), {}, place_of);
  if (place != state_.shared_keys.end() && place_of(*place) == place_of(key)) {
    *place = key;
  } else {
    state_.shared_keys.insert(place, key);
  }
}

void Commit::take(Index /*agent*/, const Speech& speech) {
  begin_speech(state_, speech);
}

void Commit::take(Index /*agent*/, const Missile& missile) {
  state_.missiles.push_back(missile);
}

void Commit::take(Index agent, const ask::Change& change) {
  change_attribute(loaded_level_, state_, change.target, change.attribute, change.amount, agent);
}

void Commit::take(Index agent, const ask::Affect& affect) {
  apply_effect(loaded_level_, state_, affect.target, affect.effect, affect.at_least, agent);
}

void Commit::take(Index agent, const ask::Release& release) {
  release_claims(state_, agent, release.node);
}

void Commit::take(Index agent, const ask::Use& use) {
  use_prop(loaded_level_, state_, use.prop, agent, use.switches);
}

void Commit::take(Index agent, const ask::Cross& cross) {
  if (!state_.identities[agent].is_present()) return;
  const Event event =
      link_event(loaded_level_, state_, cross.has_ended ? EventKind::link_end : EventKind::link_start, agent,
                 cross.link);
  state_.events.push_back(event);
  const Index prop =
      loaded_level_.lookup
          ->links[definitions_.archetypes[state_.identities[agent].archetype].navmesh][cross.link]
          .prop;
  if (prop != no_index && !cross.has_ended) use_prop(loaded_level_, state_, prop, agent, false);

  const AnimationDef* animation = animation_of(definitions_, state_.identities[agent]);
  const std::string_view clip =
      prop != no_index ? definitions_.props[prop].use.clip : link_kind_names.at(event.detail);
  const Index motion = animation != nullptr ? index_by_id(animation->motions, clip) : no_index;
  if (motion == no_index) return;
  Animator& animator = lend_animator(definitions_, state_, agent);
  const Index layer = animation->motions[motion].layer;
  if (!cross.has_ended) {
    animator.start_action(*animation, motion);
  } else if (animation->motions[motion].loops != 0 && animator.layers[layer].action == motion) {
    animator.stop_action(layer, animator.layers[layer].ticket);
  }
}

void Commit::take(Index agent, const ask::Board& board) {
  if (board_lift(loaded_level_, state_, agent, board)) take(agent, ask::Cross{board.link});
}

void Commit::take(Index agent, const ask::PushOpen& push) {
  push_door_open(loaded_level_, state_, push.door, agent);
}

void Commit::take(Index agent, const ask::Notice& notice) {
  tell_of_thing_amiss(loaded_level_, state_, notice.prop, agent);
}

void Commit::take(Index agent, const ask::Teleport& teleport) {
  const Identity& identity = state_.identities[agent];
  const ArchetypeDef& archetype = definitions_.archetypes[identity.archetype];
  const auto ground =
      identity.motor != no_index
          ? footing_for_swept(loaded_level_, navigation_, state_, identity.archetype, teleport.position)
          : navigation_[archetype.navmesh].locate(teleport.position, {archetype.costs});
  if (!ground || !identity.is_present() ||
      (identity.duty.leash != no_index && !state_.leashes[identity.duty.leash].reaches(ground->position)))
    return;
  if (const Index link = state_.bodies[agent].link; link != no_index) take(agent, ask::Cross{link, true});
  state_.bodies[agent] = {.position = ground->position,
                          .yaw = teleport.yaw,
                          .polygon = ground->polygon,
                          .is_crouched = state_.bodies[agent].is_crouched};
  state_.locomotions[agent].corridor = {};
  state_.locomotions[agent].spot = ground->position;
  show_in_place(loaded_level_, state_, agent);
  if (identity.motor != no_index) state_.motors[identity.motor] = {};
  if (agent == loaded_level_.lookup->player) state_.camera.is_settled = 0;
  if (identity.animation_state != no_index)
    state_.animation_states[identity.animation_state].last_position = ground->position;
}

void Commit::take(Index agent, const ask::Forget& forget) {
  for (Heard& heard : heard_by(state_, agent)) {
    if (heard.name != no_index &&
        is_kind_of(definitions_.texts[heard.name].text, definitions_.texts[forget.kind].text))
      heard = {};
  }
}

void Commit::take(Index /*agent*/, const ask::TakePress& press) {
  state_.controls.pressed[press.input] = 0;
}

void Commit::take(Index agent, const ask::Show& show) {
  using enum ask::Show::What;
  Game& game = state_.game;
  if (show.what == goal) game.goal = show.text;
  if (show.what == notice)
    std::tie(game.notice, game.notice_ends) = std::pair(show.text, state_.step + 4 * steps_per_second);
  if (show.what == win || show.what == lose)
    end_game(state_, agent, show.what == win ? GameResult::won : GameResult::lost, show.text);
}

void Commit::take(Index /*agent*/, const ask::Shove& shove) {
  Motor& motor = state_.motors[state_.identities[shove.target].motor];
  launch(loaded_level_.abilities, motor, shove.velocity);
  motor.speed = 0;
}

void Commit::take(Index /*agent*/, const MechanicRequest& change) {
  change(state_);
}

void Commit::take(Index agent, const Obstacle& obstacle) {
  if (!state_.obstacles.put(obstacle, state_.step))
    state_.events.push_back({EventKind::overflow, agent, static_cast<Index>(Capacity::obstacles)});
}

void Commit::take(Index /*agent*/, const ask::RemoveObstacle& removal) {
  state_.obstacles.remove(removal.id, state_.step);
}

void Commit::take(Index /*agent*/, const Shake& shake) {
  state_.camera.shake = shake;
}

void Commit::pass_time() {
  for (const Missile& missile : state_.missiles) {
    if (missile.lands <= state_.step) state_.stimuli.push_back(missile.noise);
  }
  std::erase_if(state_.missiles, [&](const Missile& missile) { return missile.lands <= state_.step; });
  std::erase_if(state_.speeches, [&](const Speech& speech) {
    return speech.until <= state_.step || state_.identities[speech.agent].alive == 0;
  });
  std::erase_if(state_.puppets, [](const Puppet& puppet) { return puppet.is_let_go != 0; });
  tend_lifts(loaded_level_, state_);
  tell_mechanics(loaded_level_, &Mechanic::pass_time, state_);
  for (std::size_t row = state_.animators.size(); row-- > 0;) {
    auto& [agent, animator] = state_.animators[row];
    const Identity& identity = state_.identities[agent];
    if (state_.step < identity.lies_until) {
      animator.advance(*animation_of(definitions_, identity), step_seconds, nullptr);
    } else if (identity.alive == 0) {
      take_back_animator(state_, agent);
    }
  }
}

void Commit::bury(std::vector<Index>& suspects) {
  for (const Event& event : state_.events) {
    if (event.kind == EventKind::hurt) suspects.push_back(event.agent);
  }
  std::ranges::sort(suspects);
  for (const Index agent : suspects) {
    const Identity& identity = state_.identities[agent];
    const bool has_won = identity.role == Role::player && state_.game.result == GameResult::won;
    if (identity.is_present() && !has_won && has_perished(loaded_level_, state_, agent, state_.bodies[agent]))
      kill(loaded_level_, state_, agent);
  }
  suspects.clear();
}

Index agent_named(const Definitions& definitions, const State& state, std::string_view name) {
  const bool is_spawned = name.find('#') != std::string_view::npos;
  if (!is_spawned) return index_by_id(definitions.actors, name);
  const std::uint64_t key = hash_bytes(name);
  for (Index agent = size_of(definitions.actors); agent < state.identities.size(); ++agent) {
    if (state.identities[agent].key == key && name_of(definitions, state.identities[agent]) == name)
      return agent;
  }
  return no_index;
}

}  // namespace skulk
