#pragma once

#include "editors/analysis/stealth/sneak_graph.h"

namespace skulk {

/// A space-time search over every spot of a SneakGraph at every tick.
class SneakSearch {
 public:
  /// The spot at each tick, from the start to the goal. Empty if no plan was found.
  using Plan = std::vector<Index>;

  /// All arguments must outlive the search.
  SneakSearch(const LoadedLevel& loaded_level, const Watch& watch, const Intruder& intruder,
              const SneakGraph& graph, Progress& progress);

  /// The plan that arrives first without being noticed, with few stops and starts.
  Plan unnoticed() { return search(false); }
  /// The plan that is noticed for the fewest ticks.
  Plan least_noticed() { return search(true); }
  /// The guards that would notice an intruder who follows a plan, and where each first does so.
  std::pair<std::vector<Index>, std::vector<Vec3>> witnesses(const Plan& plan);

  /// Keeps later searches away from a place around a step, or with `never` at all times.
  void forbid(Vec3 place, Step step);

 private:
  [[nodiscard]] float bumping_distance(Index guard) const;
  /// Which spots are unsafe at some time in a tick.
  struct Dangers {
    std::vector<bool> staying;
    std::vector<bool> leaving;   ///< For a moving intruder, in the first half of the tick.
    std::vector<bool> arriving;  ///< For a moving intruder, in the second half of the tick.
  };

  Plan search(bool may_be_noticed);
  const Dangers& dangers_in(std::size_t tick);
  [[nodiscard]] bool bumps(const std::pair<Index, Posture>& guard, Index spot) const;

  struct Ban {
    std::vector<Index> spots;
    Step step = never;
  };

  const Watch& watch_;
  const Intruder& intruder_;
  const SneakGraph& graph_;
  Progress& progress_;
  Lookout lookout_;
  float longest_move_ = 0;  ///< In metres, as the crow flies.
  std::size_t ticks_;
  std::vector<std::pair<std::vector<bool>, std::vector<bool>>> frames_;  ///< Seen, and heard.
  std::vector<Ban> bans_;
  Dangers dangers_;
};

}  // namespace skulk
