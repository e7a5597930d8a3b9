#include "runtime/world/world.h"

#include <algorithm>

#include "core/base/archive.h"
#include "runtime/animation/animate.h"
#include "runtime/animation/animator_pool.h"
#include "runtime/animation/attachments.h"
#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/think.h"
#include "runtime/camera/filming.h"
#include "runtime/gameplay/claims.h"
#include "runtime/gameplay/commit.h"
#include "runtime/gameplay/controls.h"
#include "runtime/gameplay/props.h"
#include "runtime/gameplay/signals.h"
#include "runtime/gameplay/spawners.h"
#include "runtime/gameplay/vitals.h"
#include "runtime/host/host_call.h"
#include "runtime/host/puppets.h"
#include "runtime/navigation/planner.h"
#include "runtime/navigation/reeling.h"
#include "runtime/navigation/steering.h"
#include "runtime/senses/hearing.h"
#include "runtime/senses/sight.h"
#include "runtime/staging/checkpoints.h"
#include "runtime/staging/sequences.h"
#include "runtime/staging/tracks.h"
#include "runtime/world/agent_order.h"
#include "runtime/world/agent_rows.h"
#include "runtime/world/foresight.h"
#include "runtime/world/population.h"
#include "runtime/world/turn.h"

namespace skulk {

/// What the serial parts of a step work in, kept so that a steady step allocates nothing.
struct StepRoom {
  std::vector<Earshot> earshots;
  std::vector<LentAnimator> animator_changes;
  std::vector<PathWish> path_wishes;
  Planner planner;
  PerAgent<Body> next_bodies;
  std::vector<Index> perished;
  std::vector<Request> requests;
  std::vector<BrainReport> reports;
  std::tuple<AgentOrder<Event>, AgentOrder<Request>, AgentOrder<BrainReport>, AgentOrder<LentAnimator>>
      orders;

  template <class Item>
  void sort_by_agent(std::vector<Item>& items) {
    std::get<AgentOrder<Item>>(orders).sort(items);
  }
};

namespace {

// Fewer than these are not worth waking a thread for.
constexpr std::size_t agents_per_task = 128;
constexpr std::size_t earshots_per_task = 16;
constexpr std::size_t paths_per_task = 4;

/// Within a phase, one agent's requests all go to one worker, in order. So after a stable sort by agent, it
/// makes no difference which worker took which agent.
template <class Item>
void collect(std::vector<Item>& all, std::span<const std::unique_ptr<Worker>> workers,
             std::vector<Item> Worker::* own) {
  for (const auto& worker : workers) {
    std::vector<Item>& items = (*worker).*own;
    all.insert(all.end(), std::move_iterator(items.begin()), std::move_iterator(items.end()));
    items.clear();
  }
}

void think_and_animate(const Turn& turn) {
  const bool may_have_event = turn.now >= turn.mind.next_event;
  const bool thinks =
      (turn.mind.woken != 0 || turn.is_its_turn() || (may_have_event && has_event_due(turn))) &&
      !turn.mover.is_directed();
  if (thinks) think(turn, milliseconds_in(turn.now));
  ask_for_path(turn);
  if (turn.cadence() != nullptr) {
    if (turn.worker.stopwatch != nullptr) turn.worker.stopwatch->switch_to(Stopwatch::animation);
    animate(turn, thinks);
    settle_animator(turn);
  }
  if (turn.now < turn.mind.next_event) return;
  turn.mind.next_event = next_event_of(turn);
  if (turn.archetype.casting.director != no_index)
    turn.mind.next_event = std::min(turn.mind.next_event, next_event_of(turn.as_director()));
}

}  // namespace

World::World(std::shared_ptr<const Stage> stage, std::uint64_t seed) : World(std::move(stage), State()) {
  state_ = initial_state(*stage_, workers_[0]->navigation, seed);
  surroundings_.update(*stage_, state_);
}

World::World(std::shared_ptr<const Stage> stage, State state)
    : stage_(std::move(stage)), state_(std::move(state)), room_(std::make_unique<StepRoom>()) {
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
    room_->planner = {};
    if (profiler_ != nullptr) profiler_->forget();
    stage_ = std::move(stage);
    add_worker();
  }
  state_ = std::move(state);
  surroundings_.update(*stage_, state_);
}

void World::prepare(Worker& worker, const TraceSink* sink) const {
  worker.logging = sink != nullptr;
  worker.tracing = sink != nullptr && sink->follows_parts();
  worker.host = host_;
  worker.witnessed = sink != nullptr ? witnessed_ : no_index;
}

void World::remove_agent(Index agent) {
  skulk::remove_agent(*stage_, state_, agent);
  surroundings_.update(*stage_, state_);
}

void World::apply(const Input& input) {
  std::swap(state_.events, state_.early_events);
  Commit(*stage_, workers_[0]->navigation, state_).apply(input);
  std::swap(state_.events, state_.early_events);
  if (input.kind > InputKind::leave) surroundings_.update(*stage_, state_);
}

Fault World::carry_out(const HostCall& call) {
  are_surroundings_stale_ = true;
  std::swap(state_.events, state_.early_events);
  const Fault fault = skulk::carry_out(call, *stage_, state_, *workers_[0]);
  std::swap(state_.events, state_.early_events);
  return fault;
}

void World::act(Index agent, const std::function<void(const Turn&)>& action, TraceSink* sink,
                const Stage* code) {
  Worker& worker = *workers_[0];
  prepare(worker, sink);
  const Turn turn(code != nullptr ? *code : *stage_, state_, agent, worker);
  action(turn);
  // One that was only looked at is left as it was.
  if (worker.spare_animator.agent == agent &&
      first_difference(worker.spare_animator.animator, animator_of(definitions(), state_, agent)))
    set_animator(definitions(), state_, agent, worker.spare_animator.animator);
  worker.spare_animator.agent = no_index;
  are_surroundings_stale_ = are_surroundings_stale_ || !worker.requests.empty();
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

template <class AgentAt, class Phase>
void World::take_turns(ParallelFor& threads, std::size_t count, std::size_t grain, const AgentAt& agent_at,
                       const Phase& phase) {
  const auto take = [&](std::size_t begin, std::size_t end, std::size_t thread) {
    Worker& worker = *workers_[thread];
    for (std::size_t number = begin; number < end; ++number) {
      const Index agent = agent_at(number);
      if (agent == no_index) continue;
      if (profiler_ != nullptr && profiler_->is_sampled(number, count))
        worker.stopwatch = &profiler_->start_turn(thread, state_.identities[agent].archetype);
      phase(Turn(*stage_, state_, agent, worker), number);
      if (worker.stopwatch != nullptr) std::exchange(worker.stopwatch, nullptr)->switch_to(Stopwatch::own);
    }
  };
  if (count > 0) threads.run(count, grain, std::cref(take));
  collect(state_.events, workers_, &Worker::events);
  collect(room_->requests, workers_, &Worker::requests);
}

void World::end_phase(System system) {
  if (profiler_ != nullptr) profiler_->end_phase(system);
}

void World::step(ParallelFor& threads, TraceSink* sink) {
  while (workers_.size() < threads.workers()) add_worker();
  for (const auto& worker : workers_) prepare(*worker, sink);
  if (profiler_ != nullptr) profiler_->begin_step(definitions(), workers_.size());
  if (std::exchange(are_surroundings_stale_, false)) surroundings_.update(*stage_, state_);
  state_.events.assign(state_.early_events.begin(), state_.early_events.end());
  state_.early_events.clear();

  sense_all(threads);
  think_all(threads);
  plan_all(threads);
  move_all(threads);
  commit(sink);
}

void World::sense_all(ParallelFor& threads) {
  std::vector<Earshot>& earshots = room_->earshots;
  list_earshots(*stage_, state_, surroundings_, earshots);
  take_turns(
      threads, earshots.size(), earshots_per_task, [&](std::size_t at) { return earshots[at].agent; },
      [&](const Turn& turn, std::size_t at) {
        earshots[at].arrives = arrives(turn, state_.stimuli[earshots[at].stimulus]);
      });
  for (const Earshot& earshot : earshots) {
    if (!earshot.arrives) continue;
    grow_row(state_.recollections, state_.perceptions[earshot.agent].recollection);
    take_in(Turn(*stage_, state_, earshot.agent, *workers_[0]), state_.stimuli[earshot.stimulus]);
  }
  collect(state_.events, workers_, &Worker::events);
  end_phase(System::senses);

  const auto if_its_turn = [this](std::size_t agent) {
    foresee_sensing(state_, agent);
    const Identity& identity = state_.identities[agent];
    return identity.has_its_turn(state_.step) && identity.alive != 0 ? static_cast<Index>(agent) : no_index;
  };
  take_turns(threads, state_.bodies.size(), 2 * agents_per_task, if_its_turn,
             [](const Turn& turn, std::size_t /*agent*/) {
               sense(turn);
               sense_progress(turn);
               spread_aura(turn);
             });
  end_phase(System::senses);
}

void World::think_all(ParallelFor& threads) {
  const auto if_alive = [this](std::size_t agent) {
    foresee_thinking(state_, agent);
    return state_.identities[agent].alive != 0 ? static_cast<Index>(agent) : no_index;
  };
  take_turns(threads, state_.bodies.size(), agents_per_task, if_alive,
             [](const Turn& turn, std::size_t /*agent*/) { think_and_animate(turn); });
  lend_animators();
  end_phase(System::brains);
}

void World::lend_animators() {
  std::vector<LentAnimator>& changes = room_->animator_changes;
  collect(changes, workers_, &Worker::animator_changes);
  room_->sort_by_agent(changes);
  for (const auto& [agent, animator] : changes) set_animator(definitions(), state_, agent, animator);
  changes.clear();
}

void World::plan_all(ParallelFor& threads) {
  room_->path_wishes.clear();
  collect(room_->path_wishes, workers_, &Worker::path_wishes);
  const std::span<const Planner::Job> jobs =
      room_->planner.share_out(*stage_, state_, *workers_[0], room_->path_wishes);
  take_turns(
      threads, jobs.size(), paths_per_task, [&](std::size_t at) { return jobs[at].agent; },
      [&](const Turn& turn, std::size_t at) { Planner::carry_out(turn, jobs[at]); });
  end_phase(System::paths);
}

void World::move_all(ParallelFor& threads) {
  run_tracks(*stage_, state_);
  PerAgent<Body>& next = room_->next_bodies;
  next.resize(state_.bodies.size());
  const auto if_alive = [&](std::size_t agent) {
    foresee_moving(*stage_, state_, surroundings_, next, agent);
    if (!state_.identities[agent].is_present()) next[agent] = state_.bodies[agent];
    return state_.identities[agent].alive != 0 ? static_cast<Index>(agent) : no_index;
  };
  take_turns(threads, next.size(), agents_per_task, if_alive, [&](const Turn& turn, std::size_t agent) {
    Body& body = next[agent];
    if (turn.identity().has_body()) body = add_root_motion(turn, steer(turn));
    if (Puppet* puppet = puppet_of(state_, turn.self)) body = hold_still(turn, *puppet, body);
    live(turn);
    show_itself(turn, body);
    make_footsteps(turn, body);
    if (has_perished(turn.stage, turn.world(), turn.self, body)) turn.worker.perished.push_back(turn.self);
  });
  std::swap(state_.bodies, next);
  end_phase(System::movement);
}

void World::commit(TraceSink* sink) {
  room_->sort_by_agent(state_.events);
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
  collect(room_->perished, workers_, &Worker::perished);
  Commit(*stage_, navigation, state_).bury(room_->perished);
  Commit(*stage_, navigation, state_).pass_time();
  carry_attachments(*stage_, navigation, workers_[0]->poser, state_);
  reel_in_the_tethered(*stage_, workers_[0]->navigation, state_);
  watch_checkpoints(*stage_, navigation, state_);
  run_spawners(*stage_, navigation, state_, host_);
  free_rows();
  surroundings_.update(*stage_, state_);
  watch_zones(*stage_, state_, surroundings_);
  film(*stage_, state_);
  follow_orbit(stage_->definitions, state_);
  end_phase(System::commit);
  tell(sink);
}

void World::free_rows() {
  const std::optional<IndexMap> rows = free_gone_agents(*stage_, state_);
  if (!rows) return;
  if (room_->next_bodies.capacity() > state_.bodies.capacity()) room_->next_bodies = PerAgent<Body>();
  if (witnessed_ != no_index) witnessed_ = (*rows)(witnessed_);
  for (const auto& worker : workers_) {
    for (BrainReport& report : worker->reports) {
      report.agent = (*rows)(report.agent);
      if (report.value.kind == ValueKind::agent) report.value = agent_value((*rows)(report.value.index()));
    }
  }
}

void World::carry_out_requests() {
  std::vector<Request>& requests = room_->requests;
  collect(requests, workers_, &Worker::requests);
  room_->sort_by_agent(requests);
  Commit commit(*stage_, workers_[0]->navigation, state_);
  for (const Request& request : requests) commit.carry_out(request);
  requests.clear();
}

void World::tell(TraceSink* sink) {
  if (sink == nullptr) return;
  std::vector<BrainReport>& reports = room_->reports;
  reports.clear();
  collect(reports, workers_, &Worker::reports);
  room_->sort_by_agent(reports);
  sink->on_step(state_, reports);
}

}  // namespace skulk
