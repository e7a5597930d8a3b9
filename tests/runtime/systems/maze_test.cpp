#include <queue>

#include "core/bake/baker.h"
#include "core/base/random.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

/// Square blocks on a grid, 502 m a side, with corridors of two metres and enough loops to go the wrong way
/// round.
class Maze {
 public:
  static constexpr int side = 251;
  static constexpr float block = 2;

  Maze() {
    Random random{5};
    open_[side + 1] = true;
    for (std::vector<glm::ivec2> trail{{1, 1}}; !trail.empty();) {
      std::vector<glm::ivec2> ways{{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
      std::erase_if(ways, [&](glm::ivec2 way) {
        return !is_inside(trail.back() + 2 * way) || is_open(trail.back() + 2 * way);
      });
      if (ways.empty()) {
        trail.pop_back();
        continue;
      }
      const glm::ivec2 way = ways[random.below(ways.size())];
      open_[index_of(trail.back() + way)] = open_[index_of(trail.back() + 2 * way)] = true;
      trail.push_back(trail.back() + 2 * way);
    }
    for (int loop = 0; loop < 400; ++loop)
      open_[index_of({2 + 2 * random.below(side / 2 - 1), 1 + 2 * random.below(side / 2)})] = true;
  }

  [[nodiscard]] std::vector<Solid> solids() const {
    const auto cube = std::make_shared<Mesh>(unit_cube());
    std::vector<Solid> solids{
        {cube, compose({side - 1, -0.5F, side - 1}, {}, {side * block, 1, side * block})}};
    for (int i = 0; i < side * side; ++i) {
      if (!open_[i])
        solids.push_back(
            {cube, compose(centre_of({i % side, i / side}) + up * 0.75F, {}, {block, 1.5F, block})});
    }
    return solids;
  }

  /// No way from a cell to the others is shorter than these, for a disc of 0.4 m: Dijkstra over the points at
  /// which such a disc rounds each corner.
  [[nodiscard]] std::vector<float> distances_from(glm::ivec2 start) const {
    std::vector<float> best(open_.size() * spots_per_cell, infinity);
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> pending;
    pending.emplace(0, index_of(start) * spots_per_cell);
    while (!pending.empty()) {
      const auto [distance, spot] = pending.top();
      pending.pop();
      if (best[spot] <= distance) continue;
      best[spot] = distance;
      const glm::ivec2 home(spot / spots_per_cell % side, spot / spots_per_cell / side);
      // In a straight corridor, any two spots see each other.
      for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        for (glm::ivec2 cell = home; is_open(cell); cell += way) {
          for (int next = index_of(cell) * spots_per_cell;
               next < (index_of(cell) + 1) * spots_per_cell && cell.x % 2 == 1 && cell.y % 2 == 1; ++next) {
            if (best[next] == infinity)
              pending.emplace(distance + glm::distance(place_of(spot), place_of(next)), next);
          }
        }
      }
    }
    return best;
  }

  static Vec3 centre_of(glm::ivec2 cell) { return Vec3(cell.x, 0, cell.y) * block; }
  static int index_of(glm::ivec2 cell) { return cell.y * side + cell.x; }
  static constexpr int spots_per_cell = 5;  ///< Its centre, and one by each corner.

 private:
  static Vec3 place_of(int spot) {
    constexpr float reach = block / 2 - 0.4F * std::numbers::sqrt2_v<float> / 2;
    constexpr std::array<Vec3, spots_per_cell> offsets{
        {{0, 0, 0}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}}};
    return centre_of({spot / spots_per_cell % side, spot / spots_per_cell / side}) +
           offsets.at(spot % spots_per_cell) * reach;
  }
  static bool is_inside(glm::ivec2 cell) {
    return std::min(cell.x, cell.y) > 0 && std::max(cell.x, cell.y) < side;
  }
  [[nodiscard]] bool is_open(glm::ivec2 cell) const { return open_[index_of(cell)]; }

  std::vector<bool> open_ = std::vector<bool>(std::size_t{side} * side);
};

TEST(Maze, EveryPairGetsAWholePathWithinATenthOfTheShortest) {
  const Maze maze;
  ThreadPool threads;
  NavQuery query(
      NavMesh::create(bake_navmesh({maze.solids()}, bake_settings({}), threads).value().navmesh).value());

  Random random;
  const auto any_room = [&] {
    return glm::ivec2(1 + 2 * random.below(Maze::side / 2), 1 + 2 * random.below(Maze::side / 2));
  };
  float worst = 0;
  for (const glm::ivec2 start : {glm::ivec2(1), any_room(), any_room()}) {
    const std::vector<float> shortest = maze.distances_from(start);
    for (int pair = 0; pair < 70; ++pair) {
      const glm::ivec2 goal = pair == 0 ? glm::ivec2(Maze::side - 2) : any_room();
      const NavPath* path = query.find_path(Maze::centre_of(start), Maze::centre_of(goal));
      ASSERT_NE(path, nullptr);
      const float ratio = path->length() / shortest[std::size_t{Maze::spots_per_cell} * Maze::index_of(goal)];
      EXPECT_THAT(ratio, AllOf(testing::Ge(0.98), testing::Le(1.1)));
      worst = std::max(worst, ratio);
    }
  }
  std::cout << "The worst path is " << worst << " times the shortest.\n";
}

}  // namespace
}  // namespace skulk
