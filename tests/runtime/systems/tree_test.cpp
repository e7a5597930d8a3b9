#include <fstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/support/brains.h"

namespace skulk {
namespace {

std::vector<std::string> ticks(std::string_view nodes, const StubLetters& stubs, std::size_t count,
                               std::string_view rest = {}) {
  return ticks_of(tree_file(nodes, rest), stubs, count);
}

/// The nodes run with `n` set to the number of the tick, from 1.
std::vector<std::string> counted_ticks(std::string_view nodes, const StubLetters& stubs, std::size_t count) {
  return ticks(fmt::format("<ReactiveSequence><Script code='n += 1'/>{}</ReactiveSequence>", nodes), stubs,
               count,
               "<TreeNodesModel><SubTree ID='Main'><inout_port name='n' type='int' "
               "default='0'/></SubTree></TreeNodesModel>");
}

TEST(Tree, HasAllOfTheStockNodes) {
  EXPECT_EQ(std::ranges::count_if(NodeLibrary().types(), [](const auto& type) { return type->is_stock; }),
            42);
}

TEST(Tree, ASequenceResumesAtItsRunningChild) {
  EXPECT_THAT(ticks("<Sequence><A/><B/></Sequence>", {{"A", "S"}, {"B", "RF"}}, 3),
              ElementsAre("R A:S B:R", "F B:F", "R A:S B:R"));
}

TEST(Tree, AFallbackStopsAtTheFirstSuccess) {
  EXPECT_THAT(ticks("<Fallback><A/><Inverter><B/></Inverter></Fallback>", {{"A", "SFF"}, {"B", "FS"}}, 3),
              ElementsAre("S A:S", "S A:F B:F", "F A:F B:S"));
}

TEST(Tree, ReactiveNodesCheckAgainAndHalt) {
  EXPECT_THAT(ticks("<ReactiveSequence><A/><B/></ReactiveSequence>", {{"A", "SF"}, {"B", "R"}}, 2),
              ElementsAre("R A:S B:R", "F A:F B:halt"));
  EXPECT_THAT(ticks("<ReactiveFallback><A/><B/></ReactiveFallback>", {{"A", "FR"}, {"B", "R"}}, 2),
              ElementsAre("R A:F B:R", "R A:R B:halt"));
}

TEST(Tree, AsyncNodesYieldAndOneRemembers) {
  EXPECT_THAT(ticks("<AsyncFallback><A/><B/></AsyncFallback>", {{"A", "F"}, {"B", "S"}}, 2),
              ElementsAre("R A:F", "S B:S"));
  EXPECT_THAT(ticks("<SequenceWithMemory><A/><B/></SequenceWithMemory>", {{"A", "S"}, {"B", "FS"}}, 3),
              ElementsAre("R A:S", "F B:F", "S B:S"));
}

TEST(Tree, ParallelHaltsTheRestAndParallelAllWaits) {
  const StubLetters stubs{{"A", "RRS"}, {"B", "F"}};
  EXPECT_THAT(ticks("<Parallel><A/><B/></Parallel>", stubs, 1), ElementsAre("F A:R B:F A:halt"));
  EXPECT_THAT(ticks("<ParallelAll><A/><B/></ParallelAll>", stubs, 3),
              ElementsAre("R A:R B:F", "R A:R", "F A:S"));
}

TEST(Tree, Branches) {
  const StubLetters stubs{{"A", "R"}, {"B", "RS"}};
  EXPECT_THAT(counted_ticks("<IfThenElse><ScriptCondition code='n == 1'/><A/><B/></IfThenElse>", stubs, 2),
              ElementsAre("R A:R", "R A:R"));
  EXPECT_THAT(counted_ticks("<WhileDoElse><ScriptCondition code='n == 1'/><A/><B/></WhileDoElse>", stubs, 2),
              ElementsAre("R A:R", "R A:halt B:R"));
  EXPECT_THAT(
      counted_ticks("<Switch2 variable='{n}' case_1='2.0' case_2='1'><B/><A/><AlwaysFailure/></Switch2>",
                    stubs, 3),
      ElementsAre("R A:R", "R A:halt B:R", "F B:halt"));
  EXPECT_THAT(ticks("<TryCatch><AlwaysFailure/><A/><B/></TryCatch>", stubs, 2),
              ElementsAre("R B:R", "F B:S"));
}

TEST(Tree, RepeatAndRetryCount) {
  EXPECT_THAT(ticks("<Repeat num_cycles='3'><A/></Repeat>", {{"A", "S"}}, 3),
              ElementsAre("R A:S", "R A:S", "S A:S"));
  EXPECT_THAT(ticks("<RetryUntilSuccessful num_attempts='2'><A/></RetryUntilSuccessful>", {{"A", "F"}}, 2),
              ElementsAre("R A:F", "F A:F"));
}

TEST(Tree, TimersTakeSimulatedTime) {
  EXPECT_THAT(ticks("<Sleep msec='200'/>", {}, 3), ElementsAre("R", "R", "S"));
  EXPECT_THAT(ticks("<Timeout msec='150'><A/></Timeout>", {{"A", "R"}}, 3),
              ElementsAre("R A:R", "R A:R", "F A:halt"));
  EXPECT_THAT(ticks("<Delay delay_msec='100'><A/></Delay>", {{"A", "S"}}, 3), ElementsAre("R", "S A:S", "R"));
  EXPECT_THAT(ticks("<Cooldown msec='200'><A/></Cooldown>", {{"A", "RS"}}, 4),
              ElementsAre("R A:R", "S A:S", "F", "R A:R"));
}

TEST(Tree, GatesLatch) {
  EXPECT_THAT(ticks("<RunOnce><A/></RunOnce>", {{"A", "RS"}}, 3), ElementsAre("R A:R", "S A:S", "K"));
  EXPECT_THAT(counted_ticks("<Precondition if='n == 2' else='SUCCESS'><A/></Precondition>", {{"A", "RF"}}, 4),
              ElementsAre("S", "R A:R", "F A:F", "S"));
  EXPECT_THAT(ticks("<Sequence><RunOnce><Script code='k := 1'/></RunOnce><SkipUnlessUpdated "
                    "entry='k'><A/></SkipUnlessUpdated></Sequence>",
                    {{"A", "S"}}, 2),
              ElementsAre("S A:S", "K"));
}

TEST(Tree, ALoopCopiesATextAndUsesUpAList) {
  const std::string loop = "<LoopInt queue='{q}' value='{v}'><A _skipIf='v != 5'/></LoopInt>";
  const auto with_queue = [&](const char* type) {
    return ticks(loop, {{"A", "S"}}, 5,
                 fmt::format("<TreeNodesModel><SubTree ID='Main'><inout_port name='q' type='{}' "
                             "default='3;5'/></SubTree></TreeNodesModel>",
                             type));
  };
  EXPECT_THAT(with_queue("std::string"), ElementsAre("R", "R A:S", "S", "R", "R A:S"));
  EXPECT_THAT(with_queue("List"), ElementsAre("R", "R A:S", "S", "S", "S"));
}

TEST(Tree, ASubtreeSeesOnlyWhatItIsGiven) {
  const auto outcome = [](std::string_view ports, std::string_view expected) {
    return ticks(
        fmt::format("<Sequence><Script code='a := 1; b := 2'/><SubTree ID='Sub' {}/><ScriptCondition "
                    "code='{}'/></Sequence>",
                    ports, expected),
        {}, 1,
        "<BehaviorTree ID='Sub'><Script code='a := step; @b += 10'/></BehaviorTree><TreeNodesModel><SubTree "
        "ID='Sub'><input_port name='step' default='7'/></SubTree></TreeNodesModel>");
  };
  EXPECT_THAT(outcome("", "a == 1 &amp;&amp; b == 12"), ElementsAre("S"));
  EXPECT_THAT(outcome("a='{=}'", "a == 7"), ElementsAre("S"));
  EXPECT_THAT(outcome("_autoremap='true' step='{b}'", "a == 2"), ElementsAre("S"));
}

TEST(Tree, TextsAreJoinedWithinTheirLimit) {
  EXPECT_THAT(
      ticks(
          R"(<ScriptCondition code="n := 1; n += 1; a := 'p' .. n; b := a; a += 'x'; c := '' .. 0.5; a == 'p2x' &amp;&amp; b == 'p' + '2' &amp;&amp; c == '0.500000'"/>)",
          {}, 1),
      ElementsAre("S"));
  EXPECT_THAT(ticks(R"(<Script code="s := 'abcdefghi'; s += s; s += s; s += s"/>)", {}, 1),
              ElementsAre(HasSubstr("more than 63 bytes")));
}

TEST(Tree, AWhenAbortsItselfAndWhatRanksBelowIt) {
  const auto with = [](const char* abort) {
    return counted_ticks(
        fmt::format("<Priority><When if='n == 2' abort='{}'><A/></When><B/></Priority>", abort),
        {{"A", "R"}, {"B", "R"}}, 3);
  };
  EXPECT_THAT(with("none"), ElementsAre("R B:R", "R B:R", "R B:R"));
  EXPECT_THAT(with("lower_priority"), ElementsAre("R B:R", "R B:halt A:R", "R A:R"));
  EXPECT_THAT(with("both"), ElementsAre("R B:R", "R B:halt A:R", "R A:halt B:R"));
}

TEST(Tree, AWhenThatStaysTrueDoesNotAbortAgain) {
  EXPECT_THAT(
      ticks("<Priority><When if='true' abort='both'><A/></When><B/></Priority>", {{"A", "F"}, {"B", "R"}}, 2),
      ElementsAre("R A:F B:R", "R B:R"));
}

TEST(Tree, AServiceTicksAtItsInterval) {
  EXPECT_THAT(ticks("<Service interval_msec='200'><A/><B/></Service>", {{"A", "F"}, {"B", "RRRS"}}, 4),
              ElementsAre("R A:F B:R", "R B:R", "R A:F B:R", "S B:S"));
}

TEST(Tree, AWeightedChoiceFollowsItsWeights) {
  const auto lines = ticks(
      "<WeightedChoice><Weight value='3'><A/></Weight><B/><Weight value='0'><C/></Weight></WeightedChoice>",
      {{"A", "S"}, {"B", "S"}, {"C", "S"}}, 2000);
  EXPECT_NEAR(std::ranges::count(lines, "S A:S"), 1500, 70);
  EXPECT_NEAR(std::ranges::count(lines, "S B:S"), 500, 70);
  EXPECT_THAT(lines, Not(Contains("S C:S")));
}

TEST(Tree, AUtilityChoiceTakesTheBestAndSwitchesPastItsMargin) {
  EXPECT_THAT(counted_ticks("<UtilityChoice margin='1'><Weight value='n'><A/></Weight><Weight "
                            "value='1.5'><B/></Weight></UtilityChoice>",
                            {{"A", "F"}, {"B", "R"}}, 3),
              ElementsAre("R B:R", "R B:R", "R B:halt A:F B:R"));
}

TEST(Tree, WhatIsUnknownOrNeedsALevelMustBeStubbed) {
  EXPECT_THAT(ticks("<Sequence><Dance/><MoveTo target='x'/></Sequence>", {}, 1),
              ElementsAre(AllOf(HasSubstr("--stub Dance="), HasSubstr("--stub MoveTo="))));
}

TEST(Tree, TicksAsBehaviorTreeCppDoes) {
  SKIP_WITHOUT_TEST_DATA();
  std::ifstream recordings(test_data("trees/ticks.jsonl"));
  int compared = 0;
  for (std::string line; std::getline(recordings, line); ++compared) {
    const auto recording = nlohmann::json::parse(line);
    const std::vector<std::string> expected = recording["ticks"];
    EXPECT_EQ(ticks_of(recording["xml"], recording["stubs"], expected.size()), expected) << recording["xml"];
  }
  EXPECT_EQ(compared, 309);
}

TEST(Tree, InADryRunEveryObjectStandsFarOff) {
  EXPECT_THAT(ticks(R"(<ScriptCondition code="distance(self, 'gate') == 100"/>)", {}, 1), ElementsAre("S"));
}

}  // namespace
}  // namespace skulk
