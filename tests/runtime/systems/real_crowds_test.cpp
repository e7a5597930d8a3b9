// Crowds on levels from other tools, with generated links.

#include "runtime/systems/navmesh/nav_region.h"
#include "tests/support/errands.h"

namespace skulk {
namespace {

struct RealLevel {
  const char* name;
  const char* file;
  float scale = 1;
};

class RealCrowds : public ErrandLevel, public testing::WithParamInterface<RealLevel> {
 protected:
  /// From anywhere on the navmesh to anywhere that can be reached from there. As many as there is room for.
  std::vector<Errand> choose_errands(std::size_t count, Random& random) const {
    constexpr double room_for_each = 4;
    const NavRegion everywhere = NavRegion::everywhere(mesh(), {});
    count = std::clamp(static_cast<std::size_t>(everywhere.area() / room_for_each), std::size_t{1}, count);
    std::vector<Errand> errands;
    while (errands.size() < count) {
      const NavPoint start = everywhere.pick(random).value();
      if (std::ranges::any_of(
              errands, [&](const Errand& other) { return glm::distance(other.from, start.position) < 0.8F; }))
        continue;
      errands.push_back(
          {start.position, NavRegion::reachable(mesh(), start, {}).pick(random).value().position});
    }
    return errands;
  }
};

TEST_P(RealCrowds, TwoHundredAgentsArriveAtRandomGoals) {
  SKIP_WITHOUT_TEST_DATA();
  constexpr std::size_t agents = 200;
  const Path source = test_data(Path("levels") / GetParam().file);
  // A model's buffers and textures lie beside it.
  std::filesystem::copy(source.extension() == ".gltf" ? source.parent_path() : source, files.path / "models",
                        std::filesystem::copy_options::recursive);
  const std::string scenery = fmt::format(R"(<mesh id="scenery" file="models/{}" scale="{}"/>)",
                                          source.filename().string(), format_vector(Vec3(GetParam().scale)));
  set_profile(R"(drop_height="4" jump_distance="2.5" jump_height="1.5")");
  begin(scenery, {});

  Random random{1};
  std::string missed;
  std::size_t arrived = 0;
  for (std::size_t sent = 0; sent < agents;) {
    std::vector<Errand> errands = choose_errands(agents - sent, random);
    sent += errands.size();
    begin(scenery, errands);
    finish(errands, 1200);
    for (const Errand& errand : errands) {
      // One whose goal is taken stops beside it.
      if (errand.result == Errand::Result::reached && glm::distance(errand.end, errand.to) < 1.5F) {
        ++arrived;
      } else {
        missed += fmt::format("from {} to {}: result {} at {} after {:.0f} s\n", format_vector(errand.from),
                              format_vector(errand.to), static_cast<int>(errand.result),
                              format_vector(errand.end), errand.seconds);
      }
    }
  }
  EXPECT_GE(arrived, agents - 1);
  fmt::print("{} of {} arrived.\n{}", arrived, agents, missed);
}

INSTANTIATE_TEST_SUITE_P(FromOtherTools, RealCrowds,
                         testing::Values(RealLevel{"Town", "town.obj"},
                                         RealLevel{"Pandora", "cube2-pandora/pandora.obj", 0.05F},
                                         RealLevel{"Bridges", "blender-bridges/bridges.glb"},
                                         RealLevel{"TrenchBroom", "trenchbroom/level.obj", 0.032F},
                                         RealLevel{"Tokyo", "littlest-tokyo/LittlestTokyo.glb", 0.05F},
                                         RealLevel{"Tower", "meshopt-tower/tower-big.glb", 4},
                                         RealLevel{"GodotTown", "godot-town/town_model.gltf"},
                                         RealLevel{"NavTest", "recast/Meshes/nav_test.obj"},
                                         RealLevel{"Dungeon", "recast/Meshes/dungeon.obj"},
                                         RealLevel{"Undulating", "recast/Meshes/undulating.obj"}),
                         [](const auto& level) { return level.param.name; });

}  // namespace
}  // namespace skulk
