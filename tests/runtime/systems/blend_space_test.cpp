#include "runtime/data/animation/blend_space.h"

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

using testing::FloatNear;
using testing::Pointwise;

std::vector<float> weights_in(const BlendSpace& space, Vec2 place) {
  std::vector<float> weights;
  for (Index point = 0; point < space.points.size(); ++point)
    weights.push_back(space.weights_at(place).of(point));
  return weights;
}

auto AreWeights(const std::vector<float>& weights) {
  return Pointwise(FloatNear(1e-5F), weights);
}

TEST(BlendSpace, HasWeightsHoweverFarOutsideItThePlaceIs) {
  const BlendSpace space = BlendSpace::over({{0, 0}, {1, 0}, {0, 1}, {1, 1}});
  for (const float far : {1e3F, 1e9F, 1e15F, 1e30F}) {
    float sum = 0;
    for (const auto& [point, weight] : space.weights_at({far, far})) sum += weight;
    EXPECT_NEAR(sum, 1, 1e-4F) << far;
  }
}

TEST(BlendSpace, MixesATriangleInsideOnItsEdgesAndOutside) {
  const BlendSpace space = BlendSpace::over({{0, 0}, {4, 0}, {0, 4}});
  EXPECT_THAT(weights_in(space, {1, 2}), AreWeights({0.25F, 0.25F, 0.5F}));
  EXPECT_THAT(weights_in(space, {3, 0}), AreWeights({0.25F, 0.75F, 0}));
  EXPECT_THAT(weights_in(space, {1, 3}), AreWeights({0, 0.25F, 0.75F}));
  // Its foot on the long edge is (3, 1).
  EXPECT_THAT(weights_in(space, {5, 3}), AreWeights({0, 0.75F, 0.25F}));
  EXPECT_THAT(weights_in(space, {-2, -7}), AreWeights({1, 0, 0}));
}

TEST(BlendSpace, ALineMixesNeighboursInWhateverOrderTheyAreGiven) {
  const BlendSpace space = BlendSpace::over({{4, 0}, {0, 0}, {1.5F, 0}});
  EXPECT_THAT(space.triangles, IsEmpty());
  EXPECT_THAT(weights_in(space, {2, 0}), AreWeights({0.2F, 0, 0.8F}));
  EXPECT_THAT(weights_in(space, {9, 0}), AreWeights({1, 0, 0}));
  EXPECT_THAT(weights_in(BlendSpace::over({{2, 2}, {2, 2}}), {0, 0}), AreWeights({1, 0}));
}

TEST(BlendSpace, AnAxisInOtherUnitsGivesTheSameWeights) {
  const auto weights_for = [](float unit) {
    return weights_in(BlendSpace::over({{0, 0}, {4 * unit, 0}, {0, 4}, {3 * unit, 3}}), {6 * unit, 2});
  };
  EXPECT_THAT(weights_for(90), AreWeights(weights_for(1)));
}

TEST(BlendSpace, OnAnyGridItsTrianglesTileWhatItsPointsSpan) {
  Random random{5};
  for (int round = 0; round < 60; ++round) {
    // Whole numbers put many in a line, and many on one circle.
    std::vector<Vec2> points{{0, 0}, {4, 0}, {0, 4}, {4, 4}};
    for (std::uint64_t more = random.below(14); more > 0; --more)
      points.emplace_back(random.below(5), random.below(5));
    const BlendSpace space = BlendSpace::over(points);
    float area = 0;
    for (const auto& [a, b, c] : space.triangles)
      area += glm::length(glm::cross(Vec3(points[b] - points[a], 0), Vec3(points[c] - points[a], 0))) / 2;
    ASSERT_FLOAT_EQ(area, 16) << round;

    const Vec2 place(random.between(0, 4), random.between(0, 4));
    Vec2 mixed{};
    for (const auto& [point, weight] : space.weights_at(place)) mixed += points[point] * weight;
    ASSERT_LT(glm::distance(mixed, place), 1e-4F) << round;
  }
}

}  // namespace
}  // namespace skulk
