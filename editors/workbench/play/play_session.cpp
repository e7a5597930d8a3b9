#include "editors/workbench/play/play_session.h"

namespace skulk {

PlaySession::PlaySession(std::shared_ptr<const Stage> stage, SourceMap sources, std::uint64_t seed)
    : world_(std::move(stage), seed), sources_(std::move(sources)) {
  on_step(world_.state(), {});
  for (Index agent = 0; agent < sources_.actors.size(); ++agent) agents_[sources_.actors[agent]] = agent;
}

void PlaySession::advance(double seconds) {
  owed_seconds_ += seconds;
  const auto steps = static_cast<Step>(owed_seconds_ * steps_per_second);
  owed_seconds_ -= seconds_in(steps);
  for (Step i = 0; i < steps; ++i) step();
}

void PlaySession::step() {
  world_.step(threads_, this);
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
  const Identity& identity = world_.state().identities[agent];
  return identity.actor != no_index ? sources_.actors[identity.actor] : sources_.spawners[identity.spawner];
}

void PlaySession::remove_agents_of(Handle source) {
  for (Index agent = 0; agent < world_.state().identities.size(); ++agent) {
    if (source_of(agent) != source || world_.state().identities[agent].alive == 0) continue;
    world_.remove_agent(agent);
    events_.push_back({world_.state().step, {EventKind::despawn, agent}});
  }
}

void PlaySession::on_step(const State& state, std::span<const NodeReport> reports) {
  results_.resize(state.statuses.size());
  for (const NodeReport& report : reports)
    results_[state.minds[report.agent].first_status + report.node] = {report.status, state.step};
  for (const Event& event : state.events) events_.push_back({state.step, event});
}

Index PlaySession::agent_of(Handle object) const {
  const auto found = agents_.find(object);
  return found == agents_.end() ? no_index : found->second;
}

std::vector<PlaySession::NodeActivity> PlaySession::activity_of(Index agent) const {
  const State& state = world_.state();
  const Index tree = world_.definitions().archetypes[state.identities[agent].archetype].tree;
  if (tree == no_index) return {};
  std::vector<NodeActivity> activity;
  Index row = state.minds[agent].first_status;
  for (const Handle node : sources_.nodes[tree]) {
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
  for (const NodeActivity& each : activity_of(agent)) {
    if (each.status == Status::running) deepest = each.node;
  }
  return deepest;
}

}  // namespace skulk
