#pragma once

#include "editors/compiler/models/character.h"
#include "runtime/systems/pose/poser.h"
#include "tests/support/level_fixture.h"
#include "tests/support/stick_figure.h"

namespace skulk {

inline constexpr auto stick_animation = "animations/stick.anim";

/// A project with a stick figure, and an animator to play it by hand.
class AnimationFixture : public LevelFixture, public AnimationListener {
 protected:
  /// Writes the figure, and an animation file of these members.
  void write_stick(std::string_view members, std::string_view attributes = {}) const;
  /// The same, and compiles it. It must have no problem.
  void load(std::string_view members, std::string_view attributes = {});

  [[nodiscard]] const AnimationDef& def() const { return character->def; }
  [[nodiscard]] Index motion(std::string_view id) const { return index_by_id(def().motions, id); }
  /// As a state would.
  void rest_on(std::string_view id) {
    animator.layers[def().motions.at(motion(id)).layer].resting = motion(id);
  }
  /// In one step. The root motion is added to `travel`.
  void pass(float seconds);
  [[nodiscard]] Vec3 joint(std::string_view name, const Ground* ground = nullptr);

  void on_notify(Index from, Index notify) override { heard.push_back(def().motions[from].notifies[notify]); }
  void on_end(Index from) override { heard.push_back("end of " + def().motions[from].id); }

  StickFigure figure;
  std::shared_ptr<const Character> character;
  Animator animator;
  Poser poser;
  Travel travel;
  std::vector<std::string> heard;
};

}  // namespace skulk
