#include "editors/workbench/play/play_session.h"

#include "core/base/text.h"
#include "editors/workbench/play/event_text.h"

namespace skulk {

PlaySession::PlaySession(std::shared_ptr<const Stage> stage, SourceMap sources, std::uint64_t seed)
    : stage_(std::move(stage)), seed_(seed), world_(stage_, seed), sources_(std::move(sources)) {
  on_step(world_.state(), {});
  for (Index agent = 0; agent < sources_.actors.size(); ++agent) agents_[sources_.actors[agent]] = agent;
}

void PlaySession::advance(double seconds) {
  owed_seconds_ += seconds;
  const auto steps = static_cast<Step>(owed_seconds_ * steps_per_second);
  owed_seconds_ -= seconds_in(steps);
  take_steps(steps);
}

void PlaySession::take_steps(Step steps) {
  interrupted_ = false;
  for (Step i = 0; i < steps && !interrupted_; ++i) step();
}

void PlaySession::act(Index agent, const std::function<void(const Turn&)>& action) {
  world_.act(agent, action, this);
  reported(reports_);
}

void PlaySession::step() {
  const bool is_refereed = referee && !referee->is_over(world_);
  const std::size_t failures = is_refereed ? referee->failures().size() : 0;
  if (is_refereed) referee->before_step(world_);
  world_.step(threads_, this);
  if (is_refereed) referee->after_step(world_);
  if (is_refereed && (referee->failures().size() > failures || referee->is_over(world_))) interrupt();
  std::erase_if(stimuli_, [&](const RecentStimulus& each) {
    return world_.state().step - each.step > steps_per_second;
  });
  for (const Stimulus& stimulus : world_.state().stimuli) {
    if (stimulus.carriage != Carriage::direct) stimuli_.push_back({world_.state().step, stimulus});
  }
  reported(reports_);
}

void PlaySession::apply(const Input& input) {
  // As a file would spell it, so that a recording plays back exactly.
  Input rounded = input;
  const auto round = [](float& number) {
    number = static_cast<float>(parse_number(format_number(number)).value_or(0));
  };
  for (int axis = 0; axis < 3; ++axis) round(rounded.position[axis]);
  round(rounded.amount);
  const std::size_t before = world_.state().stimuli.size();
  world_.apply(rounded);
  inputs_.push_back({world_.state().step, rounded});
  if (input.kind == InputKind::noise && world_.state().stimuli.size() > before)
    stimuli_.push_back({world_.state().step, world_.state().stimuli.back()});
  results_.resize(world_.state().statuses.size());
}

Index PlaySession::spawner_index(Handle spawner) const {
  const auto found = std::ranges::find(sources_.spawners, spawner);
  return found == sources_.spawners.end() ? no_index : static_cast<Index>(found - sources_.spawners.begin());
}

const SpawnerState* PlaySession::state_of_spawner(Handle spawner) const {
  const Index index = spawner_index(spawner);
  return index == no_index ? nullptr : &world_.state().spawners[index];
}

void PlaySession::release_wave(Handle spawner) {
  if (const Index index = spawner_index(spawner); index != no_index) world_.release_wave(index);
}

Handle PlaySession::source_of(Index agent) const {
  if (agent == no_index) return Handle::none;
  const Identity& identity = world_.state().identities[agent];
  if (identity.actor != no_index) return sources_.actors[identity.actor];
  return identity.spawner != no_index ? sources_.spawners[identity.spawner] : Handle::none;
}

void PlaySession::remove_agents_of(Handle source) {
  for (Index agent = 0; agent < world_.state().identities.size(); ++agent) {
    if (source_of(agent) != source || world_.state().identities[agent].alive == 0) continue;
    world_.remove_agent(agent);
    events_.push_back({world_.state().step, {EventKind::despawn, agent}});
  }
}

void PlaySession::on_step(const State& state, std::span<const BrainReport> reports) {
  results_.resize(state.statuses.size());
  reports_.assign(reports.begin(), reports.end());
  for (const BrainReport& report : reports) {
    if (report.part != no_index)
      results_[state.minds[report.agent].first_status + report.part] = {report.status, state.step};
  }
  for (const Event& event : state.events) {
    events_.push_back({state.step, event});
    if (event.kind == EventKind::notify) notifies_[event.agent] = events_.back();
  }
}

std::string_view PlaySession::recent_notify(Index agent) const {
  const auto last = notifies_.find(agent);
  if (last == notifies_.end() || world_.state().step - last->second.step > steps_per_second) return {};
  return notify_of(world_.definitions(), world_.state(), last->second.event).name;
}

Index PlaySession::agent_of(Handle object) const {
  const auto found = agents_.find(object);
  return found == agents_.end() ? no_index : found->second;
}

std::vector<PlaySession::Activity> PlaySession::activity_of(Index agent) const {
  const State& state = world_.state();

  std::vector<Activity> activity;
  Index row = state.minds[agent].first_status;
  for (const Handle node : brain_sources(agent).parts) {
    const LastResult& last = results_[row];
    if (state.statuses[row++] == Status::running) {
      activity.push_back({node, Status::running});
    } else if (is_done(last.status)) {
      activity.push_back({node, last.status, seconds_in(state.step - last.step)});
    }
  }
  return activity;
}

Handle PlaySession::running_leaf(Index agent) const {
  Handle deepest = Handle::none;
  const State& state = world_.state();
  for (Index node = 0; node < brain_of(world_.definitions(), state.identities[agent]).nodes.size(); ++node) {
    if (state.statuses[state.minds[agent].first_status + node] == Status::running)
      deepest = brain_sources(agent).parts[node];
  }
  return deepest;
}

}  // namespace skulk
