// Agents in generated buildings, against answers that are worked out from the boxes alone.

#include "runtime/systems/senses/sight.h"
#include "tests/support/errands.h"
#include "tests/support/walk_grid.h"

namespace skulk {
namespace {

/// The parameter is which of `shards` equal parts of the seeds to take. SKULK_BUILDINGS sets how many there
/// are.
class GeneratedBuildings : public ErrandLevel, public testing::WithParamInterface<int> {
 public:
  static constexpr int shards = 4;

 protected:
  static constexpr Leap most_leap{2, 1.2F};
  static constexpr float most_drop = 4;

  /// What the two grids say of an errand, in metres.
  struct Distances {
    float for_large = 0;
    float for_small = 0;
  };

  static std::vector<int> seeds() {
    const char* wanted = std::getenv("SKULK_BUILDINGS");  // NOLINT(concurrency-mt-unsafe)
    std::vector<int> own;
    for (int seed = GetParam(); seed < (wanted != nullptr ? std::stoi(wanted) : 36); seed += shards)
      own.push_back(seed);
    return own;
  }

  /// Starts, then as many goals: far apart, and each on a piece of floor that is large enough to have a
  /// navmesh. Every second goal is one that can be reached, if a few tries find one.
  static std::vector<Vec3> choose_places(const WalkGrid& grid, Random& random, std::size_t errands) {
    constexpr float least_area = 3;
    const std::vector<std::size_t> spots = grid.floor_spots();
    std::vector<Vec3> places;
    std::vector<std::vector<float>> distances;
    for (int tries = 0; places.size() < 2 * errands; ++tries) {
      const std::size_t spot = spots[random.below(spots.size())];
      const bool should_join = places.size() >= errands && places.size() % 2 == 0 && tries < 200;
      if ((should_join && distances[places.size() - errands][spot] == infinity) ||
          std::ranges::any_of(places,
                              [&](Vec3 other) { return glm::distance(other, grid.position(spot)) < 1.5F; }))
        continue;
      std::vector<float> from_here = grid.distances_from(spot);
      const auto joined = std::ranges::count_if(from_here, [](float metres) { return metres < infinity; });
      if (static_cast<float>(joined) * squared(WalkGrid::cell) < least_area) continue;
      places.push_back(grid.position(spot));
      distances.push_back(std::move(from_here));
      tries = 0;
    }
    return places;
  }

  void check_sight(const GeneratedBuilding& building, std::span<const Vec3> places, Random& random) const {
    for (int round = 0; round < 60; ++round) {
      const Vec3 here = places[random.below(places.size())];
      const Vec3 there = places[random.below(places.size())];
      if (ground_distance(here, there) < 1) continue;
      const Posture onlooker{here, here + up * 1.6F, yaw_of(there - here)};
      const Posture other{there, there + up * (round % 2 == 0 ? 1.6F : 0.9F)};
      const Vec3 across = across_link(there - here) * other.radius;
      int clear = 0;
      constexpr int rows = 41;
      constexpr int columns = 21;
      for (int ray = 0; ray < rows * columns; ++ray) {
        const Vec2 share = Vec2(ray % columns, ray / columns) / Vec2(columns - 1, rows - 1);
        const Vec3 point =
            glm::mix(there + up * 0.05F, other.eyes + up * 0.1F, share.y) + across * (2 * share.x - 1);
        clear += building.is_line_clear(onlooker.eyes, point) ? 1 : 0;
      }
      const bool sees = sight_gain(world->loaded_level(), state(), world->definitions().senses.front(),
                                   onlooker, other, {}) > 0;
      // A slit may lie between two rays.
      const auto is_slit_at = [&](float share) {
        return building.is_line_clear(onlooker.eyes, glm::mix(there, other.eyes, 0.8F) + across * share);
      };
      for (int ray = -500; ray <= 500 && sees && clear == 0; ++ray)
        clear += is_slit_at(static_cast<float>(ray) / 500) ? 1 : 0;
      if (clear == 0 || clear > rows * columns / 2) {
        EXPECT_EQ(sees, clear > 0) << clear << " rays are clear from " << format_vector(here) << " to "
                                   << format_vector(there);
      }
    }
  }

  void check_links(const GeneratedBuilding& building) const {
    for (const NavMesh::Link& link : mesh().links()) {
      const float rise = link.to.position.y - link.from.position.y;
      EXPECT_TRUE(rise <= most_leap.height + 0.1F && -rise <= most_drop + 0.1F)
          << format_vector(link.from.position);
      // One through a locked door is shut while that is.
      if (world->loaded_level().lookup->links[0][&link - mesh().links().data()].gate != no_index ||
          mesh()[link.from.polygon].is_gate || mesh()[link.to.polygon].is_gate)
        continue;
      float least = infinity;
      for (int sample = 0; sample <= 40; ++sample) {
        for (const float height : {0.7F, 1.2F, 1.7F})
          least = std::min(
              least, building.distance_to_solid(link.at(static_cast<float>(sample) / 40) + up * height));
      }
      EXPECT_GT(least, 0.15F) << "on the link from " << format_vector(link.from.position) << " to "
                              << format_vector(link.to.position);
    }
  }

  static void check_errand(const Errand& errand, Distances distances, bool has_links) {
    SCOPED_TRACE(fmt::format("from {} to {}, ending at {}", format_vector(errand.from),
                             format_vector(errand.to), format_vector(errand.end)));
    if (errand.result != Errand::Result::reached) {
      EXPECT_EQ(errand.result, Errand::Result::unreachable);
      EXPECT_EQ(distances.for_large, infinity);
      return;
    }
    EXPECT_THAT(errand.end, IsNear(errand.to, 0.5));
    // It slows down at corners, and waits for doors and for the others.
    EXPECT_LT(errand.seconds, 1.5F * distances.for_large / speed + 6);
    // A way in eight directions is up to 8% longer than a straight one.
    if (!has_links) {
      EXPECT_GT(errand.seconds, distances.for_small / 1.09F / speed - 0.3F);
    }
  }

  void check_building(int seed) {
    constexpr std::size_t agents = 6;
    const GeneratedBuilding building(seed);
    const bool has_links = seed % 3 == 0;
    SCOPED_TRACE(fmt::format("building {}, of {} storeys", seed, building.storeys));
    const WalkGrid large(building, WalkGrid::large);
    const WalkGrid small(building, WalkGrid::small);
    Random random{static_cast<std::uint64_t>(seed)};
    const std::vector<Vec3> places = choose_places(large, random, agents);
    std::vector<Errand> errands;
    for (std::size_t i = 0; i < agents; ++i) errands.push_back({places[i], places[agents + i]});
    set_profile(has_links ? fmt::format(R"(drop_height="{}" jump_distance="{}" jump_height="{}")", most_drop,
                                        most_leap.distance, most_leap.height)
                          : "");
    begin(building.objects(), errands);
    check_sight(building, places, random);
    check_links(building);

    std::set<Index> faulty;
    finish(errands, 400, [&](Index agent) {
      const Body& body = state().bodies[agent];
      if (state().step % 2 != 0 || faulty.contains(agent)) return;
      const float room = std::min(building.distance_to_solid(body.position + up * 0.8F),
                                  building.distance_to_solid(body.position + up * 1.6F));
      // A cell's height, and the error that the detail mesh allows.
      const bool is_grounded = body.link != no_index || building.distance_to_solid(body.position) < 0.35F;
      if (room > 0.08F && is_grounded) return;
      faulty.insert(agent);
      ADD_FAILURE() << (is_grounded ? "in a solid at " : "off the ground at ")
                    << format_vector(body.position);
    });
    for (const Errand& errand : errands) {
      const auto distance_on = [&](const WalkGrid& grid) {
        return grid.distances_from(grid.spot_at(errand.from))[grid.spot_at(errand.to)];
      };
      check_errand(errand, {distance_on(large), distance_on(small)}, has_links);
      ++results[errand.result];
    }
  }

  std::map<Errand::Result, int> results;
};

TEST_P(GeneratedBuildings, AgentsReachWhatCanBeReachedAndSeeWhatCanBeSeen) {
  for (const int seed : seeds()) check_building(seed);
  EXPECT_GT(results[Errand::Result::reached], 0);
  EXPECT_GT(results[Errand::Result::unreachable], 0);
  fmt::print("{} arrived, and {} were told that they could not.\n", results[Errand::Result::reached],
             results[Errand::Result::unreachable]);
}

INSTANTIATE_TEST_SUITE_P(Seeded, GeneratedBuildings, testing::Range(0, GeneratedBuildings::shards));

}  // namespace
}  // namespace skulk
