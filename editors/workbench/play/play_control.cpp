#include "editors/workbench/play/play_control.h"

#include <algorithm>

#include "core/assets/animation_lookup.h"
#include "editors/workbench/check/project_check.h"
#include "editors/workbench/level/level_geometry.h"
#include "editors/workbench/play/event_text.h"

namespace skulk {
namespace {

constexpr double longest_frame_seconds = 0.5;
constexpr std::uint64_t play_seed = 1;  // The default of `skulk play`, so that both show the same run.

}  // namespace

PlayControl::PlayControl(LevelSession& level, const NodeLibrary& library) : level_(level), library_(library) {
  subscriptions_.push_back(level.selection.changed.subscribe([this] {
    for (const Handle handle : level_.selected()) {
      if (dynamic_cast<const WalkerType*>(level_.project.type_of(handle)) != nullptr) watch_agent_of(handle);
    }
    if (session_) stepped();
  }));
  subscriptions_.push_back(
      level.history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
        if (level_.project.elements().find(watched_) == nullptr) watched_ = Handle::none;
        if (cause == ChangeCause::preview || cause == ChangeCause::cancel) return;
        if (!std::exchange(problems_, {}).empty()) problems_changed();
        if (session_ && !std::exchange(outdated_, true)) state_changed();
      }));
}

void PlayControl::watch_agent_of(Handle source) {
  watched_ = source;
  if (!session_ || (watched_agent_ != no_index && session_->source_of(watched_agent_) == source)) return;
  const std::vector<Identity>& agents = session_->world().state().identities;
  for (Index agent = size_of(agents); agent-- > 0;) {
    if (agents[agent].alive != 0 && session_->source_of(agent) == source) watched_agent_ = agent;
  }
}

void PlayControl::watch(Index agent) {
  watched_agent_ = agent;
  watched_ = session_->source_of(agent);
  stepped();
}

void PlayControl::enter(PlayState state) {
  state_ = state;
  level_.play = session_.get();
  state_changed();
  stepped();
  level_.view_changed();
}

void PlayControl::request(PlayState wanted) {
  wanted_ = wanted;
  if (session_) {
    enter(wanted);
    return;
  }
  if (!level_.navigation.up_to_date() && level_.navigation.progress() == nullptr)
    level_.navigation.invalidate();
  enter(PlayState::starting);
  poll();
}

void PlayControl::play() {
  request(PlayState::playing);
}

void PlayControl::pause() {
  if (state_ != PlayState::stopped) request(PlayState::paused);
}

void PlayControl::step() {
  request(PlayState::paused);
  skip(1);
}

void PlayControl::stop() {
  session_.reset();
  outdated_ = false;
  enter(PlayState::stopped);
}

void PlayControl::poll() {
  LevelNavigation& navigation = level_.navigation;
  if (state_ != PlayState::starting || level_.history.previewing()) return;
  // Which starts loading any that are not loaded yet.
  for (const Handle animation : animations_of(level_.project))
    level_.models.characters.get(level_.project, animation);
  if (level_.models.loading()) return;
  if (navigation.wants_bake()) level_.bake(false);
  if (navigation.progress() != nullptr) return;
  if (navigation.up_to_date()) {
    start();
    return;
  }
  stop();
  if (!navigation.error().empty()) refused();
}

void PlayControl::start() {
  const Project& project = level_.project;
  Report report(project);
  CompiledLevel compiled = compile_level(report, level_.root, library_, level_.models);
  check_models(report, level_.root, level_.models);
  if (const Document* settings = project.document(project_file);
      settings != nullptr && report.readable(*settings))
    check_settings(report, settings->root(), false);
  if (!has_errors(report.diagnostics)) {
    add_geometry(compiled.definitions, bake_input_of(project, level_.root, level_.models).solids,
                 navmeshes_of(*level_.navigation.baked()));
    if (auto stage = Stage::create(std::move(compiled.definitions), library_)) {
      session_ = std::make_unique<PlaySession>(std::move(*stage), std::move(compiled.sources), play_seed);
    } else {
      report.add(Severity::error, level_.root, stage.error());
    }
  }
  problems_ = report.finish();
  problems_changed();
  if (!session_) {
    stop();
    refused();
    return;
  }
  const std::vector<Handle>& actors = session_->sources().actors;
  const auto is_agent = [&](Handle actor) { return project.type_of(actor) == &agent_type; };
  if (const auto first = std::ranges::find_if(actors, is_agent);
      watched_ == Handle::none && first != actors.end())
    watched_ = *first;
  watched_agent_ = no_index;
  watch_agent_of(watched_);
  enter(wanted_);
}

void PlayControl::advance(double seconds) {
  if (state_ != PlayState::playing) return;
  session_->advance(std::min(seconds, longest_frame_seconds));
  report_steps();
}

void PlayControl::skip(Step steps) {
  if (!session_) return;
  session_->take_steps(steps);
  report_steps();
}

void PlayControl::release_wave(Handle spawner) {
  if (session_) session_->release_wave(spawner);
}

void PlayControl::remove_agents_of(Handle source) {
  if (!session_) return;
  session_->remove_agents_of(source);
  report_steps();
}

void PlayControl::report_steps() {
  const World& world = session_->world();
  for (const auto& [step, event] : session_->take_events()) {
    logged({step, session_->source_of(event.agent),
            name_of(world.definitions(), world.state().identities[event.agent]),
            describe(world.definitions(), world.state(), event)});
    if (event.kind != EventKind::fault) continue;
    problems_.push_back(
        diagnose_fault(level_.project, world.definitions(), session_->sources(), step, world.state(), event));
    problems_changed();
  }
  stepped();
  level_.view_changed();
}

}  // namespace skulk
