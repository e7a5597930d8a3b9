#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

using Playing = LevelFixture;

TEST_F(Playing, PauseHoldsStepAdvancesAndStopLeavesTheDocuments) {
  open();
  const std::string before = text_of();
  play_for(1);
  play().pause();
  play().advance(0.25);
  play().step();
  EXPECT_EQ(play().session()->world().state().step, 61);
  play().stop();
  EXPECT_EQ(level().play, nullptr);
  EXPECT_EQ(text_of(), before);
  EXPECT_FALSE(bench->has_unsaved_edits());
}

TEST_F(Playing, TheFrameRateChangesNothing) {
  open();
  const auto hash_at = [&](int frames_per_second) {
    play().stop();
    play().play();
    for (int frame = 0; frame < 8 * frames_per_second; ++frame) play().advance(1.0 / frames_per_second);
    play().skip(500 - play().session()->world().state().step);
    return play().session()->world().hash();
  };
  EXPECT_EQ(hash_at(7), hash_at(144));
}

TEST_F(Playing, WaitsForTheBake) {
  open();
  bench->history.apply("", [&](Transaction& edit) { edit.remove(object("hut").handle); });
  play().play();
  settle();
  EXPECT_EQ(play().session()->world().loaded_level().navmeshes[0]->islands(), 1);
}

TEST_F(Playing, ShowsTheRunningNodes) {
  files.write_tree(R"(<Sequence><FollowRoute until="wait"/><LookAround/></Sequence>)");
  open();
  play_for(1);
  EXPECT_EQ(play().watched(), play().session()->agent_of(object("sentry").handle));
  EXPECT_EQ(bench->project[play().session()->running_leaf(0)].tag, "FollowRoute");
  play_for(2);
  EXPECT_EQ(bench->project[play().session()->running_leaf(0)].tag, "LookAround");
}

}  // namespace
}  // namespace skulk
