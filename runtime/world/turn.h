#pragma once

#include <span>

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"
#include "runtime/world/trace_sink.h"

namespace skulk {

/// One thread's scratch space. Nothing in it outlasts a step.
struct Worker {
  explicit Worker(const Stage& stage) : navigation(stage.navmeshes.begin(), stage.navmeshes.end()) {}

  std::vector<NavQuery> navigation;  ///< One for each navmesh.
  std::vector<Event> events;
  std::vector<NodeReport> reports;
  bool tracing = false;
};

/// One agent's share of a phase: the previous step to read, its own rows to write, and a way to make
/// requests.
class Turn {
 public:
  Turn(const Stage& stage, State& state, Index agent, Worker& worker)
      : stage(stage),
        self(agent),
        now(state.step),
        bodies(state.bodies),
        identities(state.identities),
        archetype(stage.definitions.archetypes[state.identities[agent].archetype]),
        mind(state.minds[agent]),
        mover(state.movers[agent]),
        patrol(state.patrols[agent]),
        statuses(state.statuses.data() + mind.first_status),
        memory(state.memory.data() + mind.first_byte),
        keys(state.keys.data() + mind.first_key),
        worker(worker),
        navigation(worker.navigation[archetype.navmesh]) {}

  [[nodiscard]] const Body& body() const { return bodies[self]; }
  [[nodiscard]] const Identity& identity() const { return identities[self]; }
  [[nodiscard]] NavRules rules() const {
    const Index leash = identity().duty.leash;
    return {archetype.costs, leash == no_index ? Tether() : stage.definitions.leashes[leash]};
  }
  [[nodiscard]] bool faulted() const { return mind.fault != Fault::none; }

  void emit(EventKind kind, Index subject = no_index, Index detail = no_index) const {
    worker.events.push_back({kind, self, subject, detail});
  }
  /// Keeps the first fault, and gives a value with which evaluation can run to its end.
  Value fail(Fault fault) const {
    if (!faulted()) mind.fault = fault;
    return {};
  }

  const Stage& stage;
  const Index self;
  const Step now;
  const std::span<const Body> bodies;
  const std::span<const Identity> identities;
  const ArchetypeDef& archetype;

  Mind& mind;
  Mover& mover;
  Patrol& patrol;
  Status* const statuses;
  std::byte* const memory;
  Value* const keys;
  Worker& worker;
  NavQuery& navigation;
};

}  // namespace skulk
