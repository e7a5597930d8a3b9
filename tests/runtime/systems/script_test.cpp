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
  const std::vector<std::pair<const char*, double>> cases{{"1 + 2 * 3 - 4 / 8", 6.5},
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
                                                          {"0; n += 2; n *= 3; r = n", 21}};
  for (const auto& [expression, value] : cases) EXPECT_NEAR(value_of(expression), value, 1e-4) << expression;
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
