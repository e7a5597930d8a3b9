// Levels as other tools make them: one-sided floors, ready-baked navmeshes and high steps.

#include "app/cli/commands/commands.h"
#include "tests/support/errands.h"

namespace skulk {
namespace {

using OtherToolsLevels = ErrandLevel;

TEST_F(OtherToolsLevels, AFloorWithOneSideMufflesBothWays) {
  files.write("models/sheet.obj", "v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n");
  files.write("tables/archetypes.csv", "id,senses\nlistener,ears\n");
  files.write("tables/senses.csv", "id,wall_muffling\nears,10\n");
  for (const float height : {0.0F, 3.0F}) {
    start(fmt::format(
        R"(<mesh id="sheet" file="models/sheet.obj"/><agent id="a" archetype="listener" position="1 {} 2"/>)",
        height));
    for (const float range : {8.0F, 15.0F}) {
      happened.clear();
      world->apply({.kind = WorldCommand::Kind::noise,
                    .name = "noise",
                    .position = {1, 3 - height, 2},
                    .amount = range});
      run(0.1);
      EXPECT_EQ(count_of(EventKind::hear), range > 13 ? 1 : 0) << "at " << height << " m";
    }
  }
}

TEST_F(OtherToolsLevels, ALockedDoorStopsAgentsOnANavmeshFromAFile) {
  const std::string walls = R"(<box id="west" position="-10.5 2 0" size="19 4 0.3"/>
                               <box id="east" position="10.5 2 0" size="19 4 0.3"/>)";
  files.write_level(ground_box + walls);
  std::ostringstream said;
  ASSERT_EQ(run_bake({.path = files.path}, files.path / "ready.bin", false, {said, said}), exit_fine);
  for (const bool is_locked : {true, false}) {
    start(walls + fmt::format(R"(<door id="gate" size="2 2.4 0.1" bolted="{0}" state="{1}"/>
      <route id="r" mode="once"><point position="0 0 -5"/></route>
      <agent id="a" archetype="runner" position="0 0 5" route="r"/>)",
                              is_locked, is_locked ? "shut" : "open"),
          R"(navmesh="ready.bin")");
    run(8);
    EXPECT_EQ(body("a").position.z > 0, is_locked);
  }
}

TEST_F(OtherToolsLevels, ASweptBodyClimbsAStepThatItsNavmeshLeadsOver) {
  files.write("tables/archetypes.csv", "id,tree,speed,movement\nrunner,behaviours/guard.xml,3,stiff\n");
  files.write("tables/movement.csv", "id,step_height\nstiff,0.1\n");
  std::vector<Errand> errands{{{-5, 0, 0}, {5, 0.38, 0}}};
  begin(std::string(ground_box) + R"(<box id="dais" position="5 0.19 0" size="8 0.38 8"/>)", errands);
  finish(errands, 10);
  EXPECT_EQ(errands[0].result, Errand::Result::reached);
  EXPECT_THAT(errands[0].end, IsNear(errands[0].to, 0.5));
}

}  // namespace
}  // namespace skulk
