#pragma once

#include <thread>

#include "tests/support/game_fixture.h"

namespace skulk {

/// Keeps a test's games apart from the user's, and from other tests'.
struct PrivateLinkFolder : ScratchFolder {
  PrivateLinkFolder() { set_environment("SKULK_LINK_DIR", path.string()); }
};

/// A game with its link open, and a workbench on its project. They take turns on one thread.
class LinkFixture : public GameFixture {
 protected:
  ~LinkFixture() override { bench.reset(); }

  /// Starts the game and the editor, and attaches.
  void attach(std::string_view objects) {
    start(objects);
    ASSERT_OK(skulk_open_link(world, &link_def));
    open();
    bench->attachment.attach(GameFinder(bench->project));
    exchange_until([&] { return bench->attachment.live() != nullptr; });
  }

  /// Lets both ends talk, while the game takes no step.
  void exchange_until(const std::function<bool()>& is_done) {
    for (const double deadline = wall_clock() + 60; !is_done();
         std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      ASSERT_LT(wall_clock(), deadline) << bench->attachment.status();
      exchange();
    }
  }
  void exchange() {
    EXPECT_OK(skulk_poll_link(world));
    bench->poll();
    bench->attachment.poll();
  }

  /// Frames of one step, unless the editor has paused the game.
  void run_frames(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      exchange();
      exchange();
      if (each_frame) each_frame();
      run(1.0 / 60);
    }
  }
  void expect_same_state() {
    exchange_until(
        [&] { return play().session() != nullptr && play().session()->world().hash() == hash(world); });
    EXPECT_EQ(bench->attachment.live()->fault(), "");
  }

  [[nodiscard]] skulk_link link() const {
    skulk_link status{};
    EXPECT_OK(skulk_get_link(world, &status));
    return status;
  }
  [[nodiscard]] Step game_step() const {
    skulk_game game{};
    EXPECT_OK(skulk_get_game(world, &game));
    return game.step;
  }

  PrivateLinkFolder adverts;
  skulk_link_def link_def = skulk_default_link_def();
  std::function<void()> each_frame;
};

}  // namespace skulk
