#pragma once

#include <deque>

#include "editors/compiler/models/character.h"
#include "editors/compiler/project/report.h"
#include "runtime/data/animation/animator.h"
#include "runtime/world/node_library.h"
#include "runtime/world/world.h"

namespace skulk {

// What the animation editor plays. All of it goes through the runtime's Animator.

/// A character at one time.
struct Frame {
  Animator animator;
  Travel travel;     ///< The root motion accumulated so far.
  float height = 0;  ///< Of the ground under it.
  Travel moved;      ///< As Poser::pose takes it.

  [[nodiscard]] Mat4 placement() const { return compose(up * height, {}, Vec3(1)) * travel.matrix(); }
};

/// A motion, and perhaps a change to another.
struct Routine {
  Index motion = no_index;
  Index next = no_index;
  float change_at = 0;  ///< Seconds.
  std::array<float, max_parameters> parameters{};

  [[nodiscard]] Vec2 cursor_of(const MotionDef& def) const;
  [[nodiscard]] float seconds(const AnimationDef& animation) const;
  /// `earlier` is the time spent in previous loops. Clips that run on their own clock continue from it.
  [[nodiscard]] Frame at(const AnimationDef& animation, float time, float earlier = 0) const;
};

/// A level with one agent, which has this character and its chart, if there is one. Null, with the reasons
/// reported, if that chart cannot run.
std::shared_ptr<const LoadedLevel> level_for_rehearsal(Report& report, const Character& character,
                                                       const NodeLibrary& library);

/// An animation's chart, running as it would for an agent whose parameters are set by hand.
class ChartRun {
 public:
  explicit ChartRun(std::shared_ptr<const LoadedLevel> loaded_level) : world_(std::move(loaded_level), 1) {}

  void step(const std::array<float, max_parameters>& parameters);
  /// Plays a motion over what the chart asks for, as PlayClip does.
  void act(Index motion);

  /// The last two seconds, up to now.
  [[nodiscard]] const std::deque<Frame>& frames() const { return frames_; }
  /// The chart's active states, or what stopped it.
  [[nodiscard]] std::string status() const { return status_; }

 private:
  World world_;
  std::deque<Frame> frames_;
  std::string status_;
};

}  // namespace skulk
