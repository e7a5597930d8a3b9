#pragma once

#include <deque>
#include <map>

#include "editors/analysis/recording/play_session.h"

namespace skulk {

/// Seconds on the steady clock.
double wall_clock();

enum class Grouping : std::uint8_t { system, archetype, node };

/// What the steps of a stretch of play cost, in milliseconds a step.
struct Breakdown {
  struct Series {
    std::string name;
    Handle source = Handle::none;  ///< A node.
    double mean = 0;
    std::vector<double> costs;  ///< For each of `steps`.
  };

  std::vector<Step> steps;
  /// The systems in their order, or else the dearest first. They add up to the whole step, except that nodes
  /// add up to the time in trees.
  std::vector<Series> series;
  double mean = 0;
  double slowest = 0;
  Index agents = 0;  ///< Alive at the end.
};

/// What the last half minute of Play has cost.
class ProfileLog {
 public:
  static constexpr Step steps_in_a_sample = 6;
  static constexpr std::size_t most_samples = 300;
  static constexpr std::size_t most_series = 9;

  explicit ProfileLog(Clock clock = wall_clock) : profiler_(clock) {}

  /// Forgets all, and times this session, which must take no step once the log has gone.
  void follow(PlaySession& session);
  /// Beyond `most_series`, the cheapest are added up as the last.
  [[nodiscard]] Breakdown breakdown(Grouping grouping, const Project& project) const;

 private:
  /// In seconds, for all its steps.
  struct Sample {
    Step last = 0;
    Step steps = 0;
    double slowest = 0;
    Index agents = 0;
    std::array<double, system_names.size()> systems{};
    std::map<std::string, double> archetypes;
    std::map<Handle, double> nodes;
  };

  void note(const PlaySession& session);

  Profiler profiler_;
  std::deque<Sample> samples_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
