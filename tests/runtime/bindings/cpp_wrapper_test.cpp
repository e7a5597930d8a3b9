#include "runtime/bindings/cpp/skulk.hpp"
#include "tests/support/game_fixture.h"

namespace skulk {
namespace {

using CppWrapper = GameFixture;

TEST_F(CppWrapper, RunsALambdaAsANodeAndOutlivesItsPack) {
  files.write(
      guard_tree,
      R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence><Greet/><FollowRoute/></Sequence></BehaviorTree>
                             <TreeNodesModel><Action ID="Greet"/></TreeNodesModel></root>)");
  const std::string bytes = pack_of(files.path);
  int greetings = 0;
  skulk_cpp::World game;
  {
    skulk_cpp::Pack own;
    ASSERT_OK(own.load(bytes.data(), bytes.size()));
    EXPECT_EQ(own.load("junk", 4), SKULK_ERROR_DATA);
    skulk_cpp::World first;
    EXPECT_THAT(first.create(own), IsRefused(SKULK_ERROR_NOT_FOUND, "Greet"));
    ASSERT_OK(first.create(own, {.nodes = {{"Greet", [&](skulk_call& /*call*/) {
                                              return ++greetings < 3 ? SKULK_RUNNING : SKULK_SUCCESS;
                                            }}}}));
    game = std::move(first);
  }
  std::vector<std::string> reached;
  for (int frame = 0; frame < 300; ++frame) {
    ASSERT_OK(game.advance(1.0 / 30, [&](const skulk_event& event) {
      if (event.kind == SKULK_EVENT_REACH) reached.emplace_back(event.name);
    }));
  }
  EXPECT_EQ(greetings, 3);
  EXPECT_THAT(reached, testing::Contains("round"));

  std::vector<skulk_body> bodies;
  std::vector<skulk_mat4> pose;
  ASSERT_OK(skulk_cpp::list(bodies, skulk_list_bodies, game));
  ASSERT_OK(skulk_cpp::list(pose, skulk_get_pose, game, bodies.at(0).agent));
  EXPECT_THAT(pose, SizeIs(30));
  EXPECT_EQ(skulk_cpp::list(pose, skulk_get_pose, game, skulk_agent{}), SKULK_ERROR_STALE);
  EXPECT_THAT(pose, IsEmpty());
  EXPECT_NE(skulk_step(skulk_cpp::World()), SKULK_OK);
}

TEST_F(CppWrapper, ACallbackMayCloseItsWorld) {
  files.write(guard_tree, R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><Greet/></BehaviorTree>
                             <TreeNodesModel><Action ID="Greet"/></TreeNodesModel></root>)");
  const std::string bytes = pack_of(files.path);
  skulk_cpp::Pack own;
  ASSERT_OK(own.load(bytes.data(), bytes.size()));
  auto game = std::make_unique<skulk_cpp::World>();
  EXPECT_EQ(game->create(own, {.nodes = {{"Greet", {}}}}), SKULK_ERROR_ARGUMENT);
  for (const bool closes_in_node : {true, false}) {
    game = std::make_unique<skulk_cpp::World>();
    ASSERT_OK(game->create(own, {.nodes = {{"Greet", [&](skulk_call& /*call*/) {
                                              if (closes_in_node) game.reset();
                                              return SKULK_RUNNING;
                                            }}}}));
    for (int twice = 0; twice < 2; ++twice) ASSERT_OK(skulk_spawn(*game, "rat", {}, 0, nullptr));
    std::vector<std::string> names;
    ASSERT_OK(game->advance(0.1, [&](const skulk_event& event) mutable {
      game.reset();
      names.emplace_back(event.name);
    }));
    EXPECT_THAT(names, SizeIs(closes_in_node ? 0 : 1));
  }
}

TEST_F(CppWrapper, CompilesAsCpp17WithoutExceptionsOrRtti) {
  const ProgramResult result =
      run_shell(SKULK_SOURCE_DIR,
                "c++ -std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wshadow -Werror -fsyntax-only -I "
                "runtime/api runtime/bindings/cpp/skulk.hpp");
  EXPECT_EQ(result.status, 0) << result.errors;
}

}  // namespace
}  // namespace skulk
