#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class Roaming : public LevelFixture {
 protected:
  /// Where an agent is at each step.
  std::vector<Vec3> track_of(std::string_view id, double seconds) {
    std::vector<Vec3> track;
    play_for(0);
    for (Step left = steps_in(seconds); left > 0; --left) {
      play().skip(1);
      track.push_back(body_of(id).position);
    }
    return track;
  }

  static Bounds bounds_of(std::span<const Vec3> track) {
    Bounds bounds;
    for (const Vec3 position : track) bounds.add(position);
    return bounds;
  }

  static std::string crossing_by(std::string_view archetype) {
    return fmt::format(
        R"(<route id="r" mode="once"><point position="10 0 0"/></route><agent id="a" archetype="{}" position="-10 0 0" route="r"/>)",
        archetype);
  }

  /// Eight metres across the way, and twelve along it to either side.
  static std::string patch(std::string_view tag, std::string_view attributes) {
    return fmt::format(
        R"(<{0} id="p" {1}><point position="-4 0 -6"/><point position="4 0 -6"/><point position="4 0 6"/><point position="-4 0 6"/></{0}>)",
        tag, attributes);
  }
};

TEST_F(Roaming, ADogUsesItsWholeLeashAndNeverPassesIt) {
  open(
      R"(<leash id="k" position="3 0 3" radius="5"/><box id="hut" position="5 1 3" size="1 2 3"/><agent id="a" archetype="dog" position="2 0 3" leash="k"/>)");
  const std::vector<Vec3> track = track_of("a", 180);
  for (const Vec3 position : track) ASSERT_LE(ground_distance(position, {3, 0, 3}), 5.001);
  EXPECT_GT(bounds_of(track).size().x, 7.5);
  EXPECT_GT(bounds_of(track).size().z, 7.5);
}

TEST_F(Roaming, ALeashHoldsAgainstAnOrder) {
  files.write_tree(R"(<MoveTo target="15 0 0"/>)");
  open(R"(<leash id="k" radius="5"/><agent id="a" archetype="guard" leash="k"/>)");
  EXPECT_NEAR(bounds_of(track_of("a", 10)).max.x, 4.9, 0.101);
}

TEST_F(Roaming, WanderingVisitsBothArmsOfAUAndNeverItsNotch) {
  open(
      R"(<zone id="u"><point position="0 0 0"/><point position="12 0 0"/><point position="12 0 12"/><point position="8 0 12"/><point position="8 0 4"/>
      <point position="4 0 4"/><point position="4 0 12"/><point position="0 0 12"/></zone><agent id="a" archetype="child" position="2 0 10" territory="u"/>)");
  const Prism zone = zone_type.prism(bench->project.elements(), object("u"));
  const std::vector<Vec3> track = track_of("a", 400);
  for (const Vec3 position : track) ASSERT_TRUE(zone.contains(position)) << format_vector(position);
  EXPECT_TRUE(std::ranges::any_of(track, [](Vec3 position) { return position.x > 8 && position.z > 7; }));
}

TEST_F(Roaming, EachArchetypePaysItsOwnCosts) {
  const auto detour_of = [&](std::string_view archetype, const std::string& obstacle) {
    open(crossing_by(archetype) + obstacle);
    const std::vector<Vec3> track = track_of("a", 20);
    const auto arrival = std::ranges::find_if(track, [](Vec3 position) { return position.x > 9.8F; });
    EXPECT_NE(arrival, track.end());
    return bounds_of({track.begin(), arrival}).size().z;
  };
  EXPECT_GT(detour_of("guard", patch("area", "type='water'")), 5.8);
  EXPECT_GT(detour_of("guard", patch("area", "type='rough'")), 5.8);
  EXPECT_GT(detour_of("guard", patch("blocker", "")), 6.2);
  files.write(project_file,
              "<project><area-type id='water' cost='forbidden'><cost archetype='rat' "
              "value='1.2'/></area-type></project>");
  EXPECT_LT(detour_of("rat", patch("area", "type='water'")), 1);
}

TEST_F(Roaming, ALinkIsCrossedOnlyInItsDirection) {
  const std::string deck = R"(<box id="deck" position="10 1.5 0" size="8 3 8"/>
      <route id="r" mode="ping-pong"><point position="12 3 0"/><point position="0 0 0"/></route><agent id="a" archetype="guard" position="12 3 0" route="r"/>)";
  open(deck + R"(<link id="l"><point position="7 3 0"/><point position="4.5 0 0"/></link>)");
  EXPECT_EQ(problems(), "");
  const std::vector<Vec3> track = track_of("a", 20);
  EXPECT_THAT(events, testing::IsSupersetOf(
                          {"reached point 1 of r", "reached point 2 of r", "reached point 1 of r"}));
  for (std::size_t i = 1; i < track.size(); ++i) ASSERT_LT(glm::distance(track[i - 1], track[i]), 0.15);

  play().stop();
  set("l", "direction", "one-way");
  EXPECT_THAT(problems(), HasSubstr("point 1 of route 'r': it is unreachable from point 2"));
  play_for(20);
  EXPECT_THAT(events, Contains("found no path to point 1 of r"));
  EXPECT_NEAR(body_of("a").position.y, 0, 0.1);
}

TEST_F(Roaming, ASmallProfileFitsWhereTheDefaultDoesNot) {
  files.write(
      project_file,
      replace_all(files.read(project_file), "</project>",
                  "<navmesh id='small' agent_radius='0.2' agent_height='0.6' cell_size='0.1'/></project>"));
  files.write("tables/archetypes.csv",
              "id,tree,navmesh,radius,height,tags\nguard,behaviours/roam.xml,,,,guard\n"
              "rat,behaviours/roam.xml,small,0.2,0.5,foe+folk\n");
  const std::string wall =
      R"(<wall id="w"><point position="0 0 -21"/><point position="0 0 21"/><doorway position="0 0 0" width="0.9" height="1"/></wall>)";
  open(crossing_by("guard") + wall);
  EXPECT_THAT(problems(), HasSubstr("unreachable"));
  open(crossing_by("rat") + wall);
  EXPECT_EQ(problems(), "");
  EXPECT_THAT(track_of("a", 15), Contains(IsNear(Vec3(10, 0, 0), 0.1)));
}

TEST_F(Roaming, APointTurnsItsVisitorAndAnnouncesItsAction) {
  open(
      R"(<route id="r"><point position="4 0 0" wait="3" facing="-135" action="salute"/><point position="9 0 0"/></route><agent id="a" archetype="guard" route="r"/>)");
  play_for(4.5);
  EXPECT_NEAR(body_of("a").yaw, -135, 0.1);
  EXPECT_THAT(events, ElementsAre("reached point 1 of r", "began salute at point 1 of r"));
}

TEST_F(Roaming, ALapTakesAboutTheTimeThatIsShown) {
  open();
  std::vector<Step> arrivals;
  const Subscription listening = play().reporter.logged.subscribe([&](const LogEntry& entry) {
    if (entry.what == "reached point 1 of round") arrivals.push_back(entry.step);
  });
  play_for(80);
  EXPECT_NEAR(level().tracings[object("round").handle].seconds / seconds_in(arrivals.at(2) - arrivals.at(1)),
              1, 0.05);
}

}  // namespace
}  // namespace skulk
