#pragma once

#include "runtime/data/state/request.h"
#include "runtime/data/state/trace_sink.h"
#include "runtime/systems/context/host.h"
#include "runtime/systems/context/profiler.h"
#include "runtime/systems/context/search_budget.h"
#include "runtime/systems/level/spatial_index.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

/// That an agent is waiting for a path.
struct PathWish {
  Index agent = 0;
  Step since = 0;
  Index archetype = 0;
  std::array<std::uint32_t, 3> goal{};  ///< A position's bits, which sort whatever they are.
};

/// One thread's scratch space. Nothing in it outlasts a step. It shares no cache line with another's.
struct alignas(64) Worker {
  Worker(const LoadedLevel& loaded_level, const SpatialIndex& spatial_index)
      : spatial_index(spatial_index), navigation(loaded_level.nav_queries()) {
    std::size_t states = 0;
    for (const BrainDef& brain : loaded_level.definitions.brains)
      states = std::max(states, brain.chart.states.size());
    chart.raised.reserve(ChartScratch::most_raised);
    chart.enabled.reserve(states);
    chart.marks.resize(states);
  }

  /// The work that it has done, ever.
  [[nodiscard]] Operations operations() const {
    Operations sum = other_operations;
    for (const NavQuery& query : navigation) sum += query.operations();
    return sum;
  }
  [[nodiscard]] bool has_budget() const { return operations() < lane.end; }

  const SpatialIndex& spatial_index;
  std::vector<NavQuery> navigation;  ///< One for each navmesh.

  // What the agents leave for the serial parts of the step.
  std::vector<Event> events;
  std::vector<Request> requests;
  std::vector<BrainReport> reports;
  std::vector<PathWish> path_wishes;
  std::vector<LentAnimator> animator_changes;
  std::vector<Index> perished;

  LaneBudget lane;
  Operations other_operations = 0;  ///< Those that no NavQuery has counted.

  bool tracing = false;
  bool logging = false;
  Host* host = nullptr;
  NodeExchange exchange;
  Index witnessed = no_index;
  Stopwatch* stopwatch = nullptr;  ///< While the agent whose turn it is is being timed.

  std::vector<Index> waiting;
  std::vector<CollisionWorld::Crossing> walls;
  std::vector<Neighbour> neighbours;
  std::vector<const BodyGrid::Entry*> near_bodies;
  LentAnimator spare_animator;      ///< For the agent whose turn it is, if it has none of its own.
  std::optional<Vec3> query_point;  ///< While a query's script runs.
  ChartScratch chart;
  Poser poser;
  /// A ring, with a place for each byte that a script may have.
  std::vector<ComputedText> texts = std::vector<ComputedText>(4096);
  Index next_text = 0;
};

}  // namespace skulk
