#include "tests/support/testing.h"

namespace skulk {
namespace {

class PlaceCommand : public testing::Test {
 protected:
  PlaceCommand() {
    EXPECT_EQ(run_program("skulk", {"new", folder.path, "--empty", "yard"}).errors, "");
    folder.write("prefabs/post.prefab",
                 R"(<prefab version="1"><box id="ground" position="0 -1 0" size="30 2 30"/>
      <agent id="guard" archetype="guard"/><marker id="bell" position="5 0 5"/></prefab>)");
  }

  ProgramResult place(std::vector<Word> options = {}) {
    options.insert(options.begin(), {"place", folder.path, "prefabs/post.prefab"});
    return run_program("skulk", options);
  }

  ScratchFolder folder;
};

TEST_F(PlaceCommand, PutsOneInstanceIntoTheStartLevel) {
  EXPECT_FALSE(exists(folder.path / "levels/main.level"));
  EXPECT_EQ(place().out, "Placed prefabs/post.prefab in levels/yard.level, as post.\n");
  const std::string level = folder.read("levels/yard.level");
  EXPECT_THAT(place({"--id", "other"}).out, HasSubstr("already"));
  EXPECT_EQ(folder.read("levels/yard.level"), level);
  EXPECT_THAT(run_program("skulk", {"play", folder.path, "--seconds", "1", "--json"}).out,
              HasSubstr("\"agents\":1"));
}

TEST_F(PlaceCommand, MakesAMissingLevelAndRefusesWhatWouldSpoilOne) {
  EXPECT_EQ(place({"--level", "north", "--id", "tower"}).status, 0);
  EXPECT_THAT(folder.read("levels/north.level"),
              HasSubstr(R"(<instance id="tower" prefab="prefabs/post.prefab"/>)"));
  EXPECT_THAT(place({"--level", "../out"}).errors, HasSubstr("cannot be a file's name"));
  folder.write("levels/yard.level", R"(<level version="1"><marker id="post"/></level>)");
  EXPECT_THAT(place().errors, HasSubstr("the id 'post' is taken"));
  folder.write("levels/yard.level", "<level");
  EXPECT_EQ(place().status, 1);
  EXPECT_EQ(folder.read("levels/yard.level"), "<level");
  EXPECT_THAT(run_program("skulk", {"place", folder.path, "prefabs/none.prefab"}).errors,
              HasSubstr("no such prefab"));
}

TEST_F(PlaceCommand, APrefabsAgentMayNameAnObjectOfTheLevel) {
  place();
  folder.write(
      "behaviours/guard.xml",
      R"(<root BTCPP_format="4"><BehaviorTree ID="G"><MoveTo target="post/bell"/></BehaviorTree></root>)");
  EXPECT_EQ(run_program("skulk", {"check", folder.path}).errors, "");
  folder.write(
      "behaviours/guard.xml",
      R"(<root BTCPP_format="4"><BehaviorTree ID="G"><MoveTo target="post/bel"/></BehaviorTree></root>)");
  EXPECT_THAT(run_program("skulk", {"check", folder.path}).errors, HasSubstr("did you mean 'post/bell'"));
}

}  // namespace
}  // namespace skulk
