#pragma once

#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/level_session.h"
#include "editors/model/play/play_reporter.h"
#include "editors/model/play/player_view.h"
#include "editors/model/play/profile_log.h"
#include "editors/model/play/watched_agent.h"

namespace skulk {

enum class PlayState : std::uint8_t {
  stopped,
  starting,  ///< Waiting for models to load and the navmesh to bake.
  playing,
  paused,
};

/// Those that the window offers.
inline constexpr std::array play_speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

/// What has become of the edits that were made during a run.
enum class EditState : std::uint8_t {
  applied,
  waiting,  ///< For a bake or a model.
  refused,  ///< They have errors.
};

/// Play, Pause, Step, Stop and rewinding for one level. An edit takes effect at the moment that is shown.
class PlayControl {
 public:
  PlayControl(LevelSession& level, const NodeLibrary& library);
  ~PlayControl() { level_.play = nullptr; }

  void play();
  /// Plays a playtest of this level, with its inputs, and pauses where it fails or ends.
  void watch_playtest(Handle playtest);
  /// Shows a run of a playtest that was compiled elsewhere, paused at a step.
  void show_run(PlayablePtr level, std::uint64_t seed, Step step);
  /// Plays this level with inputs that were worked out elsewhere.
  void play_inputs(std::vector<WorldCommand> inputs);
  /// Shows a recording of this level, paused at its start.
  void open(Recording recording);
  /// Plays at the controls, and at Stop puts the inputs into a playtest of this level, in place of its own.
  void record_into(Handle playtest);
  /// Plays at the controls, with the player at this spot.
  void play_from(Vec3 spot);
  /// Shows the level, paused, as it is this long after a sequence has been started at its very beginning.
  void scrub(Handle sequence, float seconds);
  /// The sequence that this run was started for.
  [[nodiscard]] Handle scrubbed() const { return plan_.scrubbed; }
  void pause();
  /// Takes one step, and stays paused.
  void step();
  void stop();
  /// Pauses at the nearest step that is recorded.
  void seek(Step step);
  /// How many seconds of play pass in a real one.
  [[nodiscard]] double speed() const { return speed_; }
  void set_speed(double speed);
  /// Starts a Play that was waiting for the bake, or applies the edits that were waiting for it.
  void poll();
  /// Lets real time pass. After a long stall it lets the simulation fall behind rather than race.
  void advance(double seconds);
  /// Takes this many steps at once, whether playing or paused.
  void skip(Step steps);
  /// Makes a spawner's next wave begin at the next step.
  void release_wave(Handle spawner);
  /// Takes an actor out of this run, or all the living agents that a spawner has made.
  void remove_agents_of(Handle source);

  /// What the player does, or a provocation. It does nothing unless the level is playing or paused.
  void apply(const WorldCommand& input);

  /// Hands the keyboard, the mouse and the camera to the player, or back. It starts Play if need be.
  void set_at_controls(bool at_controls);
  [[nodiscard]] bool has_player() const;
  [[nodiscard]] Handle recording() const { return plan_.recording; }
  /// The actor or the spawner that was last selected.
  [[nodiscard]] Handle watched_object() const { return watched_.object(); }

  /// The level as it is now, which must have been baked. Null, with the reasons reported, if it has errors.
  [[nodiscard]] PlayablePtr load_for_test(Report& report, Handle playtest = Handle::none) const;

  [[nodiscard]] PlayState state() const { return state_; }
  /// Null unless playing or paused.
  [[nodiscard]] const PlaySession* session() const { return session_.get(); }
  [[nodiscard]] PlaySession* session() { return session_.get(); }
  /// The agent whose brain is shown: at first, the last that was selected. no_index if there is none.
  [[nodiscard]] Index watched() const { return session_ ? level_.watched_agent : no_index; }
  void watch(Index agent);
  /// Tells the panels what has happened since they last heard.
  void report_steps();
  /// What kept the last Play from starting, or stopped an agent in it.
  [[nodiscard]] const Diagnostics& problems() const { return problems_; }
  [[nodiscard]] EditState edits() const { return edits_; }
  /// Of this run, or else of the last.
  [[nodiscard]] const ProfileLog& profile() const { return profile_; }
  /// Whether poll has anything left to do.
  [[nodiscard]] bool is_busy() const {
    return state_ == PlayState::starting || (edits_ == EditState::waiting && plan_.scrubbed == Handle::none);
  }

  Signal<> state_changed;
  Signal<> stepped;
  Signal<> problems_changed;
  Signal<> refused;
  /// What was logged after this step is no longer past.
  Signal<Step> rewound;
  PlayReporter reporter;

 private:
  /// What a run was started for.
  struct Plan {
    Handle playtest = Handle::none;   ///< To play.
    Handle recording = Handle::none;  ///< A playtest to record into.
    Handle scrubbed = Handle::none;   ///< A sequence.
    std::vector<WorldCommand> inputs;
    std::optional<Vec3> start_spot;
  };

  void request(PlayState wanted);
  /// Starts what is missing. True if the level's models are loaded and its bake is over.
  bool is_ready();
  void start();
  void adopt(std::unique_ptr<PlaySession> session);
  void apply_edits();
  /// After something that may have replaced a future in which there were edits.
  void follow_branch();
  void log_events();
  void enter(PlayState state);
  void start_scrubbed();

  LevelSession& level_;
  const NodeLibrary& library_;
  PlayState state_ = PlayState::stopped;
  PlayState wanted_ = PlayState::playing;
  ProfileLog profile_;
  std::unique_ptr<PlaySession> session_;
  WatchedAgent watched_;
  PlayerView player_view_;
  Diagnostics problems_;
  EditState edits_ = EditState::applied;
  std::weak_ptr<const PlayableLevel> latest_;  ///< The one that has all the edits.
  double speed_ = 1;
  Plan plan_;
  std::vector<Subscription> subscriptions_;
  std::vector<Subscription> session_subscriptions_;
};

}  // namespace skulk
