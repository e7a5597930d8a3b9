#include <gtest/gtest.h>

#include "core/assets/chart_types.h"
#include "core/assets/tree_types.h"
#include "core/storage/storage.h"
#include "editors/model/commands/property_binding.h"
#include "editors/model/properties/completion.h"
#include "editors/model/properties/key_edits.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/world/load_level.h"
#include "tests/support/brains.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

constexpr auto watch_chart = "behaviours/watch.scxml";

/// Two guards whose chart runs a tree in each of its states.
class Brains : public LevelFixture {
 protected:
  void SetUp() override {
    files.write(
        watch_chart,
        chart_file(
            R"(<datamodel><data id="nerve" skulk:type="int" expr="2"/><data id="mood" skulk:type="std::string" expr="'calm'"/></datamodel>
<state id="Idle"><invoke type="behaviortree" src="guard.xml"/><transition event="noise" target="Search"><assign location="nerve" expr="nerve - 1"/></transition></state>
<state id="Search"><invoke type="behaviortree" src="guard.xml#Look"/><transition event="panic" target="Gone"/><transition event="done.invoke.Search.success" target="Idle"/></state><final id="Gone"/>)"));
    files.write(
        guard_tree,
        tree_file(
            "<Wander name='stroll'/>",
            R"(<BehaviorTree ID="Look"><Sequence><InState state="Search"/><SubTree ID="Fret" courage="{nerve}"/><Sleep name="pause" msec="1000"/></Sequence></BehaviorTree>
<BehaviorTree ID="Fret"><RaiseEvent name="scream" event="panic" _successIf="courage > 0 || @nerve > 0"/></BehaviorTree>)"));
    files.write("tables/archetypes.csv",
                "id,chart,Key.Nerve,tags\nguard,behaviours/watch.scxml,3,guard+foe+folk\nrat\n");
    open(
        "<agent id='ann' archetype='guard'/><agent id='bob' archetype='guard' position='5 0 0' "
        "key.nerve='1'/>");
  }

  [[nodiscard]] Debugger& debugger() const { return bench->debugger; }
  [[nodiscard]] Handle part(std::string_view name) const {
    for (const char* path : {watch_chart, guard_tree}) {
      for (const Handle each : bench->project.elements().subtree(bench->project.document(path)->root())) {
        if (bench->project[each].id() == name || bench->project[each].text("name") == name ||
            (bench->project[each].text("ID") == name && bench->project.type_of(each) == &tree_type))
          return each;
      }
    }
    throw std::runtime_error("no such part");
  }
  [[nodiscard]] std::string state() const {
    const World& world = debugger().session()->world();
    return std::string(active_leaves(world.definitions(), world.state(), debugger().agent()).at(0));
  }
  [[nodiscard]] Index slot(std::string_view key) const {
    return debugger().brain().keys.find(Blackboard::outermost, key)->slot;
  }
  [[nodiscard]] Handle chart() const { return bench->project.document(watch_chart)->root(); }
};

TEST_F(Brains, AStateHearsItsTreeAndATableAndAnAgentSetKeys) {
  EXPECT_EQ(problems(), "");
  play_for(0.5);
  EXPECT_EQ(debugger().key_text(slot("nerve")), "3");
  ASSERT_TRUE(debugger().send_event("noise.step"));
  EXPECT_EQ(state(), "Search");
  play_for(0.5);
  EXPECT_EQ(body_of("ann").speed, 0);
  play_for(0.7);
  EXPECT_EQ(state(), "Idle");
  select({"bob"});
  ASSERT_TRUE(debugger().send_event("noise"));
  play_for(0.1);
  EXPECT_EQ(state(), "Gone");
}

TEST_F(Brains, ARunCarriesOnFromItsSavedStateAndDefinitions) {
  play_for(0.5);
  ASSERT_TRUE(debugger().send_event("noise"));
  play_for(0.3);
  const World& world = play().session()->world();
  World copy(
      load_level(from_bytes<Definitions>(to_bytes(world.definitions())).value(), bench->library).value(),
      from_bytes<State>(to_bytes(world.state())).value());
  ParallelFor one_thread;
  for (int step = 0; step < 300; ++step) copy.step(one_thread);
  play().skip(300);
  EXPECT_EQ(first_difference(copy.state(), world.state()), std::nullopt);
}

TEST_F(Brains, ABreakpointStopsForTheAgentThatMeetsItsCondition) {
  ASSERT_TRUE(debugger().breakpoints.set_condition(
      part("stroll"), "nerve == 1 && distance(self, 'ann') > random(1, 2) && time() > 1"));
  EXPECT_FALSE(debugger().breakpoints.set_condition(part("stroll"), "nerve = 1"));
  play_for(60);
  EXPECT_EQ(play().state(), PlayState::paused);
  EXPECT_EQ(debugger().hit(), part("stroll"));
  EXPECT_EQ(debugger().agent_name(), "bob");
  const State stopped = play().session()->world().state();
  debugger().breakpoints.toggle(part("stroll"));
  play().stop();
  play_for(seconds_in(stopped.step));
  EXPECT_EQ(first_difference(stopped, play().session()->world().state()), std::nullopt);
}

TEST_F(Brains, KeysCanBeSetAndResultsForced) {
  play_for(0.2);
  EXPECT_THAT(debugger().set_key(slot("nerve"), "1.5").error(), HasSubstr("not a whole number"));
  ASSERT_TRUE(debugger().set_key(slot("mood"), "never written anywhere"));
  EXPECT_EQ(debugger().key_text(slot("mood")), "never written anywhere");
  debugger().force(part("pause"), Status::running);
  ASSERT_TRUE(debugger().send_event("noise"));
  play_for(3);
  EXPECT_EQ(state(), "Search");
  debugger().force(part("pause"), Status::success);
  debugger().think_once();
  EXPECT_EQ(state(), "Idle");
}

TEST_F(Brains, ADryRunStubsWhatNeedsALevelAndLogs) {
  std::vector<std::string> log;
  const Subscription listening =
      debugger().logged.subscribe([&](const Debugger::LogLine& line) { log.push_back(line.text); });
  ASSERT_TRUE(debugger().start_dry_run({.chart = chart()}));
  ASSERT_TRUE(debugger().set_stub("Wander", "f"));
  debugger().think_once();
  ASSERT_TRUE(debugger().send_event("noise"));
  EXPECT_THAT(log, AllOf(Contains("stroll: failed"), Contains("Idle → Search, on noise")));
  debugger().breakpoints.toggle(part("Idle"));
  debugger().pass(5000);
  EXPECT_EQ(debugger().hit(), part("Idle"));
  EXPECT_NEAR(debugger().seconds(), 1.1, 1e-9);
}

TEST_F(Brains, RenamingAKeyReachesScriptsPortsTablesAndAgents) {
  ASSERT_TRUE(PropertyBinding(*bench, {part("nerve")}, data_type.name).set("grit"));
  settle();
  EXPECT_EQ(problems(), "");
  EXPECT_THAT(text_of(watch_chart), HasSubstr(R"(location="grit" expr="grit - 1")"));
  EXPECT_THAT(text_of(guard_tree),
              AllOf(HasSubstr(R"(courage="{grit}")"), HasSubstr("courage > 0 || @grit > 0")));
  EXPECT_THAT(text_of(), HasSubstr(R"(key.grit="1")"));
  play_for(0.1);
  EXPECT_EQ(debugger().key_text(slot("grit")), "3");
  bench->history.apply("", [&](Transaction& edit) { rename_key(edit, part("Fret"), "courage", "pluck"); });
  EXPECT_THAT(text_of(guard_tree), AllOf(HasSubstr(R"(pluck="{grit}")"), HasSubstr("pluck > 0")));
}

TEST_F(Brains, RenamingAStateOrATreeReachesAllThatNameIt) {
  ASSERT_TRUE(PropertyBinding(*bench, {part("Search")}, state_type.id).set("Hunt"));
  ASSERT_TRUE(PropertyBinding(*bench, {part("Look")}, tree_type.id).set("Peer"));
  ASSERT_TRUE(PropertyBinding(*bench, {part("Fret")}, tree_type.id).set("Worry"));
  EXPECT_FALSE(PropertyBinding(*bench, {part("Hunt")}, state_type.id).set("two words"));
  settle();
  EXPECT_EQ(problems(), "");
  EXPECT_THAT(text_of(watch_chart) + text_of(guard_tree),
              AllOf(Not(HasSubstr("Search")), Not(HasSubstr("Look")), Not(HasSubstr("Fret"))));
}

TEST_F(Brains, KeysKnowWhoReadsAndWritesThem) {
  const KeyEntry nerve = keys_of(bench->brains(), chart()).at(1);
  EXPECT_EQ(nerve.type, KeyType::whole);
  EXPECT_EQ(std::ranges::count(nerve.uses, KeyUse::Kind::changes, &KeyUse::kind), 1);
  EXPECT_THAT(nerve.uses, Contains(KeyUse{part("scream"), "_successIf", KeyUse::Kind::reads}));
}

TEST_F(Brains, TypingIsCompletedAndChecked) {
  const Vocabulary words(bench->project, bench->brains(), chart(), level().root);
  const auto choices = [&](std::string_view typed) {
    return words.complete(bench->project, transition_type.condition, chart(), typed).choices;
  };
  EXPECT_THAT(choices("1 < ner"), ElementsAre("nerve"));
  EXPECT_THAT(choices("dis"), ElementsAre("distance("));
  EXPECT_THAT(choices("In('Se"), ElementsAre("Search')"));
  EXPECT_THAT(choices("distance(self, 'b"), ElementsAre("bob'"));
  EXPECT_THAT(words.check(transition_type.condition, "nerv > 1").error(), HasSubstr("did you mean 'nerve'"));
  EXPECT_THAT(words.check(transition_type.condition, "mood > 1").error(), HasSubstr("needs a number"));
}

}  // namespace
}  // namespace skulk
