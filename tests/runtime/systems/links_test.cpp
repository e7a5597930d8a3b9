// Agents and the player on generated links, wide links and lifts.

#include "app/cli/commands/commands.h"
#include "editors/analysis/stealth/sneak.h"
#include "tests/support/errands.h"

namespace skulk {
namespace {

constexpr auto low_floor = R"(<box id="low" position="10 -0.25 0" size="20 0.5 20"/>)";
/// Its edge is at X = 0, and its top 4 m up.
constexpr auto high_floor = R"(<box id="high" position="-10 2 0" size="20 4 20"/>)";

class Links : public ErrandLevel {
 protected:
  static std::string lift(std::string_view attributes, float size = 3) {
    return fmt::format(
        R"({}{}<mover id="hoist" seconds="3" {}><point position="2 0 0"/><point position="2 3.9 0"/></mover>
      <box id="deck" position="{} 0 0" size="{} 0.2 {}" follows="hoist"/>)",
        low_floor, high_floor, attributes, size / 2 + 0.1F, size, size);
  }
  /// In rows of four.
  static std::vector<Errand> crowd(int count, bool goes_up) {
    std::vector<Errand> errands;
    for (int i = 0; i < count; ++i) {
      const Vec2 place(7 + i / 4, 2 * (i % 4) - 3);
      const Vec3 high(-place.x, 4, place.y);
      const Vec3 low(place.x, 0, place.y);
      errands.push_back({goes_up ? low : high, goes_up ? high - Vec3(6, 0, 0) : low + Vec3(6, 0, 0)});
    }
    return errands;
  }
  static std::ptrdiff_t arrivals(std::span<const Errand> errands) {
    return std::ranges::count(errands, Errand::Result::reached, &Errand::result);
  }
  [[nodiscard]] std::vector<std::string> crossings(EventKind kind = EventKind::link_start) const {
    std::vector<std::string> found;
    for (const Event& event : happened) {
      if (event.kind == kind)
        found.push_back(fmt::format("{} {}", link_kind_names.at(event.detail),
                                    world->definitions().texts[event.subject].text));
    }
    return found;
  }
  /// Fails the test if an agent's feet jump, or if it stands in another.
  [[nodiscard]] std::function<void(Index)> watch_bodies() const {
    return [this, last = std::map<Index, Vec3>()](Index agent) mutable {
      const Body& own = state().bodies[agent];
      const Vec3 before = std::exchange(last.try_emplace(agent, own.position).first->second, own.position);
      ASSERT_LT(ground_distance(before, own.position), 0.2F) << "at step " << state().step;
      for (Index other = 0; other < agent && own.link == no_index; ++other) {
        if (state().identities[other].alive == 0 || state().bodies[other].link != no_index) continue;
        ASSERT_GT(glm::distance(own.position, state().bodies[other].position), 0.4F)
            << "at step " << state().step;
      }
    };
  }
  void add_player(std::string_view movement = "") const {
    files.write("tables/archetypes.csv",
                fmt::format("id,speed,movement\nrunner,3,\nplayer,3,{}\n", movement));
    files.write("tables/movement.csv", "id,jump_distance,jump_height\nfeeble,1,0.5\nnimble,4,2\n");
  }
  void steer(Vec3 direction, double seconds) {
    world->apply({.kind = WorldCommand::Kind::move, .position = direction});
    run(seconds);
  }
};

TEST_F(Links, AnAgentDropsFromALedgeAndTheGameIsTold) {
  set_profile(R"(drop_height="4")");
  std::vector<Errand> errands = crowd(1, false);
  begin(std::string(low_floor) + high_floor, errands);
  bool was_dropping = false;
  finish(errands, 15, [&](Index agent) {
    const Vec3 feet = state().bodies[agent].position;
    EXPECT_TRUE(feet.y > 3.55F || feet.x > 0.35F) << format_vector(feet);
    if (feet.y > 1 && feet.y < 3 && !was_dropping)
      was_dropping = holds("on_link('drop') && !on_link('jump')", "a000");
  });
  EXPECT_EQ(arrivals(errands), 1);
  EXPECT_TRUE(was_dropping);
  EXPECT_THAT(crossings(), ElementsAre("drop "));
  EXPECT_THAT(crossings(EventKind::link_end), ElementsAre("drop "));
}

TEST_F(Links, ACrowdPoursOverALedgeSideBySide) {
  set_profile(R"(drop_height="4")");
  std::vector<Errand> errands = crowd(24, false);
  begin(std::string(low_floor) + high_floor, errands);
  finish(errands, 20, watch_bodies());
  EXPECT_EQ(arrivals(errands), 24);
}

TEST_F(Links, AnAreaTypeForbidsGeneratedLinksToAnArchetype) {
  set_profile(R"(drop_height="4" link_type="air")");
  std::vector<Errand> errands = crowd(1, false);
  begin(std::string(low_floor) + high_floor, errands);
  finish(errands, 5);
  EXPECT_EQ(errands[0].result, Errand::Result::unreachable);
}

TEST_F(Links, NobodyDropsThroughALockedDoorAndAShutOneIsOpenedFirst) {
  set_profile(R"(drop_height="4")");
  for (const bool is_locked : {true, false}) {
    std::vector<Errand> errands = crowd(1, false);
    begin(
        fmt::format(
            R"({}{}<wall id="front" height="4"><point position="-0.1 4 -11"/><point position="-0.1 4 11"/><doorway position="-0.1 4 0"/></wall>
      <door id="hatch" position="-0.1 4 0" rotation="0 90 0" bolted="{}"/>)",
            low_floor, high_floor, is_locked),
        errands);
    finish(errands, 15, [&](Index agent) {
      if (std::abs(state().bodies[agent].position.x) < 0.2F) {
        EXPECT_NE(state().props[0].is_on, 0);
      }
    });
    EXPECT_EQ(errands[0].result, is_locked ? Errand::Result::unreachable : Errand::Result::reached);
  }
}

TEST_F(Links, AWideLinkIsCrossedWhereItIsNearest) {
  std::vector<Errand> errands{{{-5, 4, -6}, {5, 0, -6}}, {{-5, 4, 6}, {5, 0, 6}}};
  begin(
      fmt::format(
          R"({}{}<link id="rope" width="14" seconds="2"><point position="-0.7 4 0"/><point position="1 0 0"/></link>)",
          low_floor, high_floor),
      errands);
  finish(errands, 6.5F,
         [&](Index agent) { EXPECT_NEAR(state().bodies[agent].position.z, errands[agent].from.z, 0.6); });
  EXPECT_EQ(arrivals(errands), 2);
  EXPECT_THAT(crossings(), ElementsAre("link rope", "link rope"));
}

TEST_F(Links, AWideLinkHasNoLaneThroughAWallOrOnOtherGround) {
  begin(std::string(low_floor) + R"(<box id="far" position="-14 -0.25 0" size="20 0.5 20"/>
      <box id="screen" position="-2 2 6" size="0.2 8 6"/><box id="annex" position="-14 -0.25 -14" size="20 0.5 4"/>
      <box id="porch" position="10 -0.25 -14" size="20 0.5 4"/>
      <link id="gap" width="30"><point position="0.7 0 0"/><point position="-4.7 0 0"/></link>)",
        {});
  const auto [first, last] =
      std::ranges::minmax(mesh().links(), {}, [](const NavMesh::Link& link) { return link.from.position.z; });
  EXPECT_NEAR(first.from.position.z, -9.4, 0.3);
  EXPECT_NEAR(last.from.position.z, 2.4, 0.21);
}

TEST_F(Links, ThePathCommandKnowsDoorsAndWhoWalks) {
  set_profile(R"(drop_height="4" link_type="air")");
  files.write_level(
      std::string(low_floor) + high_floor +
      R"(<box id="north" position="10 2 -5.5" size="0.2 4 9"/><box id="south" position="10 2 5.5" size="0.2 4 9"/>
      <door id="gate" position="10 0 0" rotation="0 90 0" size="2 2.4 0.1" bolted="true"/>)");
  files.write("pairs.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n-3,4,0,5,0,0\n5,0,0,15,0,0\n");
  const auto answers = [&](const std::string& archetype) {
    std::ostringstream out;
    run_path({.path = files.path, .archetype = archetype}, files.path / "pairs.csv", {out, out});
    return out.str();
  };
  EXPECT_THAT(answers(""), IsMatch("reached,length\nyes,[0-9.]+\nno,0\n"));
  EXPECT_EQ(answers("runner"), "reached,length\nno,0\nno,0\n");
  EXPECT_THAT(answers("nobody"), HasSubstr("there is no archetype 'nobody'"));
}

TEST_F(Links, AFileBacksOffACatwalkForOneOfHigherPriority) {
  files.write(
      "tables/archetypes.csv",
      "id,tree,speed,avoidance_priority\nrunner,behaviours/guard.xml,3,0\nboss,behaviours/guard.xml,3,1\n");
  std::vector<Errand> errands{{{3, 0, 0}, {-20, 0, 4}}, {{4.5, 0, 0}, {-20, 0, -4}}};
  begin(std::string(low_floor) + R"(<box id="walk" position="-7 -0.25 0" size="14 0.5 1.5"/>
      <box id="far" position="-24 -0.25 0" size="20 0.5 20"/><route id="back" mode="once"><point position="15 0 0"/></route>
      <agent id="zeus" archetype="boss" position="-17 0 0" route="back"/>)",
        errands);
  for (Step step = 0; step < 25 * steps_per_second; ++step) {
    run(step_seconds);
    for (const char* id : {"a000", "a001"})
      ASSERT_GT(glm::distance(body(id).position, body("zeus").position), 0.7F);
  }
  EXPECT_GT(body("zeus").position.x, 14);
  EXPECT_LT(std::max(body("a000").position.x, body("a001").position.x), -19);
}

TEST_F(Links, AnAgentWaitsForALiftRidesItAndLeaves) {
  for (const char* attributes : {"", R"(pause="2")", R"(head_start="2" easing="smooth")",
                                 R"(mode="once" waits="true" agents="call")"}) {
    for (const bool goes_up : {true, false}) {
      SCOPED_TRACE(fmt::format("{}, {}", attributes, goes_up ? "up" : "down"));
      std::vector<Errand> errands = crowd(1, goes_up);
      begin(lift(attributes), errands);
      finish(errands, 30, [&](Index agent) {
        const Vec3 feet = state().bodies[agent].position;
        if (feet.y < 0.2F || feet.y > 3.9F) return;
        const Vec3 deck = origin_of(state().attachments[0]) + up * 0.1F;
        EXPECT_NEAR(feet.y, deck.y, 1e-3);
        EXPECT_LT(std::max(std::abs(feet.x - deck.x), std::abs(feet.z - deck.z)), 1.2F);
      });
      EXPECT_EQ(arrivals(errands), 1);
      EXPECT_THAT(crossings(), ElementsAre("lift hoist"));
    }
  }
}

TEST_F(Links, CrowdsTakeASmallLiftBothWaysInTurns) {
  std::vector<Errand> errands = crowd(8, true);
  for (const Errand& errand : crowd(8, false)) errands.push_back(errand);
  begin(lift(R"(pause="1")", 2), errands);
  std::size_t most_riders = 0;
  const auto watch = watch_bodies();
  finish(errands, 120, [&](Index agent) {
    watch(agent);
    most_riders = std::max(most_riders, state().rides.size());
  });
  EXPECT_EQ(arrivals(errands), 16);
  EXPECT_EQ(most_riders, 4U);
}

TEST_F(Links, ALiftThatStandsStillOrIsAvoidedLeadsNowhere) {
  for (const char* attributes : {R"(waits="true")", R"(agents="avoid")", R"(mode="once")"}) {
    std::vector<Errand> errands = crowd(1, true);
    begin(lift(attributes), errands);
    finish(errands, 5);
    EXPECT_EQ(errands[0].result, Errand::Result::unreachable) << attributes;
  }
}

TEST_F(Links, CheckSaysWhyAgentsCannotRideAMover) {
  begin(lift(R"(agents="ride")") + R"(<box id="rail" position="-0.2 4.5 0" size="0.1 1 20"/>)", {});
  EXPECT_THAT(problems(), HasSubstr("agents cannot ride it; at both ends of its path"));
  begin(lift(R"(agents="ride")"), {});
  EXPECT_THAT(problems(), Not(HasSubstr("cannot ride")));
}

TEST_F(Links, ThePlayerJumpsBySteeringOverAnEdgeAndNotAlongIt) {
  set_profile(R"(drop_height="4")");
  add_player();
  begin(fmt::format(R"({}{}<player id="you" position="-0.7 4 -5"/>)", low_floor, high_floor), {});
  steer({0.3F, 0, 1}, 2);
  EXPECT_NEAR(body("you").position.y, 4, 0.01);
  steer({1, 0, 0}, 2);
  EXPECT_NEAR(body("you").position.y, 0, 0.01);
  steer({-1, 0, 0}, 3);
  EXPECT_NEAR(body("you").position.y, 0, 0.01);
}

TEST_F(Links, ThePlayerRidesALiftBySteeringOntoIt) {
  add_player();
  begin(lift(R"(pause="2" head_start="8")") + R"(<player id="you" position="5 0 0"/>)", {});
  steer({-1, 0, 0}, 8);
  EXPECT_NEAR(body("you").position.y, 4, 0.01);
}

TEST_F(Links, ASweptBodyTakesOnlyTheJumpsThatItsMovementCanMake) {
  set_profile(R"(jump_distance="3")");
  for (const std::string movement : {"feeble", "nimble"}) {
    add_player(movement);
    begin(
        fmt::format(
            R"({}<box id="far" position="-12 -0.25 0" size="20 0.5 20"/><player id="you" position="3 0 0"/>)",
            low_floor),
        {});
    world->apply({.kind = WorldCommand::Kind::walk, .position = {-6, 0, 0}});
    run(6);
    EXPECT_EQ(body("you").position.x < -4, movement == "nimble");
  }
}

TEST_F(Links, TheSneakSolverUsesOnlyLinksThatThePlayerCanTake) {
  add_player();
  for (const std::string prompt : {"", "Swing"}) {
    begin(fmt::format(
              R"({}<box id="far" position="-18 -0.25 0" size="20 0.5 20"/><player id="you" position="3 0 0"/>
      <link id="rope" prompt="{}"><point position="0.7 0 0"/><point position="-8.7 0 0"/></link>)",
              low_floor, prompt),
          {});
    Progress progress;
    const auto found = find_sneak(*play().session()->level(), std::nullopt, {-12, 0, 0}, {}, progress);
    EXPECT_EQ(found && found->way, !prompt.empty());
  }
}

TEST_F(Links, CheckNamesTheLockedDoorOnARoute) {
  const std::string cell =
      std::string(low_floor) +
      R"(<wall id="cell" closed="true"><point position="4 0 -3"/><point position="10 0 -3"/>
    <point position="10 0 3"/><point position="4 0 3"/><doorway position="7 0 3"/></wall><door id="bars" position="7 0 3" bolted="true"/>
    <route id="round"><point position="7 0 8"/><point position="7 0 0"/></route>)";
  begin(cell, {});
  EXPECT_THAT(problems(), HasSubstr("the only way from point 1 leads through door 'bars', which is locked"));
  begin(
      cell +
          R"(<usable id="lever" position="15 0 0"/><wire id="cord" from="lever" on="use" to="bars" send="unlock"/>)",
      {});
  EXPECT_THAT(problems(), Not(HasSubstr("the only way")));
}

}  // namespace
}  // namespace skulk
