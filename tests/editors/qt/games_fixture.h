#pragma once

#include "runtime/systems/camera/camera_director.h"
#include "tests/editors/qt/pilot.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/sample_copy.h"
#include "tests/support/testing.h"

namespace skulk {

/// Plays the samples by key and mouse events.
class Games : public WindowFixture {
 protected:
  /// Paused, so that the test decides when time passes.
  void start(const char* sample) {
    copy_sample(sample, files);
    open();
    press({"F10"});
    wait_for([&] { return level().is_in_game; }, "the controls");
    wait_for([&] { return find("viewport").hasFocus(); }, "the keyboard");
  }

  /// The same, but recording into one of its playtests.
  void record(const char* sample, const std::string& playtest) {
    copy_sample(sample, files);
    open();
    sample_ = sample;
    recorded_ = fmt::format("playtests/{}.playtest", playtest);
    const Handle root = bench().project.document(recorded_)->root();
    window->workspace()->open(*bench().project.document(level_path(playtest_level(bench().project, root))));
    settle();
    PlayControl& play = bench().level()->play;
    play.record_into(root);
    play.pause();
    wait_for([&] { return level().is_in_game && find("viewport").hasFocus(); }, "the controls");
  }

  /// With SKULK_RECORDINGS set to the folder of the samples, it replaces the one there.
  void expect_the_recording_to_win() {
    press({"Shift+F5"});
    press({"Ctrl+S"});
    EXPECT_EQ(run_program("skulk", {"test", files.path / recorded_}).errors, "");
    if (const char* folder = std::getenv("SKULK_RECORDINGS"))
      std::filesystem::copy(files.path / recorded_, folder / sample_ / recorded_,
                            std::filesystem::copy_options::overwrite_existing);
  }

  void picture(const std::string& name) {
    settle();
    save_screenshot(name);
  }

  [[nodiscard]] Vec3 feet() const { return player_in(world()).position; }
  [[nodiscard]] const Motor& motor() const {
    return *motor_of(world().state(), world().loaded_level().lookup->player);
  }
  [[nodiscard]] bool is_playing() const {
    return result() == GameResult::playing && world().state().step < steps_in(240);
  }

  /// The movement keys that lead there under the camera in use.
  [[nodiscard]] Keys keys_for(Vec3 goal) const {
    const Vec3 way =
        direction_of(yaw_of(goal - feet()) - heading_of_camera(world().definitions(), world().state()));
    Keys keys;
    if (std::abs(way.x) > 0.38F) keys.insert(way.x > 0 ? Qt::Key_A : Qt::Key_D);
    if (std::abs(way.z) > 0.38F) keys.insert(way.z > 0 ? Qt::Key_W : Qt::Key_S);
    return keys;
  }

  /// In a straight line, with other keys held too.
  void head_for(Vec3 goal, const Keys& others = {}, float within = 0.4F) {
    for (int turn = 0; turn < 120 && ground_distance(feet(), goal) > within && is_playing(); ++turn) {
      Keys keys = keys_for(goal);
      keys.insert(others.begin(), others.end());
      hold(keys, 3);
    }
  }

  void hold_until(const Keys& keys, const std::function<bool()>& condition) {
    while (!condition() && is_playing()) hold(keys, 1);
  }

  [[nodiscard]] const World& world() const { return level().play->world(); }
  [[nodiscard]] GameResult result() const { return world().state().game.result; }

  void hold(const Keys& keys, Step steps = steps_between_decisions) {
    for (const Qt::Key key : held) {
      if (!keys.contains(key)) QTest::keyRelease(&find("viewport"), key);
    }
    for (const Qt::Key key : keys) {
      if (!held.contains(key)) QTest::keyPress(&find("viewport"), key);
    }
    held = keys;
    bench().level()->play.skip(steps);
  }

  void walk_to(Vec3 goal) {
    Pilot pilot(world());
    for (int turn = 0; turn < 600 && glm::distance(player_in(world()).position, goal) > 0.6F &&
                       result() == GameResult::playing;
         ++turn)
      hold(pilot.keys_towards(world(), goal));
    hold({});
  }

  void expect_result(GameResult wanted, const char* banner, const char* picture) {
    hold({}, 30);
    settle();
    save_screenshot(picture);
    EXPECT_EQ(result(), wanted);
    EXPECT_EQ(bench().level()->tools.overlay().hud.value().result, banner);
    EXPECT_FALSE(bench().has_unsaved_edits());
  }

  Keys held;

 private:
  Path sample_;
  std::string recorded_;
};

}  // namespace skulk
