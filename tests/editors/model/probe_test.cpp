#include "editors/model/tools/probe_tool.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class Probing : public LevelFixture {
 protected:
  void ask_which(std::string_view question) {
    if (!bench) {
      open(
          R"(<box id="wall" position="0 1 0" size="0.4 2 10"/><box id="table" position="-10 1 -12" size="5 0.2 5"/>
              <ramp id="steep" position="10 1.5 12" size="4 3 2" rotation="0 180 0"/>
              <box id="plank" position="10 0.5 -10" size="8 1 1"/>
              <area id="pond" type="water"><point position="-16 0 8"/><point position="-10 0 8"/><point position="-10 0 14"/><point position="-16 0 14"/></area>)");
      tools().use("probe", std::make_unique<ProbeTool>(level()));
    }
    choose("Question", question);
  }

  [[nodiscard]] std::string pinned_answer() const { return tools().overlay().labels.back().text; }

  [[nodiscard]] std::vector<Vec3> scattered() const {
    std::vector<Vec3> points;
    for (const Overlay::Dot& dot : Overlay(tools().overlay()).dots) {
      if (dot.colour == colours::success) points.push_back(dot.position);
    }
    return points;
  }
};

TEST_F(Probing, SaysWhyASpotIsNotWalkable) {
  ask_which("Why not walkable");
  EXPECT_EQ(readout_at({5, 0, 0}), "Walkable");
  EXPECT_EQ(readout_at({-10, 0, -9.9F}), "No headroom: 0.8 m, and it needs 2 m");
  EXPECT_THAT(readout_at({10, 1.5F, 12}), HasSubstr("Too steep"));
  EXPECT_THAT(readout_at({10, 1, -10}), HasSubstr("Too narrow"));
  EXPECT_THAT(readout_at({0.5F, 0, 0}), HasSubstr("Too narrow"));
  choose("As", "guard");
  EXPECT_EQ(readout_at({-13, 0, 11}), "Forbidden: water");
}

TEST_F(Probing, FindsPathsAndCastsRays) {
  ask_which("Path");
  drag({-4, 0, 0}, {4, 0, 0});
  EXPECT_NEAR(metres_in(pinned_answer()), 2 * std::hypot(3.4, 5.4) + 1.2, 0.5);
  ask_which("Ray");
  EXPECT_THAT(pinned_answer(), HasSubstr("Blocked after 3."));
}

TEST_F(Probing, FindsNearestPointsAndWalls) {
  ask_which("Nearest point");
  EXPECT_NEAR(metres_in(readout_at({25, 0, 0})), 5.5, 0.15);
  ask_which("Wall distance");
  EXPECT_NEAR(metres_in(readout_at({3, 0, 0})), 2.3, 0.15);
  ask_which("Nearest of area type");
  choose("Area type", "water");
  EXPECT_NEAR(metres_in(readout_at({-5, 0, 11})), 5, 0.15);
}

TEST_F(Probing, ScattersPointsOnlyWhereTheAskerCanGo) {
  ask_which("Random points");
  choose("As", "guard");
  const auto is_in_pond = [](Vec3 point) {
    return std::abs(point.x + 13) < 2.8F && std::abs(point.z - 11) < 2.8F;
  };
  EXPECT_THAT(scattered(), AllOf(SizeIs(300), Not(Contains(testing::Truly(is_in_pond)))));

  ask_which("Random points near");
  drag({2, 0, 0}, {6, 0, 0});
  EXPECT_THAT(scattered(), AllOf(SizeIs(80), testing::Each(AllOf(IsNear(Vec3(2, 0, 0), 4.01),
                                                                 testing::Field(&Vec3::x, testing::Gt(0))))));
  EXPECT_EQ(bench->history.position(), 0);
}

TEST_F(Probing, TheRulerMeasuresStraightUpAndOnFoot) {
  ask_which("Path");
  tools().use("ruler", std::make_unique<RulerTool>(level()));
  click({-3, 0, 0});
  click({3, 0, 0});
  EXPECT_EQ(pinned_answer(), "6.00 m");
  EXPECT_THAT(tools().overlay().labels.back().detail, HasSubstr("m on foot"));
  drag({10, 0, -7}, {10, 1, -10});
  EXPECT_THAT(tools().overlay().labels.back().detail, HasSubstr("1.00 m up"));
}

}  // namespace
}  // namespace skulk
