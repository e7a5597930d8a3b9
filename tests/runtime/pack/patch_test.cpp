// Saves that are loaded after the game has been patched.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "editors/compiler/pack/stored_sources.h"
#include "runtime/pack/validate.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/keys.h"
#include "tests/support/forgery.h"
#include "tests/support/game_fixture.h"
#include "tests/support/random_edits.h"
#include "tests/support/sample_copy.h"
#include "tests/support/state_check.h"

namespace skulk {
namespace {

class Patches : public GameFixture {
 protected:
  /// Saves, packs the files as they are now, and restores. Gives the changes, as in "dropped agent tom".
  std::vector<std::string> patch() {
    const std::string saved = bytes_from(skulk_save);
    load();
    EXPECT_OK(skulk_create_world(pack, &def, &world));
    EXPECT_OK(skulk_restore(world, saved.data(), saved.size()));
    std::vector<std::string> changes;
    for (const skulk_change& change : list(skulk_list_changes))
      changes.push_back(fmt::format("{} {} {}", enum_names<MigrationNote::Change>.at(change.kind),
                                    enum_names<MigrationNote::Subject>.at(change.subject), change.name));
    return changes;
  }

  void SetUp() override {
    files.write("tables/archetypes.csv", "id,tree\nguard,behaviours/guard.xml\n");
    files.write_tree(
        R"(<Sequence><Script code="laps := 1"/><Sleep name="Nap" msec="2000"/><Script code="laps += 1"/>
                        <Sleep msec="90000"/></Sequence>)");
  }
};

constexpr auto tom = R"(<agent id="tom" archetype="guard" position="1 0 1"/>)";
constexpr auto ann = R"(<agent id="ann" archetype="guard" position="5 0 5"/>)";

TEST_F(Patches, ReportWhoIsNewAndWhoHasGoneAndHandlesFollow) {
  start(std::string(tom) + ann);
  run(1);
  const skulk_agent old_tom = agent("tom");
  const skulk_agent old_ann = agent("ann");
  files.write_level(ground_box + std::string(tom) +
                    R"(<agent id="abe" archetype="guard"/><light id="lamp"/>)");
  EXPECT_THAT(patch(),
              testing::UnorderedElementsAre("dropped agent ann", "added agent abe", "added object lamp"));

  skulk_agent_info found{};
  ASSERT_OK(skulk_get_agent(world, old_tom, &found));
  EXPECT_STREQ(found.name, "tom");
  EXPECT_EQ(skulk_get_agent(world, old_ann, &found), SKULK_ERROR_STALE);
  EXPECT_THAT(agent("abe").index, Not(testing::AnyOf(old_tom.index, old_ann.index)));
}

TEST_F(Patches, KeepARiderOnItsLift) {
  files.write_tree(R"(<Sequence><MoveTo target="-8 4 0"/><Sleep msec="90000"/></Sequence>)");
  const std::string level = R"(<agent id="tom" archetype="guard" position="5 0 0"/>
    <box id="high" position="-10 2 0" size="20 4 20"/><box id="deck" position="1.6 0 0" size="3 0.2 3" follows="hoist"/>
    <mover id="hoist" seconds="3" pause="3"><point position="2 0 0"/><point position="2 3.9 0"/></mover>)";
  start(level);
  for (int tenth = 0; tenth < 300 && info("tom").position.y < 2; ++tenth) run(0.1);
  ASSERT_TRUE(has_happened(SKULK_EVENT_LINK_START, "hoist"));
  ASSERT_FALSE(has_happened(SKULK_EVENT_LINK_END, "hoist"));
  const std::string saved = bytes_from(skulk_save);
  run(12);
  const std::uint64_t unbroken = hash(world);
  EXPECT_TRUE(has_happened(SKULK_EVENT_LINK_END, "hoist"));
  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  run(12);
  EXPECT_EQ(hash(world), unbroken);

  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  files.write_level(ground_box + level + R"(<box id="crate" position="10 1 10" size="2 2 2"/>)");
  patch();
  run(25);
  EXPECT_THAT(from_c(info("tom").position), IsNear(Vec3(-8, 4, 0), 0.3));
}

TEST_F(Patches, KeepARunningNodeAndItsTimerWhenOthersAreAddedAroundIt) {
  start(tom);
  run(1.5);
  files.write_tree(R"(<Sequence><Sleep msec="50000"/><Script code="laps := 1"/><Sleep name="Nap" msec="2000"/>
                      <Script code="laps += 1; fresh := 4"/><Sleep msec="90000"/></Sequence>)");
  EXPECT_THAT(patch(), ElementsAre("added key fresh"));
  EXPECT_EQ(key("tom", "laps").number, 1);
  run(0.8);
  EXPECT_EQ(key("tom", "laps").number, 2);
}

TEST_F(Patches, RestartARunningNodeWhosePortsHaveChanged) {
  start(tom);
  run(1.5);
  files.write(guard_tree, replace_all(files.read(guard_tree), "2000", "1000"));
  EXPECT_THAT(patch(), ElementsAre("restarted node Nap"));
  run(0.8);
  EXPECT_EQ(key("tom", "laps").number, 1);
  run(0.5);
  EXPECT_EQ(key("tom", "laps").number, 2);
}

TEST_F(Patches, KeepARunningNodeThatIsWrappedUnwrappedOrGrouped) {
  const auto tree = [](std::string_view before, std::string_view after) {
    return fmt::format(
        R"(<Sequence><Script code="laps := 1"/>{}<Sleep msec="2000"/>{}<Script code="laps += 1"/><Sleep msec="90000"/></Sequence>)",
        before, after);
  };
  const std::array trees{
      tree("", ""), tree("<ForceSuccess>", "</ForceSuccess>"),
      tree("<Sequence><AlwaysSuccess/>", "</Sequence>"),
      tree("<Timeout msec=\"9000\"><Inverter><Inverter>", "</Inverter></Inverter></Timeout>"),
      "<Fallback><AlwaysFailure/>" + tree("", "") + "</Fallback>"};
  for (const std::string& before : trees) {
    for (const std::string& after : trees) {
      SCOPED_TRACE(fmt::format("{}\n{}", before, after));
      files.write_tree(before);
      start(tom);
      run(1.5);
      files.write_tree(after);
      EXPECT_THAT(patch(), Not(Contains(HasSubstr("Sleep"))));
      run(0.3);
      EXPECT_EQ(key("tom", "laps").number, 1);
      run(0.5);
      EXPECT_EQ(key("tom", "laps").number, 2);
    }
  }
}

TEST_F(Patches, RestartASequenceThatHasPassedWhereANewKeyIsSet) {
  start(tom);
  run(1.5);
  files.write(guard_tree, replace_all(files.read(guard_tree), "laps", "rounds"));
  EXPECT_THAT(patch(), Contains("restarted node Sequence"));
  run(2.3);
  EXPECT_EQ(key("tom", "rounds").number, 2);
}

TEST_F(Patches, StartTheRenamedTimerOfAnActiveState) {
  files.write("tables/archetypes.csv", "id,chart\nguard,behaviours/c.scxml\n");
  const std::string chart = R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="skulk">
      <state id="Rest"><onentry><send event="rested" delay="2s"/></onentry><transition event="rested" target="Work"/></state>
      <state id="Work"/></scxml>)";
  files.write("behaviours/c.scxml", chart);
  start(tom);
  run(1);
  files.write("behaviours/c.scxml", replace_all(chart, "rested", "refreshed"));
  patch();
  run(2.2);
  EXPECT_STREQ(info("tom").state, "Work");

  files.write("behaviours/c.scxml", replace_all(chart, "Work", "Toil"));
  EXPECT_THAT(patch(), ElementsAre("dropped state Work"));
  EXPECT_STREQ(info("tom").state, "Rest");
}

TEST_F(Patches, KeepTheOtherKeysOfABrainWhoseObjectHasGone) {
  files.write_tree(
      R"(<Sequence><Script code="post := 'gate'"/><Sleep msec="100"/><Script code="laps := 7"/><Sleep msec="90000"/></Sequence>)");
  start(std::string(tom) + R"(<marker id="gate"/>)");
  run(1);
  files.write_level(ground_box + std::string(tom));
  EXPECT_THAT(patch(), Contains("restarted agent tom"));
  EXPECT_EQ(key("tom", "laps").number, 7);
  EXPECT_EQ(key("tom", "post").kind, SKULK_VALUE_UNSET);
}

TEST_F(Patches, PutThoseInsideANewBuildingBesideItAndNotOnItsRoof) {
  const std::string both = std::string(tom) + R"(<player id="hero" position="0 0 0.5"/>)";
  start(both);
  run(0.1);
  files.write_level(ground_box + both + R"(<box id="hut" position="0 1 0" size="8 2 8"/>)");
  EXPECT_THAT(patch(), testing::UnorderedElementsAre("moved agent tom", "moved agent hero"));
  run(0.5);
  for (const char* name : {"tom", "hero"}) {
    EXPECT_LT(info(name).position.y, 0.3) << name;
    EXPECT_GT(glm::length(from_c(info(name).position)), 4) << name;
  }
}

TEST_F(Patches, KeepASpawnersPlaceAmongItsWaves) {
  files.write("tables/archetypes.csv", "id,tree\nguard,behaviours/guard.xml\ncrow,behaviours/guard.xml\n");
  const auto roost = [](std::string_view waves) {
    return fmt::format(
        R"(<spawner id="roost" radius="9">{}<wave archetype="guard" count="1" after="cleared"/></spawner>)",
        waves);
  };
  const std::string crows = R"(<wave archetype="crow" count="3"/>)";
  const std::string guards = R"(<wave archetype="guard" count="2"/>)";
  for (const auto& [edited, change] :
       {std::pair{fmt::format(R"(<wave archetype="crow" count="9"/>{}{})", guards, crows),
                  "added object roost, wave 1"},
        {crows, "dropped object roost, wave 1"},
        {R"(<wave archetype="crow" count="2"/>)" + crows, ""}}) {
    start(roost(guards + crows));
    run(1);
    files.write_level(ground_box + roost(edited));
    EXPECT_EQ(fmt::format("{}", fmt::join(patch(), "")), change);
    happened.clear();
    run(1);
    EXPECT_THAT(happened, IsEmpty()) << edited;
    for (const skulk_agent_info& each : list(skulk_list_agents)) skulk_remove_agent(world, each.agent);
    run(1);
    EXPECT_THAT(list(skulk_list_agents), SizeIs(1)) << edited;
  }
}

TEST_F(Patches, RefuseTheSaveOfAnotherLevel) {
  files.write("levels/cellar.level", fmt::format("<level version=\"1\">{}{}</level>", ground_box, ann));
  start(tom);
  const std::string saved = bytes_from(skulk_save);
  def.level = "cellar";
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  EXPECT_THAT(skulk_restore(world, saved.data(), saved.size()), IsRefused(SKULK_ERROR_DATA, "'main'"));
}

TEST_F(Patches, ForgedSavesAreRefusedOrPlaySafely) {
  Random random{1};
  Forger forger([&](std::size_t count) { return random.below(count); });
  def.allows_stand_ins = true;
  int allowed = 0;
  int refused = 0;
  for (const char* sample : {"manor", "temple", "village", "banquet"}) {
    copy_sample(sample, files);
    load();
    ASSERT_OK(skulk_create_world(pack, &def, &world));
    run(7);
    const SavedState honest = save_format.read<SavedState>(bytes_from(skulk_save)).value();
    for (int round = 0; round < 150; ++round)
      ++(play_if_allowed(world, forger.forge(honest), 12) ? allowed : refused);
  }
  EXPECT_GT(allowed, 50);
  EXPECT_GT(refused, 50);
}

/// What a player could tell of an agent.
struct Standing {
  Vec3 position{};
  std::vector<std::string> states;
  std::map<std::string, std::string> keys;  ///< Those that it has written since they got their first values.
  /// Each with its most, since a patch may change that.
  std::map<std::pair<std::string, float>, float> attributes;

  bool operator==(const Standing&) const = default;
};

std::map<std::string, Standing> standings_in(World& world) {
  std::map<std::string, Standing> all;
  const Definitions& level = world.definitions();
  const State& state = world.state();
  for (Index agent = 0; agent < state.identities.size(); ++agent) {
    if (state.identities[agent].alive == 0) continue;
    Standing& own = all[name_of(level, state.identities[agent])];
    own.position = state.bodies[agent].position;
    for (const std::string_view leaf : active_leaves(level, state, agent)) own.states.emplace_back(leaf);
    std::ranges::sort(own.states);
    world.act(agent, [&](const AgentContext& context) {
      for (Index slot = 0; slot < context.brain.keys.size(); ++slot) {
        if (context.key_writes[slot] > 1)
          own.keys[context.brain.keys[slot].name] = spell(context, context.keys[slot]);
      }
      for (Index row = 0; row < level.rules.attributes.size(); ++row)
        own.attributes[{level.rules.attributes[row].id, context.archetype.traits.most[row]}] =
            state.vitals[agent].attributes[row];
    });
  }
  return all;
}

class PatchedSample : public LevelFixture, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    copy_sample(GetParam(), files);
    open();
  }

  /// The level as a game would get it now. Null if it has errors.
  std::shared_ptr<const ShippedLevel> ship() {
    play().stop();
    play().play();
    settle();
    if (play().session() == nullptr) return nullptr;
    sources = play().session()->sources();
    PackWriter writer(bench->library);
    const Result<> added =
        writer.add(packed_level(*play().session()->level(), bench->project, bench->level()->document.path));
    EXPECT_TRUE(added) << added.error();
    play().stop();
    return ShippedLevel::create(Pack::read(writer.bytes()).value().unpack(0, bench->library).value(),
                                bench->library)
        .value();
  }

  static std::string save(const ShippedLevel& level, const World& world) {
    SavedHandles handles;
    while (handles.next_index < world.state().identities.size())
      handles.by_agent.push_back({handles.next_index++, 1});
    return level.save(world.state(), handles, 0);
  }

  void run(World& world, std::uint64_t steps) {
    for (; steps > 0; --steps) world.step(alone);
  }

  static void expect_sound(const World& world) {
    EXPECT_THAT(stale_references(world), IsEmpty());
    const Result<> sound = validate(world.state(), world.loaded_level());
    EXPECT_TRUE(sound) << sound.error();
  }

  static std::set<std::string> faulted_in(const World& world) {
    std::set<std::string> names;
    for (Index agent = 0; agent < world.state().minds.size(); ++agent) {
      if (world.state().minds[agent].fault != Fault::none)
        names.insert(name_of(world.definitions(), world.state().identities[agent]));
    }
    return names;
  }

  SourceMap sources;
  ParallelFor alone;
};

TEST_P(PatchedSample, ASaveOfARandomMomentLoadsAfterRandomEdits) {
  const char* asked = std::getenv("SKULK_PATCH_ROUNDS");
  const int rounds = asked != nullptr ? std::stoi(asked) : GetParam() == std::string("horde") ? 3 : 10;
  Random random{3};
  std::size_t untouched = 0;
  const std::shared_ptr<const ShippedLevel> released = ship();
  const SourceMap released_sources = sources;
  World original(released->loaded_level(), 1);
  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE(fmt::format("round {}", round));
    run(original, 1 + random.below(300));
    const std::string saved = save(*released, original);

    std::shared_ptr<const ShippedLevel> patched = released;
    int edits = 0;
    for (int attempt = 0; attempt < 4; ++attempt) {
      const Identity& somebody =
          original.state().identities[random.below(original.state().identities.size())];
      const std::size_t before = bench->history.position();
      edit_at_random(*bench, released_sources.brain_of(original.definitions(), somebody.archetype).parts,
                     random);
      if (bench->history.position() == before) continue;
      const auto shipped = ship();
      shipped ? void(std::tie(patched, edits) = std::pair(shipped, edits + 1)) : void(bench->history.undo());
    }
    auto restored = patched->restore(saved, 1);
    ASSERT_TRUE(restored) << restored.error();
    World world((restored->level ? restored->level : patched)->loaded_level(), std::move(restored->state));
    expect_sound(world);

    auto was = standings_in(original);
    auto now = standings_in(world);
    for (const MigrationNote& note : restored->notes)
      was.erase(note.agent != no_index ? name_of(world.definitions(), world.state().identities[note.agent])
                                       : note.name);
    for (auto& [name, before] : was) {
      ASSERT_TRUE(now.contains(name)) << name;
      Standing& after = now[name];
      // The ground under it may have been baked anew.
      EXPECT_THAT(after.position, IsNear(before.position, 0.3F)) << name;
      EXPECT_THAT(after.states, testing::IsSupersetOf(before.states)) << name;
      EXPECT_EQ(after.keys, before.keys) << name;
      for (const auto& [attribute, value] : before.attributes)
        EXPECT_EQ(after.attributes.try_emplace(attribute, value).first->second, value) << name;
      ++untouched;
    }

    run(world, 120);
    expect_sound(world);
    // An edit may itself be a mistake, which a new game would meet too.
    if (!faulted_in(world).empty()) {
      World fresh(patched->loaded_level(), 1);
      run(fresh, world.state().step);
      EXPECT_THAT(faulted_in(fresh), Not(IsEmpty())) << *faulted_in(world).begin();
    }
    for (; edits > 0; --edits) bench->history.undo();
  }
  EXPECT_GT(untouched, 0);
}

TEST_P(PatchedSample, APatchThatTouchesNobodyChangesNothingThatHappens) {
  const std::shared_ptr<const ShippedLevel> released = ship();
  bench->history.apply("Edit", [&](Transaction& change) {
    for (const char* tag : {"loot", "leash", "spawner"}) {
      const Handle added = change.insert(level().root, 0, tag);
      change.set_text(added, "id", fmt::format("a-{}", tag));
      change.set_text(added, "position", "400 0 0");
    }
  });
  const std::shared_ptr<const ShippedLevel> patched = ship();
  World original(released->loaded_level(), 1);
  for (const Step steps : {95, 311}) {
    run(original, steps);
    auto restored = patched->restore(save(*released, original), 1).value();
    for (const MigrationNote& note : restored.notes) EXPECT_THAT(note.name, testing::StartsWith("a-"));
    World world(patched->loaded_level(), std::move(restored.state));
    run(world, 200);
    run(original, 200);
    EXPECT_TRUE(standings_in(world) == standings_in(original)) << original.state().step;
  }
}

INSTANTIATE_TEST_SUITE_P(Every, PatchedSample,
                         testing::Values("starter", "courtyard", "village", "manor", "temple", "tomb",
                                         "banquet", "outpost", "horde", "host/project"),
                         [](const auto& sample) { return replace_all(sample.param, "/", "_"); });

}  // namespace
}  // namespace skulk
