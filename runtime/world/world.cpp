#include "runtime/world/world.h"

#include <algorithm>

#include "core/base/archive.h"
#include "runtime/animation/animate.h"
#include "runtime/animation/attachments.h"
#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/think.h"
#include "runtime/camera/filming.h"
#include "runtime/gameplay/claims.h"
#include "runtime/gameplay/commit.h"
#include "runtime/gameplay/controls.h"
#include "runtime/gameplay/props.h"
#include "runtime/gameplay/signals.h"
#include "runtime/gameplay/spawners.h"
#include "runtime/gameplay/vitals.h"
#include "runtime/navigation/corridor.h"
#include "runtime/navigation/reeling.h"
#include "runtime/navigation/steering.h"
#include "runtime/senses/hearing.h"
#include "runtime/senses/sight.h"
#include "runtime/staging/checkpoints.h"
#include "runtime/staging/sequences.h"
#include "runtime/staging/tracks.h"
#include "runtime/world/population.h"
#include "runtime/world/turn.h"

namespace skulk {
namespace {

constexpr std::size_t agents_per_task = 64;

/// Within a phase, one agent's requests all go to one worker, in order. So after a stable sort by agent, it
/// makes no difference which worker took which agent.
template <class Item>
void collect(std::vector<Item>& all, std::span<const std::unique_ptr<Worker>> workers,
             std::vector<Item> Worker::* own) {
  for (const auto& worker : workers) {
    std::vector<Item>& requests = (*worker).*own;
    all.insert(all.end(), requests.begin(), requests.end());
    requests.clear();
  }
}

template <class Item>
void sort_by_agent(std::vector<Item>& items) {
  if (!std::ranges::is_sorted(items, {}, &Item::agent)) std::ranges::stable_sort(items, {}, &Item::agent);
}

bool thinks_now(const Turn& turn) {
  return !turn.mover.is_directed() && (turn.mind.woken != 0 || turn.is_its_turn() || has_event_due(turn));
}

}  // namespace

World::World(std::shared_ptr<const Stage> stage, std::uint64_t seed) : World(std::move(stage), State()) {
  state_ = initial_state(*stage_, workers_[0]->navigation, seed);
  surroundings_.update(*stage_, state_);
}

World::World(std::shared_ptr<const Stage> stage, State state)
    : stage_(std::move(stage)), state_(std::move(state)) {
  add_worker();
  if (state_.props.size() == stage_->definitions.props.size()) surroundings_.update(*stage_, state_);
}

void World::add_worker() {
  workers_.push_back(std::make_unique<Worker>(*stage_, surroundings_));
}

World::~World() = default;

void World::load(std::shared_ptr<const Stage> stage, State state) {
  if (stage != stage_) {
    workers_.clear();
    surroundings_ = {};
    stage_ = std::move(stage);
    add_worker();
  }
  state_ = std::move(state);
  early_events_.clear();
  surroundings_.update(*stage_, state_);
}

void World::prepare(Worker& worker, const TraceSink* sink) const {
  worker.tracing = sink != nullptr;
  worker.witnessed = sink != nullptr ? witnessed_ : no_index;
}

void World::remove_agent(Index agent) {
  skulk::remove_agent(*stage_, state_, agent);
  surroundings_.update(*stage_, state_);
}

void World::apply(const Input& input) {
  std::swap(state_.events, early_events_);
  Commit(*stage_, workers_[0]->navigation, state_).apply(input);
  std::swap(state_.events, early_events_);
  if (input.kind > InputKind::leave) surroundings_.update(*stage_, state_);
}

void World::act(Index agent, const std::function<void(const Turn&)>& action, TraceSink* sink,
                const Stage* code) {
  Worker& worker = *workers_[0];
  prepare(worker, sink);
  action(Turn(code != nullptr ? *code : *stage_, state_, agent, worker));
  if (sink == nullptr && worker.events.empty() && worker.requests.empty()) return;
  state_.events = std::exchange(worker.events, {});
  carry_out_requests();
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

const NavQuery& World::navigation(Index navmesh) const {
  return workers_[0]->navigation[navmesh];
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
  collect(requests_, workers_, &Worker::requests);
}

void World::step(ParallelFor& threads, TraceSink* sink) {
  while (workers_.size() < threads.workers()) add_worker();
  for (const auto& worker : workers_) prepare(*worker, sink);
  state_.events.assign(early_events_.begin(), early_events_.end());
  early_events_.clear();
  next_bodies_ = state_.bodies;

  for_each_agent(threads, [](const Turn& turn) {
    sense(turn);
    sense_progress(turn);
    spread_aura(turn);
  });
  for_each_agent(threads, [](const Turn& turn) {
    const bool thinks = thinks_now(turn);
    if (thinks) think(turn, milliseconds_in(turn.now));
    if (turn.animator() != nullptr) animate(turn, thinks);
  });
  share_out_searches(state_);
  run_tracks(*stage_, state_);
  for_each_agent(threads, [this](const Turn& turn) {
    Body& body = next_bodies_[turn.self];
    if (turn.identity().has_body())
      body = turn.animator() != nullptr ? add_root_motion(turn, steer(turn)) : steer(turn);
    live(turn);
    show_itself(turn, body);
    make_footsteps(turn, body);
  });
  commit(sink);
}

void World::commit(TraceSink* sink) {
  std::swap(state_.bodies, next_bodies_);
  sort_by_agent(state_.events);
  ++state_.step;
  state_.stimuli.clear();
  for (const Event& event : state_.events) {
    if (event.kind == EventKind::despawn) skulk::remove_agent(*stage_, state_, event.agent);
    if (event.kind == EventKind::fault) drop_holdings(state_, event.agent);
  }
  const std::span<const NavQuery> navigation = workers_[0]->navigation;
  carry_out_requests();
  deliver_signals(*stage_, state_);
  run_sequences(*stage_, navigation, state_);
  settle_claims(state_);
  // The grid is a step old here, which only moves its cells' edges a little.
  swing_doors_back(*stage_, state_, surroundings_);
  Commit(*stage_, navigation, state_).pass_time();
  carry_attachments(*stage_, navigation, workers_[0]->poser, state_);
  reel_in_the_tethered(*stage_, workers_[0]->navigation, state_);
  watch_checkpoints(*stage_, navigation, state_);
  run_spawners(*stage_, navigation, state_);
  surroundings_.update(*stage_, state_);
  watch_zones(*stage_, state_, surroundings_);
  film(*stage_, state_);
  follow_orbit(stage_->definitions, state_);
  tell(sink);
}

void World::carry_out_requests() {
  collect(requests_, workers_, &Worker::requests);
  sort_by_agent(requests_);
  Commit commit(*stage_, workers_[0]->navigation, state_);
  for (const Request& request : requests_) commit.carry_out(request);
  requests_.clear();
}

void World::tell(TraceSink* sink) {
  if (sink == nullptr) return;
  reports_.clear();
  collect(reports_, workers_, &Worker::reports);
  sort_by_agent(reports_);
  sink->on_step(state_, reports_);
}

}  // namespace skulk
