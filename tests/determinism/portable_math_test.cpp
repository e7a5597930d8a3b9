#include "core/base/portable_math.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtx/euler_angles.hpp>

#include "core/base/colour.h"
#include "core/base/random.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

using Wide = long double;

constexpr Wide endless = std::numeric_limits<Wide>::infinity();

/// The largest distance of a function from the system's in long double, in units in the last place.
template <class Real>
struct WorstError {
  void add(Real ours, Wide exact) {
    const auto rounded = static_cast<Real>(exact);
    if (std::isnan(exact) || std::isinf(rounded) || exact == 0) {
      const bool agrees = std::isnan(exact) ? std::isnan(ours)
                                            : ours == rounded && std::signbit(ours) == std::signbit(rounded);
      if (!agrees) units = endless;
      return;
    }
    const Real size = std::abs(rounded);
    const Wide error = std::abs(ours - exact) /
                       std::abs(size - std::nextafter(size, std::abs(exact) > size ? Real{infinity} : -1));
    units = std::isnan(error) ? endless : std::max(units, error);
  }
  Wide units = 0;
};

/// Seeded pairs of every size from 2^-30 to 2^19, and every pair of awkward values.
template <class Real>
std::vector<std::array<Real, 2>> arguments() {
  using Limits = std::numeric_limits<Real>;
  std::vector<std::array<Real, 2>> pairs;
  Random random{1};
  const auto next = [&](int most) {
    const double share = static_cast<double>(random.next()) * 0x1p-63 - 1;
    return static_cast<Real>(std::ldexp(share, most - static_cast<int>(random.below(most > 3 ? 50 : 4))));
  };
  for (int i = 0; i < 50'000; ++i) {
    pairs.push_back({next(19), next(19)});
    pairs.push_back({next(3), next(3)});
  }
  for (int quarters = 1; quarters < 1000; ++quarters)
    pairs.push_back({static_cast<Real>(quarters * std::numbers::pi / 2), 1});
  std::vector<Real> awkward{
      0, 0.5, 1, 2, 3, 88, 100, 709, 745, Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN()};
  for (const Real a : awkward) {
    for (const Real b : awkward) pairs.insert(pairs.end(), {{a, b}, {-a, b}, {a, -b}, {-a, -b}});
  }
  return pairs;
}

TEST(PortableMath, AFloatIsAllButCorrectlyRounded) {
  std::map<std::string_view, WorstError<float>> worst;
  for (const auto [a, b] : arguments<float>()) {
    worst["sin"].add(portable::sin(a), std::sin(Wide{a}));
    worst["cos"].add(portable::cos(a), std::cos(Wide{a}));
    worst["tan"].add(portable::tan(a), std::tan(Wide{a}));
    worst["asin"].add(portable::asin(a), std::asin(Wide{a}));
    worst["acos"].add(portable::acos(a), std::acos(Wide{a}));
    worst["atan2"].add(portable::atan2(a, b), std::atan2(Wide{a}, Wide{b}));
    worst["exp"].add(portable::exp(a), std::exp(Wide{a}));
    worst["pow"].add(portable::pow(a, b), std::pow(Wide{a}, Wide{b}));
  }
  for (const auto& [name, error] : worst) EXPECT_LE(error.units, 0.51) << name;
}

TEST(PortableMath, ADoubleIsWithinFourUnitsInTheLastPlace) {
  SKIP_ON_WINDOWS("MinGW's long sine is too coarse to judge by");
  std::map<std::string_view, WorstError<double>> worst;
  for (const auto [a, b] : arguments<double>()) {
    worst["sin"].add(portable::sin_cos(a).sin, std::sin(Wide{a}));
    worst["cos"].add(portable::sin_cos(a).cos, std::cos(Wide{a}));
    worst["atan2"].add(portable::atan2(a, b), std::atan2(Wide{a}, Wide{b}));
    worst["exp"].add(portable::exp(a), std::exp(Wide{a}));
    worst["log"].add(portable::log(a), std::log(Wide{a}));
  }
  for (const auto& [name, error] : worst) EXPECT_LE(error.units, 4) << name;
  EXPECT_EQ(portable::pow(10.0, 22.0), 1e22);
  EXPECT_EQ(portable::pow(10.0, -5.0), 1e-5);
}

TEST(PortableMath, AHugeAngleStillGivesAPointOnTheCircle) {
  EXPECT_NEAR(portable::sin(1e9F), std::sin(1e9), 1e-7);
  const auto [sine, cosine] = portable::sin_cos(std::numeric_limits<float>::max());
  EXPECT_NEAR(sine * sine + cosine * cosine, 1, 1e-6);
}

TEST(PortableMath, AYawGivesItsDirectionAndRightAnglesAreExact) {
  Random random{1};
  for (int i = 0; i < 100'000; ++i) {
    const float yaw = random.between(-1000, 1000);
    const Wide radians = Wide{yaw} * std::numbers::pi_v<Wide> / 180;
    ASSERT_THAT(direction_of(yaw), IsNear(Vec3(std::sin(radians), 0, std::cos(radians)), 2e-7F)) << yaw;
  }
  EXPECT_EQ(direction_of(90), Vec3(1, 0, 0));
  EXPECT_EQ(direction_of(-180), Vec3(0, 0, -1));
}

TEST(PortableMath, RotationsAndColoursAgreeWithGlm) {
  Random random{1};
  const auto between = [&](float low, float high) {
    return Vec3{random.between(low, high), random.between(low, high), random.between(low, high)};
  };
  for (int i = 0; i < 1000; ++i) {
    Vec3 degrees = between(-180, 180);
    if (i % 10 == 0) degrees.x = 90;
    const Vec3 radians = glm::radians(degrees);
    const Vec3 axis = glm::normalize(between(-1, 1));
    const Mat3 rotation = rotation_matrix(degrees);
    ASSERT_THAT(rotation * axis,
                IsNear(Mat3(glm::eulerAngleYXZ(radians.y, radians.x, radians.z)) * axis, 1e-5));
    ASSERT_THAT(rotation_matrix(rotation_degrees(rotation)) * axis, IsNear(rotation * axis, 1e-5));

    const Quat from = angle_axis(radians.y, axis);
    const Quat to = i % 7 == 0 ? from : Quat(rotation);
    const Vec3 shares = between(0, 1);
    ASSERT_LT(glm::length(from - glm::angleAxis(radians.y, axis)), 1e-6);
    ASSERT_LT(glm::length(slerp_shortest(from, to, shares.x) - glm::slerp(from, to, shares.x)), 1e-5);
    ASSERT_THAT(srgb_to_linear(shares), IsNear(glm::convertSRGBToLinear(shares), 1e-5));
    ASSERT_THAT(linear_to_srgb(srgb_to_linear(shares)), IsNear(shares, 1e-5));
  }
}

}  // namespace
}  // namespace skulk
