#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/base/parallel.h"
#include "runtime/data/state/state.h"
#include "runtime/data/state/trace_sink.h"
#include "runtime/data/state/world_command.h"
#include "runtime/systems/context/profiler.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/level/spatial_index.h"

namespace skulk {

class Host;
class AgentContext;
struct Worker;
struct StepRoom;

/// A running level. The same build, definitions and seed give the same states on any number of threads.
class World {
 public:
  World(std::shared_ptr<const LoadedLevel> loaded_level, std::uint64_t seed);
  /// Carries on from a state that a world on the same definitions reached.
  World(std::shared_ptr<const LoadedLevel> loaded_level, State state);
  ~World();

  /// Goes to a state that a world on that level reached at the end of a step.
  void load(std::shared_ptr<const LoadedLevel> loaded_level, State state);

  /// Advances by a sixtieth of a second. It may move the rows of spawned agents: see agent_rows.h.
  void step(ParallelFor& threads, TraceSink* sink = nullptr);

  // What a host can do between steps.

  /// Gives the fault of a key that was set in vain. `sink` hears of a chart that handles an event at once.
  Fault apply(const WorldCommand& command, TraceSink* sink = nullptr);
  /// Takes an agent out without the event that a command would give.
  void remove_agent(Index agent);
  /// Commands leave the spatial index as it was, since a game may give thousands in a frame. A step calls
  /// this first.
  void update_spatial_index();

  /// Lets a host answer from now on, or with null no longer. It must outlive that.
  void consult(Host* host) { host_ = host; }

  /// Does something as an agent, such as setting a key or sending an event. `code` may be a level that has
  /// more code than the world's.
  void act(Index agent, const std::function<void(const AgentContext&)>& action, TraceSink* sink = nullptr,
           const LoadedLevel* code = nullptr);
  /// Makes one agent, or with no_index none, report all that it thinks to a sink.
  void witness(Index agent) { witnessed_ = agent; }
  /// Times its steps from now on, or with null no longer. The profiler must outlive that.
  void profile(Profiler* profiler) { profiler_ = profiler; }
  /// Moves the clock without taking steps, for a dry run.
  void skip_to(Step step) { state_.step = step; }

  [[nodiscard]] const LoadedLevel& loaded_level() const { return *loaded_level_; }
  [[nodiscard]] const Definitions& definitions() const { return loaded_level_->definitions; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] const NavQuery& navigation(Index navmesh) const;
  [[nodiscard]] const SpatialIndex& spatial_index() const { return spatial_index_; }

 private:
  /// Runs a phase for the agent that `agent_at` names for each number below `count`, unless that is no_index.
  template <class AgentAt, class Phase>
  void for_each_agent(ParallelFor& threads, std::size_t count, std::size_t grain, const AgentAt& agent_at,
                      const Phase& phase);
  void force_result(Index agent, Index node, Status result);
  void end_phase(System system);
  void sense_all(ParallelFor& threads);
  void think_all(ParallelFor& threads);
  void plan_all(ParallelFor& threads);
  void move_all(ParallelFor& threads);
  void lend_animators();
  void commit(TraceSink* sink);
  void free_rows();
  void carry_out_requests();
  void add_worker();
  void prepare(Worker& worker, const TraceSink* sink) const;
  void tell(TraceSink* sink);

  std::shared_ptr<const LoadedLevel> loaded_level_;
  State state_;

  std::vector<std::unique_ptr<Worker>> workers_;
  SpatialIndex spatial_index_;
  bool is_spatial_index_stale_ = false;
  std::unique_ptr<StepRoom> room_;
  Host* host_ = nullptr;
  Profiler* profiler_ = nullptr;
  Index witnessed_ = no_index;
};

}  // namespace skulk
