#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/base/parallel.h"
#include "runtime/data/state/state.h"
#include "runtime/data/state/trace_sink.h"
#include "runtime/data/state/world_command.h"
#include "runtime/systems/context/profiler.h"
#include "runtime/systems/context/search_budget.h"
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

  /// Switches to `loaded_level` and `state`. The state must come from the end of a step on that level.
  void load(std::shared_ptr<const LoadedLevel> loaded_level, State state);

  /// Advances by a sixtieth of a second. It may move the rows of spawned agents: see agent_rows.h.
  void step(ParallelFor& threads, TraceSink* sink = nullptr);

  // What a host can do between steps.

  /// Carries out a command, and returns a fault if it fails, such as a value that a key cannot take. `sink`
  /// gets the reports from a `handle_event`.
  Fault apply(const WorldCommand& command, TraceSink* sink = nullptr);
  /// Removes an agent, without the event that the `remove` command emits.
  void remove_agent(Index agent);
  /// Refreshes the spatial index. Commands leave it stale, since a game may give thousands in a frame. Each
  /// step calls this first.
  void update_spatial_index();

  /// Sets the host that answers sight tests and runs game nodes, or null for none. It must stay alive while
  /// set.
  void consult(Host* host) { host_ = host; }

  /// Calls `action` with an agent's context, such as to set a key or send an event. `code` may be a level
  /// that has more code than the world's (see with_code).
  void act(Index agent, const std::function<void(const AgentContext&)>& action, TraceSink* sink = nullptr,
           const LoadedLevel* code = nullptr);
  /// The value of one of an agent's keys.
  [[nodiscard]] Datum key_of(Index agent, Index slot);
  /// Chooses the agent whose every value, write and event is reported to the sink. no_index chooses none.
  void witness(Index agent) { witnessed_ = agent; }
  /// Sets the profiler that times the steps, or null for none. It must stay alive while set.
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
  /// Deals a budget among lanes, and calls `work` with each lane's number and its thread's.
  template <class Work>
  void for_each_lane(ParallelFor& threads, std::size_t lanes, Operations budget, const Work& work);
  /// Runs a phase for one agent, whose turn is this `number` of `count`.
  template <class Phase>
  void take_turn(std::size_t thread, Index agent, std::size_t number, std::size_t count, const Phase& phase);
  void think_in_lane(std::size_t thread, Index first, Index end);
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
