#include "editors/analysis/stealth/sneak_search.h"

namespace skulk {

SneakSearch::SneakSearch(const LoadedLevel& loaded_level, const Watch& watch, const Intruder& intruder,
                         const SneakGraph& graph, Progress& progress)
    : watch_(watch),
      intruder_(intruder),
      graph_(graph),
      progress_(progress),
      lookout_(loaded_level, watch, intruder, graph.spots),
      ticks_(watch.frames.empty() ? 0 : (watch.frames.size() - 1) / graph.frames_per_tick) {
  for (Index spot = 0; spot < graph.spots.size(); ++spot) {
    for (const SneakGraph::Move& move : graph.moves[spot])
      longest_move_ =
          std::max(longest_move_, glm::distance(graph.spots[spot].position, graph.spots[move.to].position));
  }
}

float SneakSearch::bumping_distance(Index guard) const {
  constexpr float elbow_room = 0.3F;
  return watch_.guards[guard].radius + intruder_.archetype.radius + elbow_room;
}

bool SneakSearch::bumps(const std::pair<Index, Posture>& guard, Index spot) const {
  return glm::distance(guard.second.feet, graph_.spots[spot].position) < bumping_distance(guard.first);
}

void SneakSearch::forbid(Vec3 place, Step step) {
  Ban& ban = bans_.emplace_back(Ban{{}, step});
  for (Index spot = step == never ? SneakGraph::goal + 1 : 0; spot < graph_.spots.size(); ++spot) {
    if (glm::distance(graph_.spots[spot].position, place) <= (step == never ? 1 : 1.6F) * graph_.cell)
      ban.spots.push_back(spot);
  }
}

const SneakSearch::Dangers& SneakSearch::dangers_in(std::size_t tick) {
  constexpr Step ban_margin = 2 * Watch::frame_steps;
  const std::size_t count = graph_.spots.size();
  const std::size_t first = tick * graph_.frames_per_tick;
  const std::size_t last = first + graph_.frames_per_tick;
  while (frames_.size() <= last) {
    Watch::Frame frame = watch_.frames[frames_.size()];
    // Guards cannot matter where the intruder cannot yet be.
    const std::size_t moves = frames_.size() / graph_.frames_per_tick + 2;
    std::erase_if(frame.guards, [&](const auto& guard) {
      return glm::distance(guard.second.feet, graph_.spots[SneakGraph::start].position) >
             static_cast<float>(moves) * longest_move_ +
                 std::max(lookout_.reach_of(guard.first), bumping_distance(guard.first));
    });
    std::vector<bool>& seen = frames_.emplace_back(lookout_.seen(frame), lookout_.heard(frame)).first;
    for (const auto& guard : frame.guards)
      lookout_.for_each_spot_near(guard.second.feet, bumping_distance(guard.first),
                                  [&](Index spot) { seen[spot] = seen[spot] || bumps(guard, spot); });
  }
  dangers_ = {std::vector<bool>(count), std::vector<bool>(count), std::vector<bool>(count)};
  for (std::size_t frame = first; frame <= last; ++frame) {
    const auto& [seen, heard] = frames_[frame];
    const std::size_t doubled = 2 * (frame - first);
    for (Index spot = 0; spot < count; ++spot) {
      if (!seen[spot] && !heard[spot]) continue;
      if (seen[spot]) dangers_.staying[spot] = true;
      if (doubled <= graph_.frames_per_tick + 1) dangers_.leaving[spot] = true;
      if (doubled + 1 >= graph_.frames_per_tick) dangers_.arriving[spot] = true;
    }
  }
  for (const Ban& ban : bans_) {
    if (ban.step != never && (ban.step + ban_margin < first * Watch::frame_steps ||
                              ban.step > last * Watch::frame_steps + ban_margin))
      continue;
    for (const Index spot : ban.spots)
      dangers_.staying[spot] = dangers_.leaving[spot] = dangers_.arriving[spot] = true;
  }
  return dangers_;
}

SneakSearch::Plan SneakSearch::search(bool may_be_noticed) {
  // A tick on the move costs one, so it hurries and then waits rather than dawdle.
  constexpr float per_metre = 0.1F;
  constexpr float setting_off = 1.5F;
  const float being_noticed = may_be_noticed ? 1000 : infinity;
  const std::size_t count = graph_.spots.size();
  std::vector<float> costs(count, infinity);
  costs[SneakGraph::start] = 0;
  std::vector<std::vector<Index>> came_from;
  std::pair<float, std::size_t> best{infinity, 0};
  progress_.total = ticks_;
  for (std::size_t tick = 0;
       tick < ticks_ && !progress_.cancelled && (may_be_noticed || best.first == infinity); ++tick) {
    progress_.done = tick;
    const Dangers& dangers = dangers_in(tick);
    std::vector<float> next(count, infinity);
    std::vector<Index> sources(count, no_index);
    const auto offer = [&](Index from, Index to, float cost) {
      if (cost >= next[to]) return;
      next[to] = cost;
      sources[to] = from;
    };
    for (Index spot = 0; spot < count; ++spot) {
      if (costs[spot] == infinity) continue;
      if (!graph_.is_on_link(spot))
        offer(spot, spot, costs[spot] + (dangers.staying[spot] ? being_noticed : 0));
      const float base = costs[spot] + 1 + (tick == 0 || came_from.back()[spot] == spot ? setting_off : 0);
      for (const SneakGraph::Move& move : graph_.moves[spot]) {
        const bool is_noticed = dangers.leaving[spot] || dangers.leaving[move.midway] ||
                                dangers.arriving[move.midway] || dangers.arriving[move.to];
        offer(spot, move.to, base + per_metre * move.length + (is_noticed ? being_noticed : 0));
      }
    }
    costs = std::move(next);
    came_from.push_back(std::move(sources));
    best = std::min(best, {costs[SneakGraph::goal], tick + 1});
  }
  if (best.first == infinity) return {};
  Plan plan(best.second + 1, SneakGraph::goal);
  for (std::size_t tick = best.second; tick-- > 0;) plan[tick] = came_from[tick][plan[tick + 1]];
  return plan;
}

std::pair<std::vector<Index>, std::vector<Vec3>> SneakSearch::witnesses(const Plan& plan) {
  std::pair<std::vector<Index>, std::vector<Vec3>> found;
  for (std::size_t tick = 0; tick + 1 < plan.size(); ++tick) {
    const bool moves = plan[tick] != plan[tick + 1];
    const Index midway =
        moves ? std::ranges::find(graph_.moves[plan[tick]], plan[tick + 1], &SneakGraph::Move::to)->midway
              : plan[tick];
    for (std::size_t part = 0; part <= graph_.frames_per_tick; ++part) {
      const Watch::Frame& frame = watch_.frames[tick * graph_.frames_per_tick + part];
      const Index early = 2 * part <= graph_.frames_per_tick + 1 ? plan[tick] : midway;
      const Index late = 2 * part + 1 >= graph_.frames_per_tick ? plan[tick + 1] : midway;
      for (const auto& guard : frame.guards) {
        for (const Index spot : {early, midway, late}) {
          const bool notices = lookout_.sees(frame, guard, spot) || bumps(guard, spot) ||
                               (moves && lookout_.hears(frame, guard, spot));
          if (!notices || std::ranges::count(found.first, guard.first) > 0) continue;
          found.first.push_back(guard.first);
          found.second.push_back(graph_.spots[spot].position);
        }
      }
    }
  }
  return found;
}

}  // namespace skulk
