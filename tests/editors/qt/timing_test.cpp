// Not a test but a benchmark, which needs the window: `./dev bench window` runs it.

#include "tests/editors/qt/window_fixture.h"
#include "tests/support/busy_town.h"
#include "tests/support/time_table.h"

namespace skulk {
namespace {

using WindowTiming = WindowFixture;

TEST_F(WindowTiming, DISABLED_EachAction) {
  TimeTable table("Action, in ms, by objects", 300, 1e-3);
  // Until it is drawn, baked and checked.
  const auto act = [&](const std::string& name, const auto& action) {
    table.time(name, [&] {
      action();
      settle();
    });
  };
  table.fill([&](int objects) {
    window.reset();
    SetUp();
    files.write("levels/main.level", busy_town(objects));
    table.time("Open, with the first bake", [&] { open(); });
    level().camera.look_from({10, 14, 18}, {10, 0, 2});
    level().view_changed();
    settle();
    act("Click an agent", [&] { click({12, 1, 4}); });
    ASSERT_EQ(selected().id(), "wife0");
    act("Drag it", [&] { drag({12, 0.05F, 4}, {13, 0.05F, 6}); });
    ASSERT_NE(object("wife0")[agent_type.position], Vec3(12, 0, 4));
    act("Undo", [&] { press({"Ctrl+Z"}); });
    act("Select a wall", [&] { click({4, 1, 8}); });
    act("Delete it", [&] { press({"Delete"}); });
    act("Undo that", [&] { press({"Ctrl+Z"}); });
    act("Select all", [&] { press({"Ctrl+A"}); });
    act("Select nothing", [&] { press({"Escape"}); });
    act("Play a first step", [&] { press({"F10"}); });
    act("Play another", [&] { press({"F10"}); });
    ASSERT_TRUE(bench().level()->play.session());
  });
}

}  // namespace
}  // namespace skulk
