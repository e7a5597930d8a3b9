#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

struct Mistake {
  const char* name;
  const char* text;
  const char* message;
};
void PrintTo(const Mistake& mistake, std::ostream* out) {
  *out << mistake.name;
}

struct LevelMistake : LevelFixture, testing::WithParamInterface<Mistake> {};
TEST_P(LevelMistake, IsReportedAtItsLine) {
  open(GetParam().text);
  EXPECT_THAT(problems(), AllOf(HasSubstr("levels/main.level:3: "), HasSubstr(GetParam().message)));
}
INSTANTIATE_TEST_SUITE_P(
    Each, LevelMistake,
    testing::Values(
        Mistake{"DuplicateId", "<marker id='ground'/>", "duplicate of the one on line 2"},
        Mistake{"MissingId", "<marker/>", "'id' is missing"},
        Mistake{"TwoCoordinates", "<marker id='m' position='1 2'/>", "is not three numbers"},
        Mistake{"NegativeSize", "<box id='b' size='1 -1 1'/>", "too small"},
        Mistake{"MisspeltAttribute", "<marker id='m' postion='1 2 3'/>", "did you mean 'position'"},
        Mistake{"MisspeltElement", "<markr id='m'/>", "did you mean 'marker'"},
        Mistake{"MissingFile", "<mesh id='m' file='models/gone.obj'/>",
                "the file 'models/gone.obj' is missing"},
        Mistake{"MissingArchetype", "<agent id='a' archetype='gaurd'/>", "did you mean 'guard'"},
        Mistake{"MissingRoute", "<agent id='a' archetype='guard' route='gone'/>", "there is no route 'gone'"},
        Mistake{"WrongKindOfReference", "<agent id='a' archetype='guard' route='ground'/>",
                "box 'ground' is not a route"},
        Mistake{"AgentOffTheMesh", "<agent id='a' archetype='guard' position='50 0 0'/>",
                "agent 'a': it is off the navmesh"},
        Mistake{"PointOffTheMesh", "<route id='r'><point position='50 0 0'/></route>",
                "point 1 of route 'r': it is off the navmesh"},
        Mistake{"UnreachableLeg",
                "<box id='w' size='40 4 1'/><route id='r'><point position='0 0 -5'/><point position='0 0 "
                "5'/></route>",
                "unreachable from point 1"}));

struct TreeMistake : LevelFixture, testing::WithParamInterface<Mistake> {};
TEST_P(TreeMistake, IsReportedAtItsLineAndStopsPlay) {
  files.write_tree(GetParam().text);
  open();
  EXPECT_THAT(problems(), AllOf(HasSubstr("behaviours/guard.xml:3: "), HasSubstr(GetParam().message)));
  play().play();
  EXPECT_EQ(play().state(), PlayState::stopped);
}
INSTANTIATE_TEST_SUITE_P(
    Each, TreeMistake,
    testing::Values(Mistake{"UnknownNode", "<Sleeep/>", "did you mean 'Sleep'"},
                    Mistake{"UnknownPort", "<LookAround second='1'/>", "did you mean 'seconds'"},
                    Mistake{"MissingPort", "<MoveTo/>", "'target' is missing"},
                    Mistake{"MissingTarget", "<MoveTo target='nowhere'/>", "there is no object 'nowhere'"},
                    Mistake{"NoChild", "<Inverter/>", "it has no child"},
                    Mistake{"UnwrittenKey", "<Sleep msec='{nap}'/>", "nothing creates the key 'nap'"}));

TEST(Samples, HaveNoProblems) {
  for (const auto& sample : std::filesystem::directory_iterator(Path(SKULK_SOURCE_DIR) / "samples")) {
    const ScratchFolder copy;
    std::filesystem::copy(sample, copy.path, std::filesystem::copy_options::recursive);
    EXPECT_EQ(run_program("skulk", {"check", copy.path}).errors, "");
    EXPECT_EQ(run_program("skulk", {"play", copy.path, "--seconds", "120"}).errors, "");
  }
}

}  // namespace
}  // namespace skulk
