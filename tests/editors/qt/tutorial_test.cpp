#include <QSlider>
#include <QTreeWidget>

#include "editors/qt/level/wave_lane.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

/// docs/tutorial.md, step by step and with the mouse alone. Its screenshots are that page's pictures.
class Tutorial : public WindowFixture {
 protected:
  void picture(const std::string& name) {
    settle();
    save_screenshot("tutorial-" + name);
  }

  void block_out() {
    click_tool("add-box");
    drag({-14, 0, -12}, {14, 0, 12});
    click_tool("frame");

    take_from_shelf("Blockout", "Add wall");
    for (const Vec3 corner : {Vec3(-12, 0, -10), {4, 0, -10}, {4, 0, -4}, {-12, 0, -4}, {-12, 0, -10}})
      click(corner);
    take_from_shelf("Blockout", "Add doorway");
    choose("option:Opening", "Gate");
    click({-8, 1, -3.8F});
    click_tool("add-doorway");
    choose("option:Opening", "Window");
    click({-3, 1, -3.8F});

    take_from_shelf("Blockout", "Add box");
    choose("option:Height", "0.25 m");
    drag({-12, 3, -10}, {4, 3, -4});
    take_from_shelf("Blockout", "Add stairs");
    drag({2, 0, 3}, {2, roof, -6});
    picture("blockout");
  }

  void draw_route() {
    click_tool("add-route");
    for (const Vec3 point : {Vec3(-8, 0, 0), {-9, roof, -7}, {7, 0, 2}}) click(point);
    finish_line();
    click({-9, roof, -7});
    choose_in_field("field:action", "look-around");
    click_tool("add-agent");
    click({-8, 0, 0});
    EXPECT_NE(selected()[agent_type.route], "");
    click_row("outliner", "route");
    picture("route");
  }

  void add_kennel_and_territory() {
    click_tool("add-leash");
    drag({7, 0, -7}, {12, 0, -7});
    click_tool("add-agent");
    choose("option:Archetype", "dog");
    click({9, 0, -6});
    EXPECT_NE(selected()[agent_type.leash], "");

    click_tool("add-zone");
    for (const Vec3 corner :
         {Vec3(-13, 0, 2), {-8, 0, 2}, {-8, 0, 7}, {-1, 0, 7}, {-1, 0, 11}, {-13, 0, 11}, {-13, 0, 2}})
      click(corner);
    click_tool("add-agent");
    choose("option:Archetype", "exorcist");
    click({-10, 0, 9});
    EXPECT_NE(selected()[agent_type.territory], "");
    click_row("outliner", "zone");
    picture("kennel");
  }

  void add_waves() {
    click_tool("add-spawner");
    choose("option:Archetype", "rat");
    drag({9, 0, 8}, {11.5F, 0, 8});
    for (int twice = 0; twice < 2; ++twice) click_tool("add-wave");
    auto& lane = find<WaveLane>("lane:2");
    const auto on_lane = [&](double x) { return QPoint(static_cast<int>(x), lane.height() / 2); };
    drag(lane, on_lane(lane.end_handle_x()), on_lane(lane.end_handle_x() + lane.x_of(2) - lane.x_of(0)));
    choose_in_field("wave:3:archetype", "mimic");
    choose_in_field("wave:3:after", "cleared");
    picture("waves");
  }

  void add_rail() {
    click_tool("add-rail");
    choose("option:Above the ground", "4 m");
    for (const Vec3 spot : {Vec3(-11, 0, 5), {2, 0, 8}, {11, 0, 0}}) click(spot);
    finish_line();
    drag(grip("look at"), {-5, roof, -8});
    EXPECT_NE(selected()[rail_type.target], "");
    drag(find("scrubber"), {6, 8}, {120, 8});
    EXPECT_GT(level().playhead, 2.4);
    picture("rail");
  }

  static constexpr float roof = 3.25F;
};

TEST_F(Tutorial, ATwoStoreyCourtyardWithTheMouseAlone) {
  files.write_level("");
  open();
  block_out();
  draw_route();
  add_kennel_and_territory();
  add_waves();
  add_rail();
  EXPECT_EQ(as_text(bench().problems()), "");

  click_row("outliner", "spawner");
  click_tool("play");
  PlayControl& play = bench().level()->play;
  wait_for([&] { return play.session() != nullptr; }, "Play to start");
  play.skip(steps_in(16));
  const SpawnerState& waves = *play.session()->state_of_spawner(selected().handle);
  EXPECT_EQ(waves.living, 6);
  EXPECT_THAT(find<QTreeWidget>("events").findItems("reached point 2", Qt::MatchStartsWith, 2), SizeIs(1));
  picture("play");
  click_tool("remove-agents");
  wait_for([&] { return waves.waves_begun == 3; }, "the third wave");

  click_tool("stop");
  click_tool("save");
  EXPECT_EQ(run_program("skulk", {"check", files.path}).errors, "");
}

}  // namespace
}  // namespace skulk
