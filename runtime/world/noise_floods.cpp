#include "runtime/world/noise_floods.h"

namespace skulk {
namespace {

/// All of the earshots are of one noise.
void flood_noise(const LoadedLevel& loaded_level, const State& state, const Worker& worker, FlowField& field,
                 std::span<Earshot> earshots) {
  /// The flood measures from the middles of edges, which may lie this much further off than a listener.
  constexpr float long_edge = 15;
  const Definitions& definitions = loaded_level.definitions;
  const Stimulus& noise = state.stimuli[earshots.front().stimulus];
  const auto archetype_of = [&](const Earshot& earshot) -> const ArchetypeDef& {
    return definitions.archetypes[state.identities[earshot.agent].archetype];
  };
  for (Index navmesh = 0; navmesh < worker.navigation.size(); ++navmesh) {
    const auto is_on_it = [&](const Earshot& earshot) {
      return archetype_of(earshot).navmesh == navmesh && state.bodies[earshot.agent].polygon != 0;
    };
    const NavQuery& navigation = worker.navigation[navmesh];
    const auto source =
        std::ranges::any_of(earshots, is_on_it) ? navigation.locate(noise.position) : std::nullopt;
    if (!source) continue;
    field.flood(navigation.mesh(), *source, {.traffic = worker.spatial_index.traffic_for_sound(navmesh)},
                noise.range * worker.spatial_index.keenest_hearing() + long_edge);
    for (Earshot& earshot : earshots) {
      if (!is_on_it(earshot)) continue;
      const Body& body = state.bodies[earshot.agent];
      earshot.is_flooded = true;
      earshot.arrives = field.cost_from({body.polygon, body.position}) +
                            ground_distance(noise.position, source->position) <=
                        noise.range * definitions.senses[archetype_of(earshot).traits.senses].hearing;
    }
  }
}

}  // namespace

void flood_noises(const LoadedLevel& loaded_level, const State& state, const Worker& worker, FlowField& field,
                  std::span<Earshot> earshots) {
  /// Most of a smaller audience hears it straight, with no search at all.
  constexpr std::ptrdiff_t smallest_audience = 24;
  for (auto first = earshots.begin(); first != earshots.end();) {
    const auto end = std::find_if(
        first, earshots.end(), [&](const Earshot& earshot) { return earshot.stimulus != first->stimulus; });
    const Propagation propagation = state.stimuli[first->stimulus].propagation;
    if (end - first >= smallest_audience && propagation != Propagation::direct &&
        propagation != Propagation::radius)
      flood_noise(loaded_level, state, worker, field, {first, end});
    first = end;
  }
}

}  // namespace skulk
