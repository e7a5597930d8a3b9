#include "runtime/world/world.h"

#include <algorithm>
#include <bitset>

#include "core/base/archive.h"
#include "runtime/data/base/agent_order.h"
#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/animation/animate.h"
#include "runtime/systems/animation/attachments.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/datum_keys.h"
#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/think.h"
#include "runtime/systems/camera/camera_director.h"
#include "runtime/systems/cinematics/checkpoints.h"
#include "runtime/systems/cinematics/sequences.h"
#include "runtime/systems/cinematics/tracks.h"
#include "runtime/systems/context/agent_context.h"
#include "runtime/systems/gameplay/claims.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/gameplay/signals.h"
#include "runtime/systems/gameplay/spawners.h"
#include "runtime/systems/gameplay/vitals.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/systems/level/prefetch.h"
#include "runtime/systems/movement/path_planner.h"
#include "runtime/systems/movement/steering.h"
#include "runtime/systems/navigation/reeling.h"
#include "runtime/systems/senses/hearing.h"
#include "runtime/systems/senses/sight.h"
#include "runtime/world/agent_rows.h"
#include "runtime/world/commands.h"
#include "runtime/world/commit.h"
#include "runtime/world/controls.h"
#include "runtime/world/initial_state.h"
#include "runtime/world/puppets.h"
#include "runtime/world/signal_delivery.h"
#include "runtime/world/stimulus_queue.h"

namespace skulk {

/// What the serial parts of a step work in, kept so that a steady step allocates nothing.
struct StepRoom {
  StimulusQueue stimuli;
  ZoneWatcher zones;
  std::vector<LentAnimator> animator_changes;
  std::vector<PathWish> path_wishes;
  PathPlanner planner;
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
constexpr std::size_t led_per_task = 64;
constexpr std::size_t searchers_per_lane = 8;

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

/// Out of turn, it thinks only if the budget allows, and otherwise waits. True if it has thought.
bool think_if_due(const AgentContext& context) {
  constexpr Operations operations_for_a_think = 8;
  Mind& mind = context.mind;
  const bool is_its_turn = context.is_think_step();
  if (!is_its_turn && mind.woken == 0 && mind.waited == 0 &&
      (context.now < mind.next_event || !has_event_due(context)))
    return false;
  context.worker.lane.has_kept_waiting = false;
  context.worker.lane.had_budget = context.worker.has_budget();
  const bool thinks = !context.locomotion.is_directed() && (is_its_turn || context.may_search());
  if (thinks) think(context, milliseconds_in(context.now));
  if (thinks && !is_its_turn) context.spend(operations_for_a_think);
  mind.waited = context.worker.lane.has_kept_waiting ? mind.waited + 1 : 0;
  return thinks;
}

void think_and_animate(const AgentContext& context) {
  const bool thinks = think_if_due(context);
  ask_for_path(context);
  if (context.animation_state() != nullptr) {
    if (context.worker.stopwatch != nullptr) context.worker.stopwatch->switch_to(Stopwatch::animation);
    animate(context, context.body(), thinks);
    settle_animator(context);
  }
  if (context.now < context.mind.next_event) return;
  context.mind.next_event = next_event_of(context);
  if (context.archetype.animation_binding.director != no_index)
    context.mind.next_event = std::min(context.mind.next_event, next_event_of(context.as_director()));
}

}  // namespace

World::World(std::shared_ptr<const LoadedLevel> loaded_level, std::uint64_t seed)
    : World(std::move(loaded_level), State()) {
  state_ = initial_state(*loaded_level_, *workers_[0], spatial_index_, seed);
  spatial_index_.update(*loaded_level_, state_);
}

World::World(std::shared_ptr<const LoadedLevel> loaded_level, State state)
    : loaded_level_(std::move(loaded_level)), state_(std::move(state)), room_(std::make_unique<StepRoom>()) {
  add_worker();
  sort_lists(*loaded_level_, state_);
  if (state_.props.size() == loaded_level_->definitions.props.size())
    spatial_index_.update(*loaded_level_, state_);
}

void World::add_worker() {
  workers_.push_back(std::make_unique<Worker>(*loaded_level_, spatial_index_));
}

World::~World() = default;

void World::load(std::shared_ptr<const LoadedLevel> loaded_level, State state) {
  if (loaded_level != loaded_level_) {
    workers_.clear();
    spatial_index_ = {};
    room_->planner = {};
    room_->stimuli = {};
    if (profiler_ != nullptr) profiler_->forget();
    loaded_level_ = std::move(loaded_level);
    add_worker();
  }
  state_ = std::move(state);
  sort_lists(*loaded_level_, state_);
  spatial_index_.update(*loaded_level_, state_);
}

void World::prepare(Worker& worker, const TraceSink* sink) const {
  worker.logging = sink != nullptr;
  worker.tracing = sink != nullptr && sink->follows_parts();
  worker.host = host_;
  worker.witnessed = sink != nullptr ? witnessed_ : no_index;
}

void World::remove_agent(Index agent) {
  skulk::remove_agent(*loaded_level_, state_, agent);
  spatial_index_.update(*loaded_level_, state_);
}

Fault World::apply(const WorldCommand& command, TraceSink* sink) {
  using enum WorldCommand::Kind;
  if (command.kind == handle_event || command.kind == force) {
    const Index agent = subject_of(command, definitions(), state_);
    if (agent == no_index || command.result > Status::failure) return Fault::unknown_name;
    const auto handle = [&](const AgentContext& context) {
      react(context, milliseconds_in(context.now), command.name);
    };
    command.kind == force ? force_result(agent, command.row, command.result) : act(agent, handle, sink);
    return Fault::none;
  }
  if (command.kind == spawn || command.kind == remove || command.kind == teleport || command.kind == puppet ||
      command.kind == let_go)
    is_spatial_index_stale_ = true;
  std::swap(state_.events, state_.early_events);
  const Fault fault = carry_out(command, *loaded_level_, state_, *workers_[0]);
  std::swap(state_.events, state_.early_events);
  return fault;
}

void World::update_spatial_index() {
  if (std::exchange(is_spatial_index_stale_, false)) spatial_index_.update(*loaded_level_, state_);
}

void World::act(Index agent, const std::function<void(const AgentContext&)>& action, TraceSink* sink,
                const LoadedLevel* code) {
  update_spatial_index();
  Worker& worker = *workers_[0];
  prepare(worker, sink);
  const AgentContext context(code != nullptr ? *code : *loaded_level_, state_, agent, worker);
  action(context);
  // One that was only looked at is left as it was.
  if (worker.spare_animator.agent == agent &&
      first_difference(worker.spare_animator.animator, animator_of(definitions(), state_, agent)))
    set_animator(definitions(), state_, agent, worker.spare_animator.animator);
  worker.spare_animator.agent = no_index;
  is_spatial_index_stale_ = is_spatial_index_stale_ || !worker.requests.empty();
  if (sink == nullptr && worker.events.empty() && worker.requests.empty()) return;
  state_.events = std::exchange(worker.events, {});
  carry_out_requests();
  tell(sink);
}

Datum World::key_of(Index agent, Index slot) {
  const AgentContext context(*loaded_level_, state_, agent, *workers_[0]);
  return datum_of(context, context.keys[slot]);
}

void World::force_result(Index agent, Index node, Status result) {
  if (node >= brain_of(definitions(), state_.identities[agent]).nodes.size()) return;
  act(agent, [node](const AgentContext& context) { halt_node(context, node); });
  std::erase_if(state_.forced,
                [&](const ForcedResult& each) { return each.agent == agent && each.node == node; });
  if (result != Status::idle) state_.forced.push_back({agent, node, result});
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
void World::take_turn(std::size_t thread, Index agent, std::size_t number, std::size_t count,
                      const Phase& phase) {
  Worker& worker = *workers_[thread];
  if (profiler_ != nullptr && profiler_->is_sampled(number, count))
    worker.stopwatch = &profiler_->start_sample(thread, state_.identities[agent].archetype);
  phase(AgentContext(*loaded_level_, state_, agent, worker), number);
  if (worker.stopwatch != nullptr) std::exchange(worker.stopwatch, nullptr)->switch_to(Stopwatch::own);
}

template <class AgentAt, class Phase>
void World::for_each_agent(ParallelFor& threads, std::size_t count, std::size_t grain,
                           const AgentAt& agent_at, const Phase& phase) {
  const auto take = [&](std::size_t begin, std::size_t end, std::size_t thread) {
    for (std::size_t number = begin; number < end; ++number) {
      if (const Index agent = agent_at(number); agent != no_index)
        take_turn(thread, agent, number, count, phase);
    }
  };
  if (count > 0) threads.run(count, grain, std::cref(take));
  collect(state_.events, workers_, &Worker::events);
  collect(room_->requests, workers_, &Worker::requests);
}

template <class Work>
void World::for_each_lane(ParallelFor& threads, std::size_t lanes, Operations budget, const Work& work) {
  const auto take = [&](std::size_t begin, std::size_t end, std::size_t thread) {
    Worker& worker = *workers_[thread];
    for (std::size_t lane = begin; lane < end; ++lane) {
      worker.lane = {worker.operations() + budget / lanes, budget / lanes, lane, lanes};
      work(lane, thread);
    }
    worker.lane = {};
  };
  if (lanes > 0) threads.run(lanes, 1, std::cref(take));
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
  update_spatial_index();
  state_.events.assign(state_.early_events.begin(), state_.early_events.end());
  state_.early_events.clear();
  time_puppets_by_step(state_);

  sense_all(threads);
  think_all(threads);
  plan_all(threads);
  move_all(threads);
  commit(sink);
}

void World::sense_all(ParallelFor& threads) {
  StimulusQueue& queue = room_->stimuli;
  const std::span<Earshot> earshots = queue.take_due(*loaded_level_, state_, *workers_[0]);
  for_each_agent(
      threads, earshots.size(), earshots_per_task, [&](std::size_t at) { return earshots[at].agent; },
      [&](const AgentContext& context, std::size_t at) {
        Earshot& earshot = earshots[at];
        earshot.arrives =
            earshot.arrives || arrives(context, queue.stimulus_of(earshot), !earshot.is_flooded);
      });
  for (const Earshot& earshot : earshots) {
    if (!earshot.arrives) continue;
    take_in(AgentContext(*loaded_level_, state_, earshot.agent, *workers_[0]),
            grow_row(state_.recollections, state_.perceptions[earshot.agent].recollection),
            queue.stimulus_of(earshot));
  }
  collect(state_.events, workers_, &Worker::events);
  end_phase(System::senses);

  const auto if_due = [this](std::size_t agent) {
    prefetch_for_sensing(state_, agent);
    const Identity& identity = state_.identities[agent];
    return identity.thinks_at(state_.step) && identity.is_awake() ? static_cast<Index>(agent) : no_index;
  };
  for_each_agent(threads, state_.bodies.size(), 2 * agents_per_task, if_due,
                 [](const AgentContext& context, std::size_t /*agent*/) {
                   sense(context);
                   sense_progress(context);
                   spread_aura(context);
                 });
  end_phase(System::senses);
}

void World::think_in_lane(std::size_t thread, Index first, Index end) {
  const auto think = [&](Index agent) {
    if (state_.identities[agent].is_awake())
      take_turn(thread, agent, agent, state_.bodies.size(),
                [](const AgentContext& context, std::size_t /*agent*/) { think_and_animate(context); });
  };
  std::vector<Index>& waiting = workers_[thread]->waiting;
  waiting.clear();
  for (Index agent = first; agent < end; ++agent) {
    if (state_.minds[agent].waited != 0) waiting.push_back(agent);
  }
  std::ranges::sort(waiting, {}, [&](Index agent) { return std::pair(~state_.minds[agent].waited, agent); });
  std::bitset<agents_per_task> has_thought;
  for (const Index agent : waiting) {
    think(agent);
    has_thought[agent - first] = true;
  }
  for (Index agent = first; agent < end; ++agent) {
    prefetch_for_thinking(state_, agent);
    if (!has_thought[agent - first]) think(agent);
  }
}

void World::think_all(ParallelFor& threads) {
  const std::size_t agents = state_.bodies.size();
  for_each_lane(threads, (agents + agents_per_task - 1) / agents_per_task, StepBudget(agents).thinking,
                [&](std::size_t lane, std::size_t thread) {
                  think_in_lane(thread, static_cast<Index>(lane * agents_per_task),
                                static_cast<Index>(std::min(agents, (lane + 1) * agents_per_task)));
                });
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
  room_->planner.share_out(*loaded_level_, state_, *workers_[0], room_->path_wishes);
  const std::span<const PathPlanner::Job> led = room_->planner.led();
  for_each_agent(
      threads, led.size(), led_per_task, [&](std::size_t at) { return led[at].agent; },
      [&](const AgentContext& context, std::size_t at) { PathPlanner::carry_out(context, led[at]); });

  const std::span<const PathWish> searchers = room_->planner.searchers();
  const Operations budget = StepBudget(state_.bodies.size()).paths;
  /// A lane overspends by its last search, which is then a small part of it.
  constexpr Operations smallest_lane = 1000;
  const std::size_t lanes =
      std::min((searchers.size() + searchers_per_lane - 1) / searchers_per_lane, budget / smallest_lane);
  for_each_lane(threads, lanes, budget, [&](std::size_t lane, std::size_t thread) {
    for (std::size_t at = lane; at < searchers.size() && workers_[thread]->has_budget(); at += lanes)
      take_turn(thread, searchers[at].agent, at, searchers.size(),
                [](const AgentContext& context, std::size_t /*at*/) {
                  PathPlanner::carry_out(context, {context.self});
                });
  });
  end_phase(System::paths);
}

void World::move_all(ParallelFor& threads) {
  run_tracks(*loaded_level_, state_);
  PerAgent<Body>& next = room_->next_bodies;
  next.resize(state_.bodies.size());
  const auto if_alive = [&](std::size_t agent) {
    prefetch_for_moving(*loaded_level_, state_, spatial_index_, next, agent);
    if (!state_.identities[agent].is_present()) next[agent] = state_.bodies[agent];
    return state_.identities[agent].alive != 0 ? static_cast<Index>(agent) : no_index;
  };
  for_each_agent(threads, next.size(), agents_per_task, if_alive,
                 [&](const AgentContext& context, std::size_t agent) {
                   Body& body = next[agent];
                   if (context.identity().has_body()) {
                     steer(context, body);
                     if (context.identity().is_asleep == 0) add_root_motion(context, body);
                   }
                   if (Puppet* puppet = puppet_of(state_, context.self))
                     body = hold_still(context, *puppet, body);
                   live(context);
                   show_itself(context, body);
                   make_footsteps(context, body);
                   if (has_perished(context.loaded_level, context.world(), context.self, body))
                     context.worker.perished.push_back(context.self);
                 });
  std::swap(state_.bodies, next);
  end_phase(System::movement);
}

void World::commit(TraceSink* sink) {
  room_->sort_by_agent(state_.events);
  ++state_.step;
  state_.stimuli.clear();
  for (const Event& event : state_.events) {
    if (event.kind == EventKind::despawn) skulk::remove_agent(*loaded_level_, state_, event.agent);
    if (event.kind == EventKind::fault) drop_holdings(*loaded_level_, state_, event.agent);
  }
  const std::span<const NavQuery> navigation = workers_[0]->navigation;
  carry_out_requests();
  deliver_signals(*loaded_level_, state_);
  run_sequences(*loaded_level_, navigation, state_, [&](Index agent, Vec3 place) {
    Commit(*loaded_level_, navigation, state_)
        .carry_out({agent, ask::Teleport{place, state_.bodies[agent].yaw}});
  });
  settle_claims(state_);
  // The grid is a step old here, which only moves its cells' edges a little.
  swing_doors_back(*loaded_level_, state_, spatial_index_);
  collect(room_->perished, workers_, &Worker::perished);
  Commit(*loaded_level_, navigation, state_).bury(room_->perished);
  Commit(*loaded_level_, navigation, state_).pass_time();
  carry_attachments(*loaded_level_, navigation, workers_[0]->poser, state_);
  reel_in_the_tethered(*loaded_level_, workers_[0]->navigation, state_);
  watch_checkpoints(*loaded_level_, navigation, state_);
  run_spawners(*loaded_level_, state_, *workers_[0]);
  free_rows();
  spatial_index_.update(*loaded_level_, state_);
  tell_mechanics(*loaded_level_, &Mechanic::act_on_agents, *loaded_level_, state_, spatial_index_);
  room_->zones.watch(*loaded_level_, state_, spatial_index_);
  direct_camera(*loaded_level_, state_);
  follow_orbit(loaded_level_->definitions, state_);
  end_phase(System::commit);
  tell(sink);
}

void World::free_rows() {
  const std::optional<IndexMap> rows = free_gone_agents(*loaded_level_, state_);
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
  Commit commit(*loaded_level_, workers_[0]->navigation, state_);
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
