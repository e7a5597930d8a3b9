#include "core/base/text.h"
#include "runtime/pack/bounds_check.h"
#include "runtime/pack/validate.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/systems/navmesh/nav_mesh.h"
#include "runtime/world/initial_state.h"

namespace skulk {
namespace validation {
namespace {

/// Each table has a row for each row of the table that it follows, and each agent has an archetype.
void validate_shape(const Definitions& level, const State& state) {
  const Validator check{level, "a table"};
  const Scope scope{&level, const_cast<State*>(&state)};
  for_each_list(
      [&]<class List>(const List& list) {
        if constexpr (tables::is_a<List, PerRow>)
          check.require(list.size() == table_of<typename List::Row>.size(scope));
      },
      state);
  check.require(state.step <= max_steps && state.identities.size() >= level.actors.size());
  for (const Identity& identity : state.identities) {
    check.index(identity.archetype, level.archetypes);
    check.require(!level.archetypes[identity.archetype].id.empty());
  }
}

class StateValidator {
 public:
  StateValidator(const LoadedLevel& loaded_level, const State& state, std::span<const KnownGround> ground)
      : loaded_level_(loaded_level), level_(loaded_level.definitions), state_(state), ground_(ground) {}

  void validate() {
    validate_shape(level_, state_);
    validate_runs();
    validate_references();
    for (Index agent = 0; agent < state_.identities.size(); ++agent) {
      validate_identity(agent);
      validate_body(agent);
      validate_animator(agent);
      for_each_brain(level_, state_, agent,
                     [&](const BrainDef& brain, const BrainRun& run) { validate_brain(brain, run); });
    }
    validate_spawners();
    validate_happenings();
  }

 private:
  /// They lie side by side in the order of the agents, or one could forge another's memory.
  void validate_runs() const {
    const Validator check{level_, "a brain's memory"};
    const auto is_within = [&](const BrainRun& end) {
      return end.first_status <= state_.statuses.size() && end.first_byte <= state_.memory.size() &&
             end.first_key <= state_.keys.size();
    };
    BrainRun next;
    for (Index agent = 0; agent < state_.identities.size(); ++agent) {
      const Mind& mind = state_.minds[agent];
      check.require(std::tie(mind.first_status, mind.first_byte, mind.first_key) ==
                    std::tie(next.first_status, next.first_byte, next.first_key));
      next = end_of_brains(level_, state_, agent);
      check.require(is_within(next));
    }
    check.require(next.first_status == state_.statuses.size() && next.first_byte == state_.memory.size() &&
                  next.first_key == state_.keys.size() && state_.key_writes.size() == state_.keys.size());
  }

  void validate_references() const {
    BoundsCheck bounds({&level_, const_cast<State*>(&state_)});
    bounds.check_fields(state_, [](const void* /*field*/) { return false; });
    bounds.part = "brains";
    for (Index agent = 0; agent < state_.identities.size(); ++agent)
      visit_brains(bounds, loaded_level_, agent);
    bounds.part = "pools";
    for_each_list(
        [&]<class List>(const List& list) {
          if constexpr (tables::is_a<List, Pool>)
            bounds.require(bounds.owned_in(table_of<typename List::value_type>) == list.size());
        },
        state_);
  }

  void validate_identity(Index agent) const {
    const Validator check{level_, "an agent"};
    const Identity& identity = state_.identities[agent];
    const ArchetypeDef& archetype = level_.archetypes[identity.archetype];
    if (agent < level_.actors.size()) {
      const ActorDef& actor = level_.actors[agent];
      check.require(identity.actor == agent && identity.archetype == actor.archetype &&
                    identity.role == actor.role && identity.wave == no_index && identity.spawner == no_index);
    } else {
      check.require(identity.actor == no_index && identity.role == Role::agent &&
                    !archetype.id.starts_with('#'));
    }
    check.require(identity.alive <= 1 &&
                  (identity.animation_state != no_index) ==
                      (archetype.animation_binding.animation != no_index) &&
                  (identity.motor != no_index) == (archetype.traits.movement != no_index));
    const Index serial = state_.lifespans[agent].serial;
    check.require(serial < state_.agents_made && (agent == 0 || serial > state_.lifespans[agent - 1].serial));

    const Perception& perception = state_.perceptions[agent];
    check.optional(perception.chosen, perception.percepts);
    check.require(perception.target() == nullptr || perception.target()->agent != no_index);
    if (const Patrol& patrol = state_.patrols[agent]; patrol.route != no_index && patrol.point != 0)
      check.optional(patrol.point, level_.routes[patrol.route].points);
  }

  void validate_body(Index agent) const {
    const Validator check{level_, "a place on the navmesh"};
    const auto& [mesh, links] = ground_[level_.archetypes[state_.identities[agent].archetype].navmesh];
    const Body& body = state_.bodies[agent];
    const Corridor& corridor = state_.locomotions[agent].corridor;
    for (const Index link : {body.link, corridor.link}) check.require(link == no_index || link < links);
    check.require(corridor.count <= corridor.exits.size());
    if (mesh == nullptr) return;
    for (const PolyRef polygon : {body.polygon, corridor.start})
      check.require(polygon == 0 || mesh->has(polygon));
    if (!corridor.is_planned()) return;
    const NavMesh::Polygon* along = &(*mesh)[corridor.start];
    for (const std::uint8_t exit : std::span(corridor.exits).first(corridor.count)) {
      check.require(exit < along->portal_count);
      along = &mesh->polygons()[mesh->portals_of(*along)[exit].to];
    }
  }

  void validate_animator(Index agent) const {
    const Validator check{level_, "an animation"};
    if (state_.identities[agent].animation_state == no_index) return;
    const auto validate_time = [&](float phase, float clock, float rate) {
      check.require(phase >= 0 && phase <= 1 && clock >= 0 && rate >= 0);
    };
    const auto validate_mix = [&](const Mix& mix) {
      for (const Playback& each : {mix.now, mix.before}) validate_time(each.phase, each.clock, each.rate);
      check.require(mix.faded >= 0 && (mix.faded >= 1 || mix.fade.seconds > 0));
    };
    const CompactAnimationState& animation_state =
        state_.animation_states[state_.identities[agent].animation_state];
    validate_time(animation_state.phase, animation_state.clock, animation_state.coast.pace);
    if (animation_state.animator == no_index) return;

    const auto& [owner, animator] = state_.animators[animation_state.animator];
    check.require(owner == agent && animator.inertialization_count <= animator.inertializations.size());
    for (const LayerState& layer : animator.layers) {
      validate_mix(layer.mix);
      check.require(layer.action_rate >= 0 && (layer.is_starting == 0 || layer.action != no_index));
    }
    for (const FootLock& foot : animator.stepping.feet)
      check.require(foot.progress >= 0 && foot.progress <= 1);
    for (const Inertialization& inertialization : animator.inertializations) {
      validate_mix(inertialization.from);
      validate_time(inertialization.to.phase, inertialization.to.clock, inertialization.to.rate);
    }
  }

  void validate_brain(const BrainDef& brain, const BrainRun& run) const {
    const Validator check{level_, "a brain's memory"};
    const std::byte* const memory = state_.memory.data() + run.first_byte;
    for_each_region(brain, loaded_level_.node_types, [&](Index offset, auto regions) {
      for (const MemoryRegion& region : regions) {
        for (Index item = 0; item < region.count && region.type.info != nullptr;
             ++item, offset += region.type.bytes)
          check.require(region.type.has_sound_numbers(memory + offset));
      }
    });

    const ChartDef& chart = brain.chart;
    if (chart.states.empty()) return;
    check.require(std::launder(reinterpret_cast<const ChartMemory*>(memory + chart.memory))->pending_count <=
                  chart.most_pending);
    // A history is never active, and holds no other. Entering it would not end.
    for (Index index = 0; index < chart.states.size(); ++index) {
      const StateDef& history = chart.states[index];
      if (!history.is_history()) continue;
      check.require(state_.statuses[run.first_status + brain.first_state() + index] == Status::idle);
      for (Index held = history.parent; held < chart.states[history.parent].end; ++held)
        check.require(!chart.states[held].is_history() ||
                      memory[history.memory + held - history.parent] == std::byte{0});
    }
  }

  void validate_spawners() const {
    const Validator check{level_, "a spawner"};
    std::vector<Index> in_spawners(level_.spawners.size());
    std::vector<Index> in_waves(level_.waves.size());
    for (const Identity& identity : state_.identities) {
      if (identity.spawner != no_index) in_spawners[identity.spawner] += identity.alive;
      if (identity.wave != no_index) in_waves[identity.wave] += identity.alive;
    }
    check.require(std::ranges::equal(in_spawners, state_.spawners, {}, {}, &SpawnerState::living) &&
                  std::ranges::equal(in_waves, state_.waves, {}, {}, &WaveState::living));
    check.require(std::ranges::equal(level_.spawners, state_.spawners, std::greater_equal(),
                                     &SpawnerDef::wave_count, &SpawnerState::waves_begun));
  }

  void validate_event(const Event& event) const {
    const Validator check{level_, "an event"};
    switch (event.kind) {
      case EventKind::reach:
      case EventKind::unreachable:
      case EventKind::action:
        check.index(event.detail, level_.routes[event.subject].points);
        return check.require(event.kind != EventKind::action ||
                             level_.routes[event.subject].points[event.detail].action != no_index);
      case EventKind::fault: return check.index(event.detail, enum_names<Fault>);
      case EventKind::notify:
        return check.index(
            event.detail,
            animation_of(level_, state_.identities[event.agent])->motions[event.subject].notifies);
      case EventKind::alertness: return check.index(event.subject, enum_names<Alertness>);
      case EventKind::overflow: return check.index(event.subject, enum_names<Capacity>);
      case EventKind::signal: return check.index(event.detail, enum_names<SignalKind>);
      case EventKind::link_start:
      case EventKind::link_end: return check.index(event.detail, link_kind_names);
      case EventKind::result: return check.index(event.detail, enum_names<GameResult>);
      default: break;
    }
  }

  void validate_happenings() const {
    for (const auto* events : {&state_.events, &state_.early_events}) {
      for (const Event& event : *events) validate_event(event);
    }
    const Validator check{level_, "a stimulus, a claim or a mover"};
    check.require(std::ranges::all_of(state_.stimuli, &Stimulus::is_whole) &&
                  std::ranges::all_of(state_.missiles, &Stimulus::is_whole, &Missile::noise) &&
                  std::ranges::all_of(state_.late_stimuli, &Stimulus::is_whole, &LateStimulus::stimulus));
    check.require(std::ranges::is_sorted(state_.claims, {}, &Claim::agent) &&
                  std::ranges::is_sorted(state_.puppets, {}, &Puppet::agent));
    check.require(state_.obstacles.is_sound());
    for (const Mechanic* mechanic : loaded_level_.mechanics)
      check.require(mechanic->is_sound == nullptr || mechanic->is_sound(state_));
    check.require(std::ranges::equal(level_.tracks, state_.tracks, std::greater_equal(), &TrackDef::duration,
                                     &TrackState::time));
    check.require(state_.game.checkpoint == no_index || loaded_level_.lookup->player != no_index);
  }

  const LoadedLevel& loaded_level_;
  const Definitions& level_;
  const State& state_;
  std::span<const KnownGround> ground_;
};

void fill_missing_tables(const Definitions& level, State& state) {
  // Version 1 freed no rows, so it counted agents by those.
  if (state.lifespans.empty()) {
    for (const Identity& identity : state.identities) {
      state.lifespans.push_back({state.agents_made++});
      state.agents_made_by_hand += identity.actor == no_index && identity.spawner == no_index ? 1 : 0;
    }
  }
  State initial = state_of_level(level, 0);
  for_each_agent_table(initial, [&](auto& table) { table.resize(state.identities.size()); });
  for_each_list(
      []<class List>(List& list, List& fresh) {
        if constexpr (tables::is_a<List, PerRow>) {
          if (list.empty()) list = std::move(fresh);
        }
      },
      state, initial);
}

template <class Work>
Result<> flaw_in(const Work& work) {
  try {
    return work();
  } catch (const Flaw& flaw) {
    return failure("it has {} that is not sound", flaw.part);
  }
}

}  // namespace
}  // namespace validation

std::vector<KnownGround> KnownGround::of(const LoadedLevel& loaded_level) {
  std::vector<KnownGround> ground;
  for (const auto& mesh : loaded_level.navmeshes) ground.push_back({mesh.get(), mesh->links().size()});
  return ground;
}

Result<> validate(const State& state, const LoadedLevel& loaded_level, std::span<const KnownGround> ground) {
  return validation::flaw_in([&] {
    validation::StateValidator(loaded_level, state, ground).validate();
    return Result<>();
  });
}

Result<> upgrade_and_validate(State& state, const LoadedLevel& loaded_level, const MemoryUpgrade& upgrade,
                              std::span<const KnownGround> ground) {
  return validation::flaw_in([&] {
    validation::fill_missing_tables(loaded_level.definitions, state);
    validation::validate_shape(loaded_level.definitions, state);
    return upgrade.apply(loaded_level.definitions, state).and_then([&] {
      return validate(state, loaded_level, ground);
    });
  });
}

}  // namespace skulk
