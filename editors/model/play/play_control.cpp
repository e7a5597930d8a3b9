#include "editors/model/play/play_control.h"

#include <algorithm>

#include "core/assets/animation_lookup.h"
#include "core/assets/level_types.h"
#include "core/assets/playtest_types.h"
#include "editors/analysis/playtest/event_text.h"
#include "editors/model/level/game_view.h"
#include "editors/model/level/shot_preview.h"
#include "runtime/world/commit.h"

namespace skulk {
namespace {

constexpr double longest_frame_seconds = 0.5;
constexpr std::uint64_t play_seed = 1;  // The default of `skulk play`, so that both show the same run.

}  // namespace

PlayControl::PlayControl(LevelSession& level, const NodeLibrary& library) : level_(level), library_(library) {
  subscriptions_.push_back(level.selection.changed.subscribe([this] {
    for (const Handle handle : level_.selected()) {
      const TypeDecl* type = level_.project.type_of(handle);
      if (dynamic_cast<const WalkerType*>(type) != nullptr) watch_agent_of(handle);
    }
    if (session_) stepped();
  }));
  subscriptions_.push_back(
      level.history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
        if (level_.project.elements().find(watched_) == nullptr) watched_ = Handle::none;
        if (cause == ChangeCause::preview || cause == ChangeCause::cancel) return;
        if (!std::exchange(problems_, {}).empty()) problems_changed();
        if (session_ && std::exchange(edits_, EditState::waiting) != EditState::waiting) state_changed();
      }));
}

void PlayControl::watch_agent_of(Handle source) {
  watched_ = source;
  if (!session_ || (level_.watched_agent != no_index && session_->source_of(level_.watched_agent) == source))
    return;
  const std::vector<Identity>& agents = session_->world().state().identities;
  for (Index agent = size_of(agents); agent-- > 0;) {
    if (agents[agent].alive != 0 && session_->source_of(agent) == source) level_.watched_agent = agent;
  }
}

void PlayControl::watch(Index agent) {
  level_.watched_agent = agent;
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
    poll();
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

void PlayControl::watch_playtest(Handle playtest) {
  stop();
  playtest_ = playtest;
  play();
}

void PlayControl::show_run(PlayablePtr level, std::uint64_t seed, Step step) {
  stop();
  enter(PlayState::starting);
  adopt(std::make_unique<PlaySession>(std::move(level), seed));
  enter(PlayState::paused);
  while (session_->now() < step) skip(step - session_->now());
}

void PlayControl::play_inputs(std::vector<TimedInput> inputs) {
  stop();
  planned_inputs_ = std::move(inputs);
  play();
}

void PlayControl::open(Recording recording) {
  stop();
  enter(PlayState::starting);
  adopt(std::make_unique<PlaySession>(std::move(recording)));
  enter(PlayState::paused);
}

void PlayControl::record_into(Handle playtest) {
  stop();
  recording_ = playtest;
  wants_controls_ = true;
  play();
}

void PlayControl::play_from(Vec3 spot) {
  if (session_) apply({.kind = InputKind::place, .position = spot});
  if (!session_) start_spot_ = spot;
  set_at_controls(true);
}

void PlayControl::scrub(Handle sequence, float seconds) {
  const Step step = steps_in(seconds) + 1;
  if (!session_ || scrubbed_ != sequence || edits_ != EditState::applied) stop();
  if (session_) session_->seek(step);
  scrubbed_ = sequence;
  level_.playhead = seconds;
  request(PlayState::paused);
  if (session_) skip(step - session_->world().state().step);
}

void PlayControl::start_scrubbed() {
  const Definitions& definitions = session_->world().definitions();
  for (const SequenceDef& sequence : definitions.sequences) {
    const std::string& id = definitions.texts[sequence.id].text;
    apply({InputKind::signal, id, id == level_.project[scrubbed_].id() ? "start" : "stop"});
  }
  session_->take_steps(steps_in(level_.playhead) + 1);
}

bool PlayControl::has_player() const {
  return std::ranges::any_of(level_.scene.markup(), [&](const auto& entry) {
    // The scene may not have heard of an edit yet.
    const Element* object = level_.project.elements().find(entry.first);
    return object != nullptr && object->tag == player_type.facts.tag;
  });
}

void PlayControl::apply(const Input& input) {
  if (!session_) return;
  // A key that comes up after a rewind must not replace what was recorded.
  if (input.kind <= InputKind::leave && !level_.is_in_game && session_->now() < session_->recording().end)
    return;
  session_->apply(input);
  follow_branch();
  level_.view_changed();
}

void PlayControl::set_at_controls(bool at_controls) {
  wants_controls_ = at_controls;
  if (!session_) return at_controls ? play() : void();
  level_.is_in_game = at_controls && session_->world().loaded_level().lookup->player != no_index;
  if (level_.is_in_game && !editing_camera_) editing_camera_ = level_.camera;
  // Whoever has left stands still, since a route would take the player away.
  if (level_.is_in_game && session_->referee() == nullptr) apply({InputKind::move});
  follow_player();
  enter(at_controls ? PlayState::playing : state_);
}

void PlayControl::follow_player() {
  if (!level_.is_in_game) return;
  level_.camera = camera_for(session_->world().state().camera.shot, level_.camera.size);
}

void PlayControl::pause() {
  if (state_ != PlayState::stopped) request(PlayState::paused);
}

void PlayControl::step() {
  request(PlayState::paused);
  skip(1);
}

void PlayControl::seek(Step step) {
  if (!session_) return;
  // Whoever leaves the controls stands still.
  if (level_.is_in_game && session_->referee() == nullptr) apply({InputKind::move});
  level_.is_in_game = wants_controls_ = false;
  if (state_ != PlayState::paused) enter(PlayState::paused);
  session_->seek(step);
  rewound(session_->now());
  report_steps();
}

void PlayControl::set_speed(double speed) {
  speed_ = speed;
  state_changed();
}

void PlayControl::stop() {
  session_subscriptions_.clear();
  const std::unique_ptr<PlaySession> ended = std::move(session_);
  level_.play = nullptr;
  level_.is_in_game = wants_controls_ = false;
  if (const auto camera = std::exchange(editing_camera_, std::nullopt)) {
    const Vec2 size = std::exchange(level_.camera, *camera).size;
    level_.camera.resize(size);
  }
  if (const Handle playtest = std::exchange(recording_, Handle::none);
      ended && level_.project.elements().find(playtest) != nullptr)
    level_.history.apply("Record playtest", [&](Transaction& edit) {
      remove_cues(edit, playtest);
      write_cues(edit, playtest, ended->inputs(), ended->now());
    });
  playtest_ = scrubbed_ = Handle::none;
  planned_inputs_.clear();
  start_spot_.reset();
  verdicts_told_ = 0;
  edits_ = EditState::applied;
  enter(PlayState::stopped);
}

bool PlayControl::is_ready() {
  if (level_.history.previewing()) return false;
  // Which starts loading any that are not loaded yet.
  for (const Handle animation : animations_of(level_.project))
    level_.models.characters.get(level_.project, animation);
  if (level_.models.loading()) return false;
  if (level_.navigation.wants_bake()) level_.bake(false);
  return level_.navigation.progress() == nullptr;
}

void PlayControl::poll() {
  if (!is_busy() || !is_ready()) return;
  if (session_) return apply_edits();
  if (level_.navigation.up_to_date()) return start();
  stop();
  if (!level_.navigation.error().empty()) refused();
}

PlayablePtr PlayControl::load_for_test(Report& report, Handle playtest) const {
  auto prepared =
      PreparedLevel::of(report, level_.root, library_, level_.models,
                        level_.project.elements().find(playtest) != nullptr ? playtest : Handle::none);
  if (!prepared) return nullptr;
  const auto loaded = std::move(*prepared).load(*level_.navigation.baked(), library_,
                                                session_ ? session_->level().get() : nullptr);
  if (!loaded) report.add(Severity::error, level_.root, loaded.error());
  return loaded.value_or(nullptr);
}

void PlayControl::apply_edits() {
  Report report(level_.project);
  const std::optional<CompiledPlaytest>& playtest = session_->level()->playtest;
  const PlayablePtr edited = level_.navigation.up_to_date()
                                 ? load_for_test(report, playtest ? playtest->root : Handle::none)
                                 : nullptr;
  edits_ = edited ? EditState::applied : EditState::refused;
  if (edited) {
    session_->change_level(edited);
    latest_ = session_->level();
  } else {
    problems_ = report.finish();
    problems_changed();
  }
  enter(state_);
}

void PlayControl::follow_branch() {
  // With an edit still ahead on the recording, there is no need.
  if (session_->recording().segments.back().level == latest_.lock() || edits_ != EditState::applied) return;
  edits_ = EditState::waiting;
  state_changed();
}

void PlayControl::find_watched_again() {
  const World& world = session_->world();
  level_.watched_agent = agent_named(world.definitions(), world.state(), watched_name_);
  if (level_.watched_agent == no_index && watched_ != Handle::none) watch_agent_of(watched_);
  const Referee* referee = session_->referee();
  verdicts_told_ = referee == nullptr ? 0 : referee->failures().size() + (referee->is_over(world) ? 1 : 0);
}

void PlayControl::adopt(std::unique_ptr<PlaySession> session) {
  const Project& project = level_.project;
  session_ = std::move(session);
  profile_.follow(*session_);
  latest_ = session_->recording().segments.back().level;
  session_subscriptions_ = {session_->leaving.subscribe([this] {
                              log_events();
                              watched_name_ = name_of_agent(session_->world().definitions(),
                                                            session_->world().state(), level_.watched_agent);
                            }),
                            session_->arrived.subscribe([this] {
                              if (session_->world().loaded_level().lookup->player == no_index)
                                level_.is_in_game = wants_controls_ = false;
                              find_watched_again();
                            }),
                            session_->events_expiring.subscribe([this] { log_events(); }),
                            session_->rows_moved.subscribe([this](const IndexMap& rows) {
                              level_.watched_agent = rows(level_.watched_agent);
                              if (level_.watched_agent == no_index) watch_agent_of(watched_);
                            })};
  const std::vector<Handle>& actors = session_->sources().actors;
  const auto is_agent = [&](Handle actor) {
    return project.elements().find(actor) != nullptr && project.type_of(actor) == &agent_type;
  };
  if (const auto first = std::ranges::find_if(actors, is_agent);
      watched_ == Handle::none && first != actors.end())
    watched_ = *first;
  level_.watched_agent = no_index;
  watch_agent_of(watched_);
}

void PlayControl::start() {
  const Project& project = level_.project;
  Report report(project);
  const PlayablePtr level = load_for_test(report, playtest_);
  problems_ = report.finish();
  problems_changed();
  if (!level) {
    stop();
    refused();
    return;
  }
  const Element* seeded = project.elements().find(playtest_ != Handle::none ? playtest_ : recording_);
  adopt(std::make_unique<PlaySession>(
      level, seeded != nullptr ? static_cast<std::uint64_t>((*seeded)[playtest_type.seed]) : play_seed));
  session_->plan(planned_inputs_);
  if (start_spot_) apply({.kind = InputKind::place, .position = *start_spot_});
  const Index player = session_->world().loaded_level().lookup->player;
  const PlayState wanted = wanted_;
  if (project.elements().find(scrubbed_) != nullptr) {
    start_scrubbed();
  } else if (player != no_index && session_->referee() == nullptr && planned_inputs_.empty() &&
             (wants_controls_ || project[level->sources.actors[player]][player_type.controlled])) {
    set_at_controls(true);
  }
  enter(wanted);
}

void PlayControl::advance(double seconds) {
  if (state_ != PlayState::playing) return;
  session_->advance(std::min(seconds * speed_, longest_frame_seconds));
  report_steps();
}

void PlayControl::skip(Step steps) {
  if (!session_) return;
  session_->take_steps(steps);
  report_steps();
}

void PlayControl::release_wave(Handle spawner) {
  if (!session_) return;
  session_->release_wave(spawner);
  report_steps();
}

void PlayControl::remove_agents_of(Handle source) {
  if (!session_) return;
  session_->remove_agents_of(source);
  report_steps();
}

}  // namespace skulk
