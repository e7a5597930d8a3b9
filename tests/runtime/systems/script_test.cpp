#include "editors/compiler/brains/port_compiler.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class Scripts : public LevelFixture {
 protected:
  void run(std::string_view code) {
    files.write_tree(
        fmt::format(R"(<Script code="{}"/>)", replace_all(replace_all(code, "&", "&amp;"), "<", "&lt;")));
    open(
        R"(<agent id="a" archetype="guard"/><marker id="near" position="3 0 4"/><marker id="behind" position="-9 0 0"/><box id="wall" position="-5 1 0" size="1 2 4"/>)");
    play_for(0.1);
  }
  double value_of(std::string_view expression) {
    run(fmt::format("r := 0; n := 5; r = {}", expression));
    EXPECT_EQ(problems(), "") << expression;
    return play().session()->world().state().keys.at(0).number();
  }
};

TEST_F(Scripts, GiveTheRightValues) {
  const std::vector<std::pair<const char*, double>> cases{
      {"1 + 2 * 3 - 4 / 8", 6.5},
      {"-(1 + 2) * n", -15},
      {"1 < n <= 5", 1},
      {"1 < n < 3", 0},
      {"!(n == 5) || n != 5", 0},
      {"n > 3 ? 10 : 20", 10},
      {"(0x0C & 6) | (1 ^ 3)", 6},
      {"'a' == 'a' && true", 1},
      {"max(abs(-7), floor(2.9))", 7},
      {"distance(self, 'near')", 5},
      {"(position('near') + vec(1, 0, 0)).x", 4},
      {"in_sight('near')", 1},
      {"in_sight('behind')", 0},
      {"sight_between('near', 'behind') + 2 * sight_between('near', self)", 2},
      {"1 + 17 % n * 2", 5},
      {"-7.5 % 2", -1.5},
      {"sqrt(n * 5) + clamp(n, 0, 2) + clamp(-n, 1, 2)", 8},
      {"sin(180) == 0 && cos(-90) == 0 && sin(450) == 1 && cos(540) == -1", 1},
      {"sin(210) + cos(-60) * 10 + sin(-300) * sin(-300) * 100", 79.5},
      {"atan2(1, -1)", 135},
      {"lerp(2, 6, 0.25) + lerp(self, 'near', 2).z", 11},
      {"length('near') + dot(normalize(vec(0, 0, 9)), facing()) + length(normalize(vec(0, 0, 0)))", 6},
      {"has_tag('guard') + 2 * has_tag('folk+player') + 4 * has_tag('foe', nearest('folk', 9))", 1},
      {"0; n += 2; n *= 3; r = n", 21}};
  for (const auto& [expression, value] : cases) EXPECT_NEAR(value_of(expression), value, 1e-4) << expression;
}

TEST_F(Scripts, APortTakesAnExpressionThatChangesNothing) {
  files.write_tree(
      R"x(<Sequence><Script code="far := 4"/><MoveTo target="= position('near') + vec(far * 2, 0, 0)" within="=far / 4"/>
    <Sleep msec="99000"/></Sequence>)x");
  open(R"(<agent id="a" archetype="guard"/><marker id="near" position="3 0 0"/>)");
  EXPECT_EQ(problems(), "");
  play_for(8);
  EXPECT_NEAR(body_of("a").position.x, 10, 0.5);
  for (const auto& [port, words] : {std::pair{R"(within="= n := 2")", "must change nothing"},
                                    {R"x(within="= vec(1, 2, 3)")x", "does not give a number"},
                                    {R"(within="= fra * 2")", "nothing creates the key 'fra'"}}) {
    files.write_tree(fmt::format(R"(<MoveTo target="1 0 1" {}/>)", port));
    open(R"(<agent id="a" archetype="guard"/>)");
    EXPECT_THAT(problems(), HasSubstr(words));
  }
}

TEST_F(Scripts, AFaultStopsTheTreeAndNamesItsNode) {
  run("b := a + 1; a := 1");
  EXPECT_THAT(problems(), AllOf(HasSubstr("guard.xml:3: error: Script: at 0."),
                                HasSubstr("a key that has no value yet")));
}

TEST(ScriptMistakes, AreFoundBeforePlay) {
  const NodeLibrary library;
  const auto mistake = [&](std::string_view code) {
    const Result<> checked = check_port_text(*library.find("Script")->find("code"), code);
    return checked ? "" : checked.error();
  };
  EXPECT_THAT(mistake("a := distanse(self, self)"), HasSubstr("did you mean 'distance'"));
  EXPECT_THAT(mistake("a := min(1)"), HasSubstr("min(a, b)"));
  for (const char* code :
       {"a := (1", "a := 'open", "a := 1 +", "1 := a", "a := vec(1, 2, 3).w", "a := 1 $ 2"})
    EXPECT_NE(mistake(code), "") << code;
  EXPECT_THAT(mistake("a := " + std::string(1000, '(') + '1' + std::string(1000, ')')), HasSubstr("64"));
}

}  // namespace
}  // namespace skulk
