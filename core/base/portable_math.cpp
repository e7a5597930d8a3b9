#include "core/base/portable_math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#if defined(__FAST_MATH__) || FLT_EVAL_METHOD != 0
#error "Results would differ between machines: build without fast maths, and with SSE2 on 32-bit x86"
#endif

// Each function reduces its argument to a short range, and sums a Taylor series there in double.
// A float needs fewer terms.
namespace skulk::portable {
namespace {

using std::numbers::pi;
constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Constants in parts. All but the last have 32 bits, so their products with a small whole number are exact.
constexpr std::array quarter_turn{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
constexpr std::array log_of_two{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

constexpr double inverse_factorial(int n) {
  double product = 1;
  for (int i = 2; i <= n; ++i) product *= i;
  return 1 / product;
}

// The coefficients of each series.
constexpr double sine_term(int n) {
  return inverse_factorial(2 * n + 1);
}
constexpr double cosine_term(int n) {
  return inverse_factorial(2 * n);
}
constexpr double odd_reciprocal(int n) {
  return 1.0 / (2 * n + 1);
}

/// Term(First) + Term(First + 1) x + ... up to Term(Last), in pairs so that the processor can overlap them.
template <double (*Term)(int), int First, int Last>
inline double series(double x) {
  constexpr double first = Term(First);
  constexpr double second = Term(First + 1);
  if constexpr (First == Last)
    return first;
  else if constexpr (First + 1 == Last)
    return first + second * x;
  else
    return (first + second * x) + (x * x) * series<Term, First + 2, Last>(x);
}

/// Adding this rounds a number to a whole one, which is then the low bits of the sum.
constexpr double rounder = 0x1.8p52;

template <int Terms>
inline SinCos<double> sin_cos_to(double angle) {
  if (std::abs(angle) < 0x1p-27) return {angle, 1};
  if (std::abs(angle) > 1e6) angle = std::fmod(angle, 2 * pi);
  const double rounded = angle * (2 / pi) + rounder;
  const double quarters = rounded - rounder;
  const double rest =
      angle - quarters * quarter_turn[0] - quarters * quarter_turn[1] - quarters * quarter_turn[2];
  const double x = -rest * rest;
  const std::array near{rest + rest * x * series<sine_term, 1, Terms>(x),
                        1 + x * series<cosine_term, 1, Terms>(x)};
  // By tables, because a crowd's headings defeat the branch predictor.
  static constexpr std::array<double, 5> signs{1, 1, -1, -1, 1};
  const std::uint64_t quadrant = std::bit_cast<std::uint64_t>(rounded) % 4;
  return {near[quadrant % 2] * signs[quadrant], near[1 - quadrant % 2] * signs[quadrant + 1]};
}

template <int Terms>
inline double atan2_to(double y, double x) {
  static constexpr std::array atan_of_eighths{0.0,
                                              0.12435499454676144,
                                              0.24497866312686414,
                                              0.35877067027057225,
                                              0.4636476090008061,
                                              0.5585993153435624,
                                              0.6435011087932844,
                                              0.7188299996216245,
                                              pi / 4};
  if (std::isunordered(x, y)) return not_a_number;
  const double across = std::abs(x);
  const double rise = std::abs(y);
  double slope = std::min(across, rise) / std::max(across, rise);
  if (std::isnan(slope)) slope = rise == 0 ? 0 : 1;  // two zeros, or two infinities
  const double rounded = slope * 8 + rounder;
  const double nearest = (rounded - rounder) / 8;
  const double rest = (slope - nearest) / (1 + slope * nearest);
  const double square = -rest * rest;
  const double acute = atan_of_eighths[std::bit_cast<std::uint64_t>(rounded) % 16] +
                       (rest + rest * square * series<odd_reciprocal, 1, Terms>(square));
  static constexpr std::array axes{0.0, pi / 2, pi, pi / 2};
  static constexpr std::array<double, 4> senses{1, -1, -1, 1};
  const unsigned octant = (rise > across ? 1U : 0U) + (std::signbit(x) ? 2U : 0U);
  return std::copysign(axes[octant] + senses[octant] * acute, y);
}

template <int Terms>
inline double exp_to(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -750.0, 750.0);  // the result is zero or infinite by then
  const double doublings = (x * std::numbers::log2e + rounder) - rounder;
  const double rest = x - doublings * log_of_two[0] - doublings * log_of_two[1];
  // In two factors, since the whole power of two may not fit a double.
  const auto whole = static_cast<std::int64_t>(doublings);
  const auto two_to = [](std::int64_t power) { return std::bit_cast<double>((power + 1023) << 52); };
  return (1 + rest * series<inverse_factorial, 1, Terms>(rest)) * two_to(whole / 2) *
         two_to(whole - whole / 2);
}

/// The other side of a right triangle whose hypotenuse is 1.
double other_side(double side) {
  return std::sqrt((1 - side) * (1 + side));
}

}  // namespace

SinCos<float> sin_cos(float angle) {
  const auto [sine, cosine] = sin_cos_to<5>(angle);
  return {static_cast<float>(sine), static_cast<float>(cosine)};
}
SinCos<double> sin_cos(double angle) {
  return sin_cos_to<8>(angle);
}
float tan(float angle) {
  const auto [sine, cosine] = sin_cos_to<5>(angle);
  return static_cast<float>(sine / cosine);
}

float atan2(float y, float x) {
  return static_cast<float>(atan2_to<3>(y, x));
}
double atan2(double y, double x) {
  return atan2_to<6>(y, x);
}
float asin(float sine) {
  return static_cast<float>(atan2_to<3>(sine, other_side(sine)));
}
float acos(float cosine) {
  return static_cast<float>(atan2_to<3>(other_side(cosine), cosine));
}

float exp(float x) {
  return static_cast<float>(exp_to<8>(x));
}
double exp(double x) {
  return exp_to<13>(x);
}

double log(double x) {
  if (x <= 0 || !std::isfinite(x)) return x == 0 ? -endless : x < 0 ? not_a_number : x;
  int doublings = 0;
  double rest = std::frexp(x, &doublings);
  if (rest < std::numbers::sqrt2 / 2) {
    rest *= 2;
    --doublings;
  }
  // log(rest) = 2 atanh(ratio)
  const double ratio = (rest - 1) / (rest + 1);
  const double square = ratio * ratio;
  const double near = 2 * (ratio + ratio * square * series<odd_reciprocal, 1, 10>(square));
  return doublings * log_of_two[0] + (near + doublings * log_of_two[1]);
}

float pow(float base, float exponent) {
  return static_cast<float>(pow(double{base}, double{exponent}));
}

double pow(double base, double exponent) {
  const bool is_whole = exponent == std::trunc(exponent);
  if (is_whole && std::abs(exponent) <= 64) {
    double product = 1;
    for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits /= 2) {
      if (bits % 2 != 0) product *= base;
      base *= base;
    }
    return exponent < 0 ? 1 / product : product;
  }
  if (base < 0 && base > -endless && !is_whole) return not_a_number;
  const double size = std::abs(base) == 1 ? 1 : exp(exponent * log(std::abs(base)));
  return std::abs(std::fmod(exponent, 2)) == 1 ? std::copysign(size, base) : size;
}

}  // namespace skulk::portable
