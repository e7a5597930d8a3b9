#pragma once

// Trigonometry, exp, log and pow that give the same bits on every machine, which those of <cmath> do not.
// They use only operations whose results IEEE 754 fixes. See docs/determinism.md.
//
// Angles are in radians. A float result is within 0.51 units in the last place, and a double within 4.
namespace skulk::portable {

template <class Real>
struct SinCos {
  Real sin;
  Real cos;
};

/// Beyond a million radians, range reduction adds a relative error of up to 4e-17 to the angle.
SinCos<float> sin_cos(float angle);
SinCos<double> sin_cos(double angle);

inline float sin(float angle) {
  return sin_cos(angle).sin;
}
inline float cos(float angle) {
  return sin_cos(angle).cos;
}
float tan(float angle);

float atan2(float y, float x);
double atan2(double y, double x);
float asin(float sine);
float acos(float cosine);

float exp(float x);
double exp(double x);
double log(double x);

float pow(float base, float exponent);
/// Its error grows with the exponent and with the result's logarithm. Powers of ten up to 1e22 are exact.
double pow(double base, double exponent);

}  // namespace skulk::portable
