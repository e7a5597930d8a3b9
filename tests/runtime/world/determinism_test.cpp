#include "core/storage/storage.h"
#include "runtime/world/load_level.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class Determinism : public LevelFixture {
 protected:
  /// More agents than one task takes, who watch each other and roll dice.
  void open_crowd(bool reversed = false) {
    files.write_tree(
        R"x(<Fallback><Sequence><ScriptCondition code="distance(self, 'a0') &lt; 8 &amp;&amp; in_sight('a0')"/>
        <Script code="goal := vec(random(-15, 15), 0, random(-15, 15))"/><MoveTo target="{goal}"/></Sequence>
        <Sequence><FollowRoute until="wait"/><LookAround seconds="1"/></Sequence></Fallback>)x");
    std::string objects =
        R"(<box id="wall" position="0 1 0" size="14 2 1"/><route id="r"><point position="-9 0 9" wait="1"/><point position="9 0 -9"/><point position="0 0 12" wait="1"/></route>)";
    for (int i = 0; i < 140; ++i) {
      const int n = reversed ? 139 - i : i;
      objects += fmt::format(R"(<agent id="a{}" archetype="guard" position="{} 0 {}" route="r"/>)", n,
                             n % 20 - 10, n / 20 + 3);
    }
    open(objects);
    play_for(0);
  }

  std::shared_ptr<const LoadedLevel> stage_from(Definitions definitions) {
    return load_level(std::move(definitions), bench->library).value();
  }
  std::shared_ptr<const LoadedLevel> loaded_level() {
    return stage_from(play().session()->world().definitions());
  }

  static void run(World& world, int threads, double seconds) {
    ThreadPool pool(threads);
    for (Step left = steps_in(seconds); left > 0; --left) world.step(pool);
  }
};

TEST_F(Determinism, TenMinutesGiveOneHashOnAnyThreadsFromStoredDefinitionsAndFromACopy) {
  open_crowd();
  World serial(loaded_level(), 7);
  run(serial, 1, 300);
  const State halfway = serial.state();
  run(serial, 1, 300);
  EXPECT_NE(hash_of(halfway.bodies), hash_of(serial.state().bodies));

  World parallel(loaded_level(), 7);
  run(parallel, 2, 600);
  EXPECT_EQ(first_difference(serial.state(), parallel.state()), std::nullopt);

  World stored(stage_from(from_bytes<Definitions>(to_bytes(serial.definitions())).value()), 7);
  run(stored, 2, 600);
  EXPECT_EQ(stored.hash(), serial.hash());

  World copied(loaded_level(), halfway);
  run(copied, 2, 300);
  EXPECT_EQ(copied.hash(), serial.hash());
}

TEST_F(Determinism, TheSeedMattersButNotTheFilesOrderOrAListener) {
  open_crowd(true);
  play_for(10);
  const std::uint64_t listened_to = play().session()->world().hash();
  open_crowd();
  for (const std::uint64_t seed : {1, 2}) {
    World world(loaded_level(), seed);
    run(world, 1, 10);
    EXPECT_EQ(world.hash() == listened_to, seed == 1);
  }
}

}  // namespace
}  // namespace skulk
