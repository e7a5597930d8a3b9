#include "runtime/mechanics/weapons/ballistics.h"
#include "runtime/systems/senses/sight.h"
#include "tests/support/game_fixture.h"
#include "tests/support/played_level.h"

namespace skulk {
namespace {

constexpr auto combat_archetypes =
    "id,tree,faction,senses,speed,crouch_height,attribute.health\n"
    "soldier,behaviours/guard.xml,red,watchful,2,1,\n"
    "mate,,red,,0,,\nscout,,green,,0,,\nraider,,blue,watchful,0,,\ngiant,,blue,,0,,100000\n"
    "runner,behaviours/run.xml,blue,,4,,\nplayer,,red,,3,,\n";

void write_combat(const ScratchProject& files, std::string_view columns, std::string_view values,
                  std::string_view tree) {
  files.write("tables/archetypes.csv", combat_archetypes);
  files.write("tables/attributes.csv", "id,vital\nhealth,true\npower,\ncourage,\n");
  files.write("tables/factions.csv", "id,enemies,allies\nred,blue,green\nblue,red,\ngreen,,red\n");
  files.write("tables/weapons.csv", fmt::format("id,{}\ngun,{}\n", columns, values));
  files.write(
      "behaviours/run.xml",
      R"(<root BTCPP_format="4"><BehaviorTree ID="Run"><MoveTo target="18 0 15"/></BehaviorTree></root>)");
  files.write_tree(tree);
}

constexpr auto fire_once =
    R"(<Sequence><ForceSuccess><FireWeapon weapon="gun" target="foe"/></ForceSuccess><Sleep msec="9999000"/></Sequence>)";
constexpr auto fire_on = R"(<FireWeapon weapon="gun" target="foe"/>)";
constexpr auto duel =
    R"(<agent id="a" archetype="soldier"/><agent id="foe" archetype="giant" position="0 0 10"/>)";

class Weapons : public PlayedLevel {
 protected:
  void arm(std::string_view columns, std::string_view values, std::string_view tree,
           std::string_view objects) {
    write_combat(files, columns, values, tree);
    start(objects);
    full_.clear();
    for (const ActorDef& actor : world->definitions().actors) full_[actor.id] = health_of(actor.id);
  }
  double health_of(const std::string& agent) {
    return number(fmt::format("attribute('health', '{}')", agent));
  }
  double loss_of(const std::string& agent) { return full_.at(agent) - health_of(agent); }
  double fired() { return number("rounds_fired('gun', 'a')"); }

 private:
  std::map<std::string, double> full_;
};

TEST_F(Weapons, BurstsCooldownsAndReloadsKeepTheirTimesUntilTheAmmunitionIsGone) {
  arm("burst,interval,cooldown,magazine,spare,reload", "3,0.1,1,4,2,2", fire_on, duel);
  std::vector<Step> rounds;
  while (state().step < 900) {
    step();
    if (fired() > static_cast<double>(rounds.size())) rounds.push_back(state().step);
  }
  ASSERT_THAT(rounds, SizeIs(6));
  std::vector<Step> gaps;
  for (std::size_t index = 1; index < rounds.size(); ++index)
    gaps.push_back(rounds[index] - rounds[index - 1]);
  // A tree notices at its next thought, within 6 steps.
  const auto about = [](Step least, Step slack) {
    return AllOf(testing::Ge(least), testing::Le(least + slack));
  };
  EXPECT_THAT(gaps, ElementsAre(6, 6, about(60, 6), about(120, 24), 6));
  EXPECT_EQ(loss_of("foe"), 60);
  EXPECT_EQ(number("ammo('gun', 'a') + spare_ammo('gun', 'a')"), 0);
}

TEST_F(Weapons, AShooterTurnsFirstAndHoldsFireBeyondItsRange) {
  arm("range", "12", fire_once,
      R"(<agent id="a" archetype="soldier" turn_rate="90"/><agent id="foe" archetype="giant" position="0 0 -10"/>)");
  run(1.5);
  EXPECT_EQ(fired(), 0);
  run(1);
  EXPECT_EQ(loss_of("foe"), 10);
  arm("range", "9", fire_on, duel);
  run(2);
  EXPECT_EQ(fired(), 0);
}

TEST_F(Weapons, SpreadHitsAsOftenAsTheTargetsShareOfTheCone) {
  arm("damage,spread,pellets,burst,interval,near_miss", "1,30,50,100,0,0", fire_once, duel);
  run(3);
  ASSERT_EQ(fired(), 100);
  // A body 0.8 m by 1.8 m, seen from 9.7 m, in a disc of 15 degrees.
  const double share = 0.8 * 1.8 / (std::numbers::pi * std::pow(9.7 * std::tan(glm::radians(15.0)), 2));
  EXPECT_NEAR(loss_of("foe") / 5000, share, 0.012);
}

TEST_F(Weapons, AWallStopsAShotAndANearMissTellsOnlyEnemiesWhereItCameFrom) {
  arm("near_miss", "1.5", fire_once, std::string(duel) + R"(<box id="wall" position="0 1.5 9" size="3 3 0.2"/>
    <agent id="beside" archetype="raider" position="1.5 0 5"/><agent id="far" archetype="raider" position="3 0 5"/>
    <agent id="behind" archetype="raider" position="0 0 -1.2"/><agent id="ally" archetype="scout" position="-1.5 0 5"/>)");
  run(1);
  EXPECT_EQ(fired(), 1);
  EXPECT_EQ(loss_of("foe"), 0);
  EXPECT_FALSE(holds("can_hit('gun', 'foe')", "a"));
  EXPECT_TRUE(
      holds("heard('near_miss', 'foe') && heard('near_miss', 'beside') && heard('noise.shot', 'far')"));
  EXPECT_FALSE(
      holds("heard('near_miss', 'far') || heard('near_miss', 'behind') || heard('near_miss', 'ally')"));
  EXPECT_LT(number("distance(heard_at('near_miss', 'beside'), 'a')"), 0.01);
}

TEST_F(Weapons, AFriendInTheLineOfFireIsSparedOrHitOrPassedThrough) {
  const std::string objects =
      std::string(duel) + R"(<agent id="ally" archetype="scout" position="0.1 0 5"/>)";
  arm("friendly_fire", "true", fire_on, objects);
  run(1);
  EXPECT_EQ(fired(), 0);
  EXPECT_TRUE(holds("friend_in_line('gun', 'foe') == 'ally'", "a"));
  arm("friendly_fire", "true", replace_all(fire_once, R"("foe")", R"("foe" spares_friends="false")"),
      objects);
  run(1);
  EXPECT_EQ(std::pair(loss_of("ally"), loss_of("foe")), std::pair(10.0, 0.0));
  arm("friendly_fire", "false", fire_once, objects);
  run(1);
  EXPECT_EQ(std::pair(loss_of("ally"), loss_of("foe")), std::pair(0.0, 10.0));
}

TEST_F(Weapons, AProjectileTakesItsTimeLeadsARunnerAndWarnsThoseItPassesOnce) {
  arm("kind,speed", "projectile,20", std::string(R"(<Delay delay_msec="1500">)") + fire_once + "</Delay>",
      R"(<agent id="a" archetype="soldier"/><agent id="foe" archetype="runner" position="-8 0 15" rotation="0 90 0"/>
         <agent id="beside" archetype="giant" position="-1 0 5"/>)");
  ASSERT_TRUE(run_until("rounds_fired('gun', 'a') == 1", 3));
  const Step launched = state().step;
  ASSERT_TRUE(run_until("attribute('health', 'foe') < 100", 2));
  EXPECT_NEAR(seconds_in(state().step - launched), 0.73, 0.05);
  EXPECT_EQ(std::ranges::count_if(happened,
                                  [&](const Event& event) {
                                    return event.kind == EventKind::hear &&
                                           world->definitions().texts[event.subject].text ==
                                               near_miss_stimulus;
                                  }),
            1);
}

TEST_F(Weapons, AGrenadeClearsAWallWarnsAndThenBlastsThoseInTheOpen) {
  const std::string objects =
      std::string(duel) +
      R"(<box id="wall" position="0 2 6" size="20 4 0.3"/><box id="screen" position="-1.2 1.5 10" size="0.2 3 3"/>
    <agent id="edge" archetype="giant" position="2.4 0 10"/><agent id="shielded" archetype="giant" position="-2.4 0 10"/>)";
  arm("kind,damage,speed,blast,fuse", "lobbed,100,15,4,1", fire_once, objects);
  ASSERT_TRUE(run_until("heard('grenade', 'edge')", 4));
  const Step landed = state().step;
  EXPECT_EQ(loss_of("foe"), 0);
  ASSERT_TRUE(run_until("heard('hurt', 'foe')", 2));
  EXPECT_NEAR(state().step - landed, 60, 2);
  EXPECT_NEAR(loss_of("foe"), 100, 3);
  EXPECT_NEAR(loss_of("edge"), 50, 5);
  EXPECT_EQ(loss_of("shielded"), 0);

  arm("kind,speed,blast", "lobbed,9,4", fire_on, objects);
  run(2);
  EXPECT_EQ(fired(), 0) << "no throw that slow clears the wall";
  arm("kind,speed,blast", "lobbed,15,12", fire_on, duel);
  run(2);
  EXPECT_EQ(fired(), 0) << "the blast would reach the thrower";
}

TEST_F(Weapons, EveryArcThatIsFoundLandsOnItsTarget) {
  Random random{3};
  std::string boxes;
  for (int box = 0; box < 25; ++box)
    boxes += fmt::format(R"(<box id="b{}" position="{} 0 {}" size="2 {} 0.4" rotation="0 {} 0"/>)", box,
                         random.between(-14, 14), random.between(2, 14), random.between(2, 9),
                         random.between(0, 180));
  arm("kind,speed,blast,fuse,cooldown,friendly_fire", "lobbed,16,0.1,9,0,false",
      R"x(<Sequence><Script code="spot := vec(random(-14, 14), 0, random(3, 16))"/><ScriptCondition code="can_hit('gun', spot)"/>
         <FireWeapon weapon="gun" target="{spot}"/><Sleep msec="4000"/></Sequence>)x",
      boxes + R"(<agent id="a" archetype="soldier"/>)");
  int throws = 0;
  for (Vec3 aim{}; state().step < 9000; step()) {
    for (const ShotMark& mark : shot_marks.in(state())) {
      if (mark.step == state().step && mark.kind == ShotMark::Kind::fired) aim = mark.to;
      if (mark.step != state().step || mark.kind != ShotMark::Kind::impact) continue;
      EXPECT_LT(glm::distance(mark.to, aim), 0.45) << format_vector(aim);
      ++throws;
    }
  }
  EXPECT_GT(throws, 25);
}

TEST_F(Weapons, ATraceMeetsWhatWalkingAlongTheLineMeets) {
  arm("damage", "1", "<AlwaysSuccess/>",
      R"(<agent id="a" archetype="soldier" position="0 0 -18"/><spawner id="s" radius="8"><wave archetype="giant" count="40"/></spawner>)");
  run(1);
  SpatialIndex bodies;
  bodies.update(world->loaded_level(), state());
  const Ballistics ballistics{world->loaded_level(), state(), bodies, weapons.in(world->definitions()).at(0),
                              0};
  Random random{5};
  int hits = 0;
  for (int line = 0; line < 300; ++line) {
    const auto anywhere = [&] {
      return Vec3(random.between(-9, 9), random.between(0.1F, 3), random.between(-9, 9));
    };
    const Vec3 from = anywhere();
    const Vec3 to = line % 10 == 0 ? Vec3(from.x, 0.05F, from.z) : anywhere();
    Ballistics::Hit walked;
    for (int sample = 2000; sample >= 0; --sample) {
      const Vec3 point = glm::mix(from, to, static_cast<float>(sample) / 2000);
      for (Index agent = 1; agent < state().bodies.size(); ++agent) {
        if (ground_distance(point, state().bodies[agent].position) < 0.4F && point.y < 1.8F)
          walked = {static_cast<float>(sample) / 2000, agent};
      }
    }
    const Ballistics::Hit traced = ballistics.trace(from, to);
    EXPECT_NEAR(traced.share, walked.share, 0.001) << line;
    hits += traced.victim != no_index && traced.victim == walked.victim ? 1 : 0;
  }
  EXPECT_GT(hits, 100);
}

TEST_F(Weapons, AHaltOrADeathEndsABurst) {
  arm("burst,interval", "50,0.1",
      std::string(R"(<Sequence><ForceSuccess><Timeout msec="550">)") + fire_on +
          R"(</Timeout></ForceSuccess><Sleep msec="99000"/></Sequence>)",
      duel);
  run(3);
  EXPECT_NEAR(fired(), 6, 1);
  arm("burst,interval", "50,0.1", fire_once, duel);
  run(0.5);
  world->apply({.kind = WorldCommand::Kind::change, .subject = "a", .amount = -1000});
  run(3);
  EXPECT_LE(loss_of("foe"), 60);
}

TEST_F(Weapons, AFactionNoticesItsEnemiesAndNotItsOwnPlayer) {
  arm("damage", "10", R"(<FireWeapon weapon="gun"/>)",
      R"(<agent id="a" archetype="soldier"/><player id="hero" position="-3 0 4"/>
    <agent id="ally" archetype="scout" position="3 0 4"/><agent id="foe" archetype="raider" position="0 0 30" rotation="0 180 0"/>)");
  run(3);
  EXPECT_TRUE(
      holds("alertness() == 0 && is_friend('hero') && is_friend('ally') && is_enemy('foe') && has_tag('red')",
            "a"));
  EXPECT_TRUE(holds("is_enemy('hero') && !is_enemy('ally') && !is_friend('ally')", "foe"));
  put("foe", {0, 0, 9}, 180);
  ASSERT_TRUE(run_until("!alive('foe')", 12));
  EXPECT_EQ(loss_of("hero") + loss_of("ally"), 0);
}

TEST_F(Weapons, LowCoverHidesOnlyOneWhoCrouches) {
  for (const auto& [stance, is_hidden] :
       {std::pair{"standing", false}, {"crouched", true}, {"current", false}}) {
    files.write(
        "queries/cover.query",
        fmt::format(R"(<query><markers tag="nook"/><visible action="drop" stance="{}"/></query>)", stance));
    arm("damage", "1",
        R"(<Sequence><FindSpot query="queries/cover.query" target="foe" spot="{spot}"/><MoveTo target="{spot}"/></Sequence>)",
        std::string(duel) +
            R"(<box id="low" position="4 0.6 1" size="3 1.2 0.3"/><marker id="m" position="4.3 0 0.2" tags="nook"/>)");
    run(4);
    EXPECT_EQ(body("a").position.x > 3, is_hidden) << stance;
  }
}

TEST_F(Weapons, TheClockRunsRoundMidnight) {
  start(R"(<agent id="a" archetype="guard"/>)", R"(start_hour="21" day_seconds="24")");
  EXPECT_TRUE(holds("hour() == 21 && day() == 1 && !hour_between(22, 6) && hour_between(8, 22)"));
  run(4.5);
  EXPECT_TRUE(holds("hour() == 1.5 && day() == 2 && hour_between(22, 6) && !hour_between(8, 22)"));
}

class ArmedGame : public GameFixture {};

TEST_F(ArmedGame, IsToldOfEachShotAndMayDealOutTheHitsItself) {
  write_combat(files, "burst,interval,cooldown", "3,0,0.5", fire_on);
  start(duel);
  const auto health = [&] {
    float value = 0;
    EXPECT_OK(skulk_get_attribute(world, agent("foe"), "health", &value));
    return value;
  };
  ASSERT_OK(skulk_advance(world, 0.45, 1, 60, nullptr));
  const std::vector<skulk_shot> shots = list(skulk_list_shots);
  ASSERT_THAT(shots, SizeIs(6));
  EXPECT_EQ(std::tuple(shots[0].kind, shots[0].shooter.stamp, std::string(shots[0].weapon)),
            std::tuple(SKULK_SHOT_FIRED, agent("a").stamp, "gun"));
  EXPECT_EQ(std::pair(shots[1].kind, shots[1].victim.stamp),
            std::pair(skulk_shot_kind{SKULK_SHOT_IMPACT}, agent("foe").stamp));
  EXPECT_NEAR(shots[1].to.z, 9.6, 0.01);
  const float before = health();

  EXPECT_THAT(skulk_resolve_hits(world, "gum", true), IsRefused(SKULK_ERROR_NOT_FOUND, "did you mean 'gun'"));
  ASSERT_OK(skulk_resolve_hits(world, nullptr, true));
  ASSERT_OK(skulk_advance(world, 2, 1, 120, nullptr));
  EXPECT_THAT(list(skulk_list_shots), SizeIs(testing::Ge(18)));
  EXPECT_EQ(health(), before);
  ASSERT_OK(skulk_resolve_hits(world, "gun", false));
  run(1);
  EXPECT_LT(health(), before);
}

TEST_F(ArmedGame, ASaveInMidFlightGoesOnAlikeAndSurvivesAPatch) {
  write_combat(files, "kind,speed,spread,burst,magazine,spare", "projectile,5,5,4,6,20", fire_on);
  start(duel);
  run(1.2);
  const std::string saved = bytes_from(skulk_save);
  run(6);
  const std::uint64_t later = hash(world);
  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  run(6);
  EXPECT_EQ(hash(world), later);

  files.write("tables/weapons.csv", "id,kind,magazine,speed\nbow,,,\ngun,projectile,2,5\n");
  start(std::string(duel) + R"(<agent id="Aaron" archetype="mate" position="9 0 0"/>)");
  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  run(1);
  EXPECT_TRUE(has_happened(SKULK_EVENT_HURT, "health")) << "a shot that was in flight has landed";
}

}  // namespace
}  // namespace skulk
