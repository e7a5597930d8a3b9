#include "editors/analysis/stealth/sneak_trial.h"

#include "runtime/world/world.h"

namespace skulk {

namespace {

/// The first agent that is aware of the player or has heard it, or no_index.
Index who_notices(const State& state, Index player) {
  for (const Event& event : state.events) {
    if (event.kind == EventKind::hear && event.detail == player &&
        state.identities[event.agent].role == Role::agent)
      return event.agent;
  }
  const auto aware = std::ranges::find_if(state.perceptions, [&](const Perception& each) {
    return std::ranges::count(each.percepts, player, &Percept::agent) > 0;
  });
  return aware == state.perceptions.end() ? no_index : static_cast<Index>(aware - state.perceptions.begin());
}

/// A walk finds its own path, which may take a link that the player's keys could not.
bool is_beyond_the_controls(const World& world, Index player) {
  const Index link = world.state().bodies[player].link;
  if (link == no_index) return false;
  const ArchetypeDef& archetype = world.definitions().archetypes[world.state().identities[player].archetype];
  Traffic traffic = world.spatial_index().traffic_for(archetype);
  traffic.is_sneaking = true;
  return world.navigation(archetype.navmesh).mesh().cost_of_link(link, archetype.costs, traffic) == infinity;
}

}  // namespace

SneakTrial SneakTrial::of(const PlayableLevel& level, std::uint64_t seed,
                          std::span<const WorldCommand> inputs, Vec3 goal, Step deadline) {
  World world(level.loaded_level, seed);
  const State& state = world.state();
  const Index player = level.loaded_level->lookup->player;
  ParallelFor alone;
  SneakTrial trial;
  while (!trial.has_arrived && !trial.noticer && state.step < deadline &&
         state.identities[player].alive != 0 && !is_beyond_the_controls(world, player)) {
    for (; !inputs.empty() && inputs.front().step == state.step; inputs = inputs.subspan(1))
      world.apply(inputs.front());
    if (state.step == 0) trial.positions.push_back(state.bodies[player].position);
    world.step(alone);
    const Vec3 position = trial.positions.emplace_back(state.bodies[player].position);
    if (const Index guard = who_notices(state, player); guard != no_index)
      trial.noticer = {name_of(level.definitions(), state.identities[guard]),
                       level.sources.source_of(state.identities[guard]), position};
    trial.has_arrived = !trial.noticer && ground_distance(position, goal) < sneak_arrival.x &&
                        std::abs(position.y - goal.y) < sneak_arrival.y;
  }
  return trial;
}

std::vector<SneakWay::Wait> SneakTrial::waits() const {
  constexpr Step shortest = steps_per_second / 2;
  constexpr float still = 0.05F;
  std::vector<SneakWay::Wait> all;
  for (Step from = 0, until = 0; from < positions.size(); from = until + 1) {
    for (until = from;
         until + 1 < positions.size() && glm::distance(positions[until + 1], positions[from]) < still;)
      ++until;
    if (until - from >= shortest) all.push_back({positions[until], from, until});
  }
  return all;
}

}  // namespace skulk
