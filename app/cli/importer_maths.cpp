// Assimp calls the system's maths library: for an FBX's rotations, for a number such as 1e-05 in an OBJ,
// and to triangulate. A program's own symbols come before those of any library, so these definitions send
// those calls to ours. They are linked into `skulk` alone, which also imports models for the editor.
#include "core/base/portable_math.h"

namespace portable = skulk::portable;

#pragma GCC visibility push(default)
extern "C" {

float sinf(float angle) {
  return portable::sin(angle);
}
float cosf(float angle) {
  return portable::cos(angle);
}
float tanf(float angle) {
  return portable::tan(angle);
}
void sincosf(float angle, float* sine, float* cosine) {
  const auto both = portable::sin_cos(angle);
  *sine = both.sin;
  *cosine = both.cos;
}
float asinf(float sine) {
  return portable::asin(sine);
}
float acosf(float cosine) {
  return portable::acos(cosine);
}
float atanf(float slope) {
  return portable::atan2(slope, 1.0F);
}
float atan2f(float y, float x) {
  return portable::atan2(y, x);
}
float powf(float base, float exponent) {
  return portable::pow(base, exponent);
}

double cos(double angle) {
  return portable::sin_cos(angle).cos;
}
double tan(double angle) {
  const auto both = portable::sin_cos(angle);
  return both.sin / both.cos;
}
void sincos(double angle, double* sine, double* cosine) {
  const auto both = portable::sin_cos(angle);
  *sine = both.sin;
  *cosine = both.cos;
}
double atan2(double y, double x) {
  return portable::atan2(y, x);
}
double log(double x) {
  return portable::log(x);
}
double pow(double base, double exponent) {
  return portable::pow(base, exponent);
}
}
#pragma GCC visibility pop
