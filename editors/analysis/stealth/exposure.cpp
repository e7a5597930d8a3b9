#include "editors/analysis/stealth/exposure.h"

namespace skulk {

ExposureMap ExposureMap::of(const PlayableLevel& level, bool is_crouched, ParallelFor& threads,
                            Progress& progress) {
  constexpr float cell = 0.5F;
  constexpr std::size_t frames_per_task = 16;
  const Intruder intruder = Intruder::of(level, is_crouched);
  const Index player = level.loaded_level->lookup->player;
  ExposureMap map{
      Watch::of_a_cycle(level, 1, progress),
      GroundSpots::of(
          NavQuery(level.loaded_level->navmeshes[intruder.archetype.navmesh]), {intruder.archetype.costs},
          player == no_index ? std::nullopt : std::optional(level.definitions().actors[player].position),
          cell)};
  progress.total = map.watch.frames.size();
  map.seen.resize(map.watch.frames.size());
  std::vector<std::optional<Lookout>> lookouts(threads.workers());
  threads.run(map.seen.size(), frames_per_task, [&](std::size_t begin, std::size_t end, std::size_t worker) {
    if (!lookouts[worker])
      lookouts[worker].emplace(*level.loaded_level, map.watch, intruder, map.ground.spots);
    for (std::size_t frame = begin; frame < end && !progress.cancelled; ++frame, ++progress.done)
      map.seen[frame] = lookouts[worker]->seen(map.watch.frames[frame]);
  });
  if (progress.cancelled) return {};
  for (std::size_t spot = 0; spot < map.ground.spots.size(); ++spot) {
    const auto frames =
        std::ranges::count_if(map.seen, [&](const std::vector<bool>& each) { return each[spot]; });
    map.shares.push_back(static_cast<float>(frames) / static_cast<float>(map.seen.size()));
  }
  return map;
}

double ExposureMap::blind_share() const {
  return static_cast<double>(std::ranges::count(shares, 0.0F)) /
         static_cast<double>(std::max<std::size_t>(shares.size(), 1));
}

}  // namespace skulk
