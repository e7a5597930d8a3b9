#pragma once

#include <new>
#include <span>

#include "runtime/systems/context/worker.h"

namespace skulk {

/// One agent's view of the world during a phase. It may read the previous step's state and write its own
/// rows; any other change is a request.
class AgentContext {
 public:
  AgentContext(const LoadedLevel& loaded_level, State& state, Index agent, Worker& worker)
      : AgentContext(loaded_level, state, agent, worker, nullptr) {}

  /// A context for the same agent whose brain is its director (its animation chart). The agent must have one.
  [[nodiscard]] AgentContext as_director() const { return {loaded_level, state_, self, worker, &brain}; }

  [[nodiscard]] const Body& body() const { return bodies[self]; }
  [[nodiscard]] const Identity& identity() const { return identities[self]; }
  [[nodiscard]] NavRules rules() const {
    const Index leash = identity().duty.leash;
    return {archetype.costs, leash == no_index ? Tether() : state_.leashes[leash],
            worker.spatial_index.traffic_for(archetype)};
  }

  /// Do not read another agent's mind, locomotion, gait or brain: other threads may be changing them.
  [[nodiscard]] const State& world() const { return state_; }
  [[nodiscard]] const Definitions& definitions() const { return loaded_level.definitions; }
  [[nodiscard]] const ArchetypeDef& archetype_of(Index agent) const {
    return definitions().archetypes[identities[agent].archetype];
  }

  // The agent's own rows. The sense phase writes its perception, the think phase its gait, and the move phase
  // the rest.
  [[nodiscard]] Perception& perception() const { return state_.perceptions[self]; }
  [[nodiscard]] Gait& gait() const { return state_.gaits[self]; }
  [[nodiscard]] Visibility& visibility() const { return state_.visibilities[self]; }
  [[nodiscard]] Vitals& vitals() const { return state_.vitals[self]; }

  [[nodiscard]] std::span<Heard> heard() const { return heard_by(state_, self); }
  [[nodiscard]] std::span<ActiveEffect> effects() const { return effects_on(state_, self); }

  [[nodiscard]] bool is_think_step() const { return identity().thinks_at(now); }

  [[nodiscard]] bool is_controlled() const {
    return identity().role == Role::player && state_.controls.is_taken != 0;
  }

  /// Whether this step's budget lets it start a search, which may be `expected` to be a large one. If not, it
  /// thinks again as soon as there is room.
  [[nodiscard]] bool may_search(Operations expected = 0) const {
    // What it has spent in this turn does not count, or a costly condition would keep it waiting for ever.
    if (((worker.lane.had_budget || worker.has_budget()) && worker.lane.has_turn(expected, now)) ||
        identity().role != Role::agent)
      return true;
    worker.lane.has_kept_waiting = true;
    return false;
  }
  /// For work besides that of `navigation`, which counts its own.
  void spend(Operations operations) const { worker.other_operations += operations; }

  void request(const Request::What& what) const { worker.requests.push_back({self, what}); }
  /// Queues `change` to be called with the State in the commit phase. It must capture by value.
  void at_commit(const auto& change) const { request(MechanicRequest(change)); }
  /// Null, like `animator` and `animation`, if the agent is not animated.
  [[nodiscard]] CompactAnimationState* animation_state() const {
    return identity().animation_state == no_index ? nullptr
                                                  : &state_.animation_states[identity().animation_state];
  }
  /// Null if the agent is not animated, or has not borrowed a full Animator.
  [[nodiscard]] Animator* animator_in_use() const {
    if (animation_state() != nullptr && animation_state()->animator != no_index)
      return &state_.animators[animation_state()->animator].animator;
    return worker.spare_animator.agent == self ? &worker.spare_animator.animator : nullptr;
  }
  /// The agent's Animator, expanded from its compact state if need be. Changes are kept by settle_animator.
  [[nodiscard]] Animator* animator() const {
    if (animation_state() != nullptr && animator_in_use() == nullptr)
      worker.spare_animator = {self, animation_state()->unfolded(*animation())};
    return animator_in_use();
  }
  [[nodiscard]] const AnimationDef* animation() const {
    return animation_of(loaded_level.definitions, identity());
  }
  /// Null, like `movement`, if the agent walks on the navmesh.
  [[nodiscard]] Motor* motor() const {
    return identity().motor == no_index ? nullptr : &state_.motors[identity().motor];
  }
  [[nodiscard]] const MovementDef* movement() const {
    return identity().motor == no_index ? nullptr : &definitions().rules.movements[archetype.traits.movement];
  }
  [[nodiscard]] Vec3 attachment(Index index) const { return origin_of(state_.attachments[index]); }
  [[nodiscard]] Vec3 eyes_of(Index agent) const { return skulk::eyes_of(definitions(), state_, agent); }
  [[nodiscard]] bool faulted() const { return mind.fault != Fault::none; }

  void emit(EventKind kind, Index subject = no_index, Index detail = no_index) const {
    worker.events.push_back({kind, self, subject, detail});
  }
  /// Reports a part's status if tracing is on, and records the first part that ends with a fault.
  void report(Index part, Status status, bool began = false) const {
    if (worker.tracing) [[unlikely]]
      worker.reports.push_back({self, first_part + part, status, began});
    blame(part);
  }
  /// Whether to report the agent's every value, write and event (see World::witness). False for a director.
  [[nodiscard]] bool is_witnessed() const { return worker.witnessed == self && first_part == 0; }
  void blame(Index part) const {
    if (faulted() && mind.fault_part == no_index) [[unlikely]]
      mind.fault_part = first_part + part;
  }
  /// `Memory` is a struct of plain data that starts at this offset of the agent's memory.
  template <class Memory>
  [[nodiscard]] Memory& memory_at(Index offset) const {
    return *std::launder(reinterpret_cast<Memory*>(memory + offset));
  }
  /// Records a fault unless there already is one. Returns an unset value, so that evaluation can finish.
  Value fail(Fault fault) const {
    if (!faulted()) mind.fault = fault;
    return {};
  }

  const LoadedLevel& loaded_level;
  const Index self;
  const Step now;
  const std::span<const Body> bodies;
  const std::span<const Identity> identities;
  const ArchetypeDef& archetype;

  const BrainDef& brain;
  const Index first_part;  ///< A director's parts are numbered after the brain's.
  Mind& mind;
  Locomotion& locomotion;
  Patrol& patrol;
  Status* const statuses;
  std::byte* const memory;
  Value* const keys;
  std::uint32_t* const key_writes;
  const std::span<const ForcedResult> forced;
  Worker& worker;
  NavQuery& navigation;

 private:
  /// If `ahead` is not null, this is the context of the agent's animation chart (the director). `ahead` is
  /// then the agent's main brain, whose rows come first in the state.
  AgentContext(const LoadedLevel& loaded_level, State& state, Index agent, Worker& worker,
               const BrainDef* ahead)
      : loaded_level(loaded_level),
        self(agent),
        now(state.step),
        bodies(state.bodies),
        identities(state.identities),
        archetype(loaded_level.definitions.archetypes[state.identities[agent].archetype]),
        brain(loaded_level.definitions.brains[ahead != nullptr ? archetype.animation_binding.director.index
                                                               : archetype.brain.index]),
        first_part(ahead != nullptr ? ahead->parts() : 0),
        mind(state.minds[agent]),
        locomotion(state.locomotions[agent]),
        patrol(state.patrols[agent]),
        statuses(state.statuses.data() + mind.first_status + first_part),
        memory(state.memory.data() + mind.first_byte + (ahead != nullptr ? ahead->memory_bytes : 0)),
        keys(state.keys.data() + mind.first_key + (ahead != nullptr ? ahead->keys.size() : 0)),
        key_writes(state.key_writes.data() + (keys - state.keys.data())),
        forced(ahead != nullptr ? std::span<const ForcedResult>() : state.forced),
        worker(worker),
        navigation(worker.navigation[archetype.navmesh]),
        state_(state) {}

  State& state_;
};

}  // namespace skulk
