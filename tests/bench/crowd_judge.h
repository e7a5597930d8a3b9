#pragma once

#include "tests/bench/crowd_scene.h"

class dtNavMeshQuery;

namespace skulk {

/// How well a crowd did, whoever moved it.
struct CrowdQuality {
  double arrivals = 0;   ///< Stops reached, or rats that have come within 25 m of the player, for each agent.
  double overlap = 0;    ///< The share of agents that stand a tenth of their width or more inside another.
  double path = 0;       ///< The length of what is planned, over that of Detour's path.
  double reaction = 0;   ///< The most seconds that any took to set off.
  double path_wait = 0;  ///< The most seconds that any went without a path to its goal.
};

/// Watches a crowd from outside, with the same rules for Skulk and its peer.
class CrowdJudge {
 public:
  struct Sighting {
    Vec3 position{};
    bool has_stirred = false;  ///< It has begun to turn or to walk.
    bool lacks_path = false;
  };

  explicit CrowdJudge(const CrowdScene& scene);

  /// After each step.
  void watch(std::span<const Sighting> crowd, Vec3 player);
  /// A plan's corners, from the agent on. They may stop short of the goal.
  void measure(std::span<const Vec3> corners, Vec3 goal);
  /// The agents whose plans are to be measured after this step.
  [[nodiscard]] std::vector<Index> sample() const;
  /// How many of its stops an agent has reached.
  [[nodiscard]] Index stops_reached(Index agent) const { return agents_[agent].arrivals; }

  /// The arrivals leave out those who were drawn away from their stops.
  [[nodiscard]] CrowdQuality verdict(const std::vector<bool>& drawn_away) const;

 private:
  struct Record {
    Index arrivals = 0;
    bool has_stirred = false;
    Step waited = 0;
  };

  void count_overlaps(std::span<const Sighting> crowd);
  [[nodiscard]] float detour_length(Vec3 from, Vec3 to) const;

  const CrowdScene& scene_;
  std::shared_ptr<dtNavMeshQuery> detour_;
  std::vector<Record> agents_;
  Step step_ = 0;
  Step slowest_start_ = 0;
  Step longest_wait_ = 0;
  double overlapping_ = 0;
  double looked_at_ = 0;
  double planned_ = 0;
  double detours_ = 0;
};

}  // namespace skulk
