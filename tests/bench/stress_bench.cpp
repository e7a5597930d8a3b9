// All the starter's archetypes in generated buildings, while things happen at random.

#include "core/base/text.h"
#include "runtime/systems/navmesh/nav_region.h"
#include "tests/bench/crowd_scene.h"
#include "tests/bench/packed_game.h"
#include "tests/bench/step_times.h"
#include "tests/support/generated_building.h"

namespace skulk {
namespace {

using Kind = WorldCommand::Kind;
constexpr std::array archetypes{"guard", "villager", "child", "exorcist", "dog", "rat", "mimic"};

/// Buildings in rows, with a player at the first.
std::string district(int buildings, std::uint64_t seed) {
  constexpr float pitch = 80;
  const int side = static_cast<int>(std::ceil(std::sqrt(buildings)));
  std::string objects;
  for (int number = 0; number < buildings; ++number) {
    GeneratedBuilding building(seed * 1000 + static_cast<std::uint64_t>(number));
    const int row = number / side;
    building.frame[3] = {Vec3(number % side, 0, row) * pitch, 1};
    objects += replace_all(building.objects(), "id=\"b", fmt::format("id=\"b{}_", number));
  }
  return objects;
}

class Mayhem {
 public:
  Mayhem(const LoadedLevel& level, std::span<const Vec3> places, std::uint64_t seed)
      : level_(level), places_(places), seed_(seed) {}

  void operator()(World& world) {
    const State& state = world.state();
    if (state.step == 0) random_ = {seed_};
    if (state.step < StepTimes::first_event) return;
    // How many times a second it happens, for each thousand agents.
    const auto repeat = [&](float rate, const auto& action) {
      const float wanted = rate * static_cast<float>(level_.definitions.actors.size()) / 1000 * step_seconds;
      for (int count = static_cast<int>(wanted + random_.unit()); count > 0; --count) action();
    };
    repeat(6, [&] {
      const PropDef& door = level_.definitions.props[random_.below(level_.definitions.props.size())];
      world.apply({Kind::signal, level_.definitions.texts[door.id].text, "toggle"});
    });
    repeat(2, [&] {
      world.apply(
          {.kind = Kind::noise, .name = "noise", .position = anywhere(), .amount = random_.between(5, 80)});
    });
    repeat(1, [&] {
      world.apply({.kind = Kind::broadcast,
                   .name = "scare",
                   .position = anywhere(),
                   .amount = random_.between(5, 120)});
    });
    repeat(1, [&] {
      for (int spawn = 0; spawn < 20; ++spawn)
        world.apply({.kind = Kind::spawn,
                     .name = archetypes.at(random_.below(archetypes.size())),
                     .position = anywhere()});
    });
    repeat(1, [&] {
      for (int death = 0; death < 20; ++death)
        world.apply({.kind = Kind::change,
                     .amount = -1000,
                     .agent = state.lifespans[random_.below(state.lifespans.size())].serial});
    });
  }

 private:
  Vec3 anywhere() { return places_[random_.below(places_.size())]; }

  const LoadedLevel& level_;
  std::span<const Vec3> places_;
  std::uint64_t seed_;
  Random random_;
};

void worst_step_stress(benchmark::State& state) {
  const auto agents = static_cast<std::size_t>(state.range(0));
  const auto seed = static_cast<std::uint64_t>(state.range(1));
  const PackedGame game;
  const auto load = [&](std::string_view objects) {
    game.folder.write("levels/main.level", fmt::format(R"(<level version="1">{}</level>)", objects));
    return level_of_project(game.folder.path);
  };
  std::string objects = district(static_cast<int>(agents / 125), seed);
  const auto empty = load(objects);
  const NavRegion ground = NavRegion::everywhere(*empty->navmeshes[0], {});
  Random random{seed};
  std::vector<Vec3> places(agents + agents / 10);
  for (Vec3& place : places) place = ground.pick(random).value().position;
  objects +=
      fmt::format(R"(<player id="hero" position="{}" invulnerable="true"/>)", format_vector(places[0]));
  for (std::size_t at = 1; at < places.size(); ++at)
    objects += at <= agents ? fmt::format(R"(<agent id="a{}" archetype="{}" position="{}"/>)", at,
                                          archetypes.at(at % archetypes.size()), format_vector(places[at]))
                            : fmt::format(R"(<marker id="m{}" tags="safe" position="{}"/>)", at,
                                          format_vector(places[at]));
  const auto level = load(objects);
  while (state.KeepRunning()) {
    StepTimes times;
    times.run(level, StepTimes::first_event + 16 * steps_per_second, Mayhem(*level, places, seed));
    times.report(state, "stress");
  }
}
BENCHMARK(worst_step_stress)
    ->Args({1000, 1})
    ->Args({1000, 2})
    ->Args({1000, 3})
    ->Args({10'000, 1})
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skulk
