#include "tests/bench/maps.h"

#include "core/base/disjoint_sets.h"
#include "core/base/random.h"
#include "tests/bench/town.h"

namespace skulk {
namespace {

Solid box(Vec3 middle, Vec3 size, Vec3 rotation = {}) {
  static const auto cube = std::make_shared<Mesh>(unit_cube());
  return {cube, compose(middle, rotation, size)};
}

/// Calls `join` with the neighbouring cells of a square grid that a random spanning tree and a few more
/// openings join, and `part` with the others.
template <class Join, class Part>
void carve(int side, float share_of_loops, Random& random, const Join& join, const Part& part) {
  std::vector<std::pair<glm::ivec2, glm::ivec2>> pairs;
  for (int x = 0; x < side; ++x) {
    for (int z = 0; z < side; ++z) {
      if (x > 0) pairs.push_back({{x - 1, z}, {x, z}});
      if (z > 0) pairs.push_back({{x, z - 1}, {x, z}});
    }
  }
  for (std::size_t at = pairs.size(); at > 1; --at) std::swap(pairs[at - 1], pairs[random.below(at)]);
  DisjointSets sets(static_cast<std::size_t>(side * side));
  for (const auto& [a, b] : pairs) {
    const auto first = static_cast<std::uint32_t>(a.x * side + a.y);
    const auto second = static_cast<std::uint32_t>(b.x * side + b.y);
    const bool is_open = sets.leader_of(first) != sets.leader_of(second) || random.unit() < share_of_loops;
    if (is_open) sets.join(first, second);
    is_open ? join(a, b) : part(a, b);
  }
}

/// A floor with a corner at the origin, and walls between its cells.
void add_rooms(std::vector<Solid>& solids, int side, float cell, float height, float share_of_loops,
               Random& random) {
  const float width = static_cast<float>(side) * cell;
  solids.push_back(box({width / 2, height - 0.1F, width / 2}, {width, 0.2F, width}));
  carve(
      side, share_of_loops, random, [](glm::ivec2 /*a*/, glm::ivec2 /*b*/) {},
      [&](glm::ivec2 a, glm::ivec2 b) {
        const Vec2 middle = (Vec2(a + b) + 1.0F) * (cell / 2);
        solids.push_back(box({middle.x, height + 1.25F, middle.y},
                             a.x == b.x ? Vec3(cell + 0.3F, 2.5F, 0.3F) : Vec3(0.3F, 2.5F, cell + 0.3F)));
      });
}

std::vector<Solid> cave(Random& random) {
  constexpr int side = 16;
  constexpr float cell = 31;
  std::vector<Solid> solids;
  const auto dig = [&](Vec2 place, float width) {
    solids.push_back(box({place.x, -0.5F, place.y}, {width, 1, width}, {0, random.between(0, 90), 0}));
  };
  for (int x = 0; x < side; ++x) {
    for (int z = 0; z < side; ++z) dig(Vec2(x, z) * cell, random.between(5, 16));
  }
  const auto tunnel = [&](glm::ivec2 a, glm::ivec2 b) {
    constexpr int pieces = 16;
    const Vec2 aside(b.y - a.y, a.x - b.x);
    const float bends = 180 * static_cast<float>(1 + random.below(3));
    const float swing = random.between(-5, 5);
    for (int piece = 1; piece < pieces; ++piece) {
      const float share = static_cast<float>(piece) / pieces;
      dig(glm::mix(Vec2(a), Vec2(b), share) * cell + aside * swing * direction_of(bends * share).x,
          random.between(4.5F, 7));
    }
  };
  carve(side, 0.15F, random, tunnel, [](glm::ivec2 /*a*/, glm::ivec2 /*b*/) {});
  return solids;
}

std::vector<Solid> tower(Random& random) {
  constexpr int storeys = 30;
  constexpr float storey = 4;
  constexpr float width = 48;
  constexpr float run = 12;
  std::vector<Solid> solids;
  for (int level = 0; level < storeys; ++level) {
    const float height = storey * static_cast<float>(level);
    add_rooms(solids, 8, width / 8, height, 0.4F, random);
    if (level == 0) continue;
    const float x = level % 2 == 0 ? -3 : width + 3;
    const float landing = level % 2 == 0 ? -2 : width + 2;
    solids.push_back(box({landing, height - storey - 0.1F, 3}, {5, 0.2F, 6}));
    solids.push_back(box({x, height - storey / 2 - 0.1F, 6 + run / 2}, {3, 0.2F, std::hypot(run, storey)},
                         {-glm::degrees(std::atan2(storey, run)), 0, 0}));
    solids.push_back(box({landing, height - 0.1F, 9 + run}, {5, 0.2F, 6}));
  }
  return solids;
}

}  // namespace

GridTown::GridTown(int agents) : side(32 * static_cast<int>(std::ceil(std::sqrt(50.0 * agents) / 32))) {
  for (int x = 8 - side / 2; x < side / 2; x += 16) {
    for (int z = 8 - side / 2; z < side / 2; z += 16)
      houses += fmt::format(R"(<box id="house_{0}_{1}" position="{0} 2 {1}" size="8 4 8"/>)", x, z);
  }
}

std::string GridTown::scatter(int count, std::string_view tag, std::string_view attributes) {
  const auto anywhere = [&] {
    return static_cast<int>(random_.below(static_cast<std::size_t>(side) - 4)) + 2 - side / 2;
  };
  const auto is_street = [](int along) { return (std::abs(along) + 2) % 16 <= 4; };
  std::string objects;
  while (count > 0) {
    const int x = anywhere();
    const int z = anywhere();
    if ((!is_street(x) && !is_street(z)) || std::max(std::abs(x), std::abs(z)) <= 4 ||
        !taken_.emplace(x, z).second)
      continue;
    objects +=
        fmt::format(R"(<{} id="{}{}" position="{} 0 {}" {}/>)", tag, tag, taken_.size(), x, z, attributes);
    --count;
  }
  return objects;
}

std::vector<Solid> solids_of(Map map) {
  Random random;
  if (map == Map::town) return town();
  if (map == Map::cave) return cave(random);
  if (map == Map::tower) return tower(random);
  std::vector<Solid> solids;
  add_rooms(solids, 60, 4, 0, 0.04F, random);
  return solids;
}

}  // namespace skulk
