#include "tests/support/errands.h"
#include "tests/support/walk_grid.h"

namespace skulk {
namespace {

class GeneratedCover : public ErrandLevel {
 protected:
  // The default profile's.
  static constexpr float radius = 0.4F;
  static constexpr float crouched = 0.9F;
  static constexpr float standing = 1.5F;

  /// What rays through the building's own boxes say of a point.
  static void check_point(const GeneratedBuilding& building, const CoverPoint& point) {
    SCOPED_TRACE(fmt::format("at {}, facing {}", format_vector(point.position), point.yaw));
    const auto is_open = [&](Vec3 offset, float metres) {
      return building.is_line_clear(point.position + offset,
                                    point.position + offset + point.ahead() * metres);
    };
    // Some railings are just that high.
    EXPECT_FALSE(is_open(up * (crouched - 0.02F), 1.3F));
    EXPECT_EQ(is_open(up * standing, 1.3F), point.is_high == 0);
    EXPECT_GT(building.distance_to_solid(point.position + up * crouched), radius / 4);
    EXPECT_EQ(point.peeks_left + point.peeks_right > 0, point.is_high != 0);
    for (const auto& [peeks, side] :
         {std::pair{point.peeks_left, point.left()}, {point.peeks_right, -point.left()}}) {
      if (peeks != 0) {
        // Some beams hang just that high.
        EXPECT_TRUE(is_open(up * (standing - 0.03F) + side * peek_step(radius), 2));
      }
    }
  }

  /// Whether a place is cover beyond doubt: a wide wall just ahead, with a wide view over it or past its end.
  static bool is_plainly_cover(const GeneratedBuilding& building, Vec3 place, float yaw) {
    const Vec3 ahead = direction_of(yaw);
    const Vec3 left = direction_of(yaw + 90);
    const auto is_open = [&](float height, float aside, float metres) {
      const Vec3 from = place + up * height + left * aside;
      return building.is_line_clear(from, from + ahead * metres);
    };
    const auto is_wall = [&](float height) {
      return !is_open(height, -0.6F, 0.8F) && !is_open(height, 0, 0.8F) && !is_open(height, 0.6F, 0.8F);
    };
    if (!is_wall(crouched + 0.1F) || !is_wall(0.3F)) return false;
    if (std::ranges::all_of(std::array{-0.6F, 0.0F, 0.6F},
                            [&](float aside) { return is_open(standing - 0.1F, aside, 2.6F); }))
      return true;
    return is_wall(standing + 0.1F) && std::ranges::any_of(std::array{-1.0F, 1.0F}, [&](float side) {
             const Vec3 beside = place + left * (1.2F * side);
             return building.is_line_clear(place + up * crouched,
                                           place + up * crouched + left * (2 * side)) &&
                    !building.is_line_clear(beside + up * 0.3F, beside - up * 0.3F) &&
                    std::ranges::all_of(std::array{0.8F, 1.2F, 1.6F},
                                        [&](float aside) { return is_open(standing, aside * side, 2.6F); });
           });
  }
};

TEST_F(GeneratedCover, AgreesWithRaysThroughSeededBuildings) {
  const char* asked = std::getenv("SKULK_COVER_BUILDINGS");
  std::array<int, 2> kinds{};
  int places = 0;
  int missed = 0;
  for (int seed = 1; seed <= (asked != nullptr ? std::stoi(asked) : 4); ++seed) {
    SCOPED_TRACE(fmt::format("building {}", seed));
    GeneratedBuilding building(seed);
    // A door moves, so it gives no cover.
    std::erase_if(building.blocks,
                  [](const auto& block) { return block.use >= GeneratedBuilding::Use::door; });
    const WalkGrid grid(building, WalkGrid::large);
    const std::vector<std::size_t> spots = grid.floor_spots();
    const Vec3 start = grid.position(spots.front());
    begin(building.objects(), std::array{Errand{start, start}});
    for (const CoverPoint& point : mesh().cover()) {
      check_point(building, point);
      ++kinds.at(point.is_high);
    }
    for (const std::size_t spot : spots) {
      const Vec3 place = grid.position(spot);
      if (spot % 3 != 0 || building.distance_to_solid(place + up * crouched) > 0.8F) continue;
      for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
        if (!is_plainly_cover(building, place, building.yaw + turn)) continue;
        ++places;
        missed +=
            std::ranges::none_of(mesh().cover(),
                                 [&](const CoverPoint& point) {
                                   return glm::distance(point.position, place) < 1.3F &&
                                          glm::dot(point.ahead(), direction_of(building.yaw + turn)) > 0.5F;
                                 })
                ? 1
                : 0;
      }
    }
  }
  std::cout << fmt::format("{} low and {} high points; {} of {} plain places have none\n", kinds[0], kinds[1],
                           missed, places);
  EXPECT_THAT(kinds, testing::Each(testing::Gt(10)));
  EXPECT_GT(places, 20);
  EXPECT_LE(missed, places / 50);
}

class PlacedCover : public PlayedLevel {};

TEST_F(PlacedCover, IsAddedAndAVetoTakesOnlyThePointsWithinItsRadius) {
  constexpr auto wall =
      R"(<box id="wall" position="0 0.6 0" size="12 1.2 0.5"/><agent id="a" archetype="villager" position="0 0 9"/>)";
  const auto cover_with = [&](std::string_view more) {
    start(fmt::format("{}{}", wall, more));
    const std::span<const CoverPoint> cover = world->navigation(0).mesh().cover();
    return std::vector(cover.begin(), cover.end());
  };
  std::vector<CoverPoint> expected = cover_with("");
  EXPECT_GT(
      std::erase_if(expected,
                    [](const CoverPoint& point) { return ground_distance(point.position, {3, 0, 0}) <= 2; }),
      1);
  expected.insert(expected.begin(), {{9, 0, 9}, 90, 1, 1, 0});
  const std::vector<CoverPoint> marked = cover_with(
      R"(<no-cover id="veto" position="3 0 0" radius="2"/><cover id="own" position="9 0 9" rotation="0 90 0" kind="high" peek="left"/>)");
  ASSERT_EQ(marked.size(), expected.size());
  EXPECT_THAT(marked[0].position, IsNear(expected[0].position, 0.2));
  EXPECT_NEAR(marked[0].yaw, 90, 0.01);
  EXPECT_THAT((std::array{marked[0].is_high, marked[0].peeks_left, marked[0].peeks_right}),
              ElementsAre(1, 1, 0));
  EXPECT_TRUE(std::equal(marked.begin() + 1, marked.end(), expected.begin() + 1));
}

}  // namespace
}  // namespace skulk
