#pragma once

#include "editors/model/animation/walk_course.h"
#include "editors/model/base/camera.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

struct PreviewOptions {
  bool skeleton = false;
  bool trails = false;
  bool onion_skin = false;
  bool slope = false;
  bool looks_at_camera = false;
  bool morphs = false;      ///< Lists the morph targets, with a slider for each.
  bool rest_poses = false;  ///< With a clip source selected, both skeletons rest, and a joint can be turned.
};

/// A motion of any animation file.
struct SetUp {
  Handle animation = Handle::none;
  std::string motion;
};

/// An open animation file: what its preview plays, and where that has got to. It follows the selection and
/// the edits.
class AnimationSession {
 public:
  AnimationSession(Workbench& bench, Handle root);

  /// Its model is null while that loads, or if it cannot be read.
  [[nodiscard]] const Character& character() const { return *character_; }
  [[nodiscard]] const Routine& routine() const { return routine_; }
  /// The clip or blend that is shown, even one that cannot play. May be Handle::none.
  [[nodiscard]] Handle shown() const { return shown_; }
  /// The shown clip or blend, compiled. Null if it cannot be played.
  [[nodiscard]] const MotionDef* motion() const {
    return routine_.motion == no_index ? nullptr : &character_->def.motions[routine_.motion];
  }
  /// The child of the root that the selection is, or lies in. May be Handle::none.
  [[nodiscard]] Handle selected_member() const;

  void show(Handle motion);
  /// Previews the transition from the shown motion to this one. Handle::none ends that preview.
  void change_to(Handle motion);
  void set_change_time(float seconds);
  /// Plays another motion alongside the shown one. A set-up without an animation ends the comparison.
  void compare_with(SetUp other);
  /// The character of the set-up given to compare_with. Null if that set-up cannot be played.
  [[nodiscard]] const Character* other_character() const { return other_.get(); }
  [[nodiscard]] Routine other_routine() const;
  [[nodiscard]] Result<> run_chart(bool runs);
  [[nodiscard]] ChartRun* chart() const { return chart_.get(); }
  /// Walks the character round the test course, at the speed of the sliders.
  [[nodiscard]] Result<> walk_course(bool walks);
  [[nodiscard]] const Lap* lap() const { return lap_.get(); }

  /// The agent of a running level that the preview mirrors.
  struct Live {
    std::string agent;
    Frame frame;
  };
  /// Set while Play's watched agent has this animation, until the sliders or a clip are taken in hand.
  [[nodiscard]] const std::optional<Live>& live() const { return live_; }
  [[nodiscard]] bool can_follow_play() const { return watched_agent() != no_index; }
  void set_following_play(bool follows);

  void set_parameter(Index parameter, float value);
  /// The speed over the ground that the shown motion stands for: m/s to the right, and forward.
  [[nodiscard]] Vec2 ground_velocity() const;

  [[nodiscard]] float seconds() const { return lap_ ? lap_->seconds() : routine_.seconds(character_->def); }
  /// The same, except that a clip alone counts in its own seconds, whatever its playback rate.
  [[nodiscard]] float own_seconds() const;
  /// The seconds of one frame, or else of a simulation step.
  [[nodiscard]] float frame_seconds() const { return frame_rate > 0 ? 1 / frame_rate : step_seconds; }
  [[nodiscard]] float time() const { return share_ * seconds(); }
  [[nodiscard]] float earlier_time() const { return earlier_; }
  /// How far the preview's floor has scrolled.
  [[nodiscard]] Vec2 drift() const { return drift_; }
  void seek(float time);
  /// Pauses, and moves by whole frames.
  void step(int steps);
  void set_playing(bool playing);
  [[nodiscard]] bool is_playing() const { return is_playing_; }
  /// Advances the preview by real time, if it is playing.
  void advance(float real_seconds);
  void frame();

  Workbench& bench;
  const Handle root;
  Camera camera;
  PreviewOptions options;
  std::vector<Joint> chosen_joints;
  std::map<Joint, float> morph_overrides;  ///< Weights that are set by hand, by their joint.
  float speed = 1;
  float frame_rate = 0;  ///< Frames a second that the timeline counts in. At zero it shows seconds.
  bool loops = true;

  Signal<> changed;  ///< The character or the motion that it plays has changed.
  Signal<> moved;    ///< Only the time, a parameter or the view has changed.

 private:
  void follow_edits();
  void follow_selection();
  void find_motions();
  [[nodiscard]] Index watched_agent() const;
  void follow_play();
  void pass(float seconds);

  std::shared_ptr<const Character> character_;
  std::shared_ptr<const Character> other_;
  SetUp other_set_up_;
  Handle shown_ = Handle::none;
  Handle next_ = Handle::none;
  Routine routine_;
  std::map<std::string, float> set_parameters_;
  std::unique_ptr<ChartRun> chart_;
  std::unique_ptr<Lap> lap_;
  std::optional<Live> live_;
  bool follows_play_ = true;
  bool could_follow_play_ = false;
  /// The playhead as a fraction of the length, so that the feet stay in phase when a blend's length changes.
  float share_ = 0;
  float earlier_ = 0;
  float owed_ = 0;  ///< Seconds that the chart has yet to step through.
  Vec2 drift_{};
  bool is_playing_ = true;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
