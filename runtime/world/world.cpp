#include "runtime/world/world.h"

#include <algorithm>

#include "core/base/archive.h"
#include "runtime/animation/animate.h"
#include "runtime/animation/attachments.h"
#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/think.h"
#include "runtime/navigation/steering.h"
#include "runtime/world/population.h"
#include "runtime/world/turn.h"

namespace skulk {
namespace {

constexpr std::size_t agents_per_task = 64;

/// Within a phase, one agent's requests all go to one worker, in order. So after a stable sort by agent, it
/// makes no difference which worker took which agent.
template <class Request>
void collect(std::vector<Request>& all, std::span<const std::unique_ptr<Worker>> workers,
             std::vector<Request> Worker::* own) {
  for (const auto& worker : workers) {
    std::vector<Request>& requests = (*worker).*own;
    all.insert(all.end(), requests.begin(), requests.end());
    requests.clear();
  }
}

template <class Request>
void sort_by_agent(std::vector<Request>& requests) {
  if (!std::ranges::is_sorted(requests, {}, &Request::agent))
    std::ranges::stable_sort(requests, {}, &Request::agent);
}

bool thinks_now(const Turn& turn) {
  return turn.mind.woken != 0 || (turn.identities[turn.self].key + turn.now) % think_interval == 0 ||
         has_event_due(turn);
}

}  // namespace

World::World(std::shared_ptr<const Stage> stage, std::uint64_t seed) : World(std::move(stage), State()) {
  state_ = initial_state(*stage_, workers_[0]->navigation, seed);
}

World::World(std::shared_ptr<const Stage> stage, State state)
    : stage_(std::move(stage)), state_(std::move(state)) {
  workers_.push_back(std::make_unique<Worker>(*stage_));
}

World::~World() = default;

void World::remove_agent(Index agent) {
  skulk::remove_agent(*stage_, state_, agent);
}

void World::act(Index agent, const std::function<void(const Turn&)>& action, TraceSink* sink,
                const Stage* code) {
  Worker& worker = *workers_[0];
  worker.tracing = sink != nullptr;
  action(Turn(code != nullptr ? *code : *stage_, state_, agent, worker));
  if (sink == nullptr && worker.events.empty()) return;
  state_.events = std::exchange(worker.events, {});
  tell(sink);
}

void World::force(Index agent, Index node, std::optional<Status> result) {
  act(agent, [node](const Turn& turn) { halt_node(turn, node); });
  std::erase_if(state_.forced,
                [&](const ForcedResult& each) { return each.agent == agent && each.node == node; });
  if (result) state_.forced.push_back({agent, node, *result});
  state_.minds.at(agent).has_forced =
      std::ranges::count(state_.forced, agent, &ForcedResult::agent) > 0 ? 1 : 0;
}

std::uint64_t World::hash() const {
  return hash_of(state_);
}

template <class Phase>
void World::for_each_agent(ParallelFor& threads, const Phase& phase) {
  threads.run(state_.bodies.size(), agents_per_task,
              [&](std::size_t begin, std::size_t end, std::size_t worker) {
                for (std::size_t agent = begin; agent < end; ++agent) {
                  if (state_.identities[agent].alive != 0)
                    phase(Turn(*stage_, state_, static_cast<Index>(agent), *workers_[worker]));
                }
              });
  collect(state_.events, workers_, &Worker::events);
}

void World::step(ParallelFor& threads, TraceSink* sink) {
  while (workers_.size() < threads.workers()) workers_.push_back(std::make_unique<Worker>(*stage_));
  for (const auto& worker : workers_) worker->tracing = sink != nullptr;
  state_.events.clear();
  next_bodies_ = state_.bodies;

  for_each_agent(threads, [](const Turn& turn) { sense_progress(turn); });
  for_each_agent(threads, [](const Turn& turn) {
    const bool thinks = thinks_now(turn);
    if (thinks) think(turn, milliseconds_in(turn.now));
    if (turn.animator() != nullptr) animate(turn, thinks);
  });
  for_each_agent(threads, [this](const Turn& turn) {
    next_bodies_[turn.self] = turn.animator() != nullptr ? add_root_motion(turn, steer(turn)) : steer(turn);
  });
  commit(sink);
}

void World::commit(TraceSink* sink) {
  std::swap(state_.bodies, next_bodies_);
  sort_by_agent(state_.events);
  for (const Event& event : state_.events) {
    if (event.kind == EventKind::despawn) remove_agent(event.agent);
  }
  ++state_.step;
  carry_attachments(*stage_, workers_[0]->navigation, workers_[0]->poser, state_);
  run_spawners(*stage_, workers_[0]->navigation, state_);
  tell(sink);
}

void World::tell(TraceSink* sink) {
  if (sink == nullptr) return;
  reports_.clear();
  collect(reports_, workers_, &Worker::reports);
  sort_by_agent(reports_);
  sink->on_step(state_, reports_);
}

}  // namespace skulk
