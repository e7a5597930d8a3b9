// A maths library to preload. Each inexact function gives the system's result with its last bit flipped, as
// another machine's might. The first call of each is noted in the file that SKULK_LIBM_CALLS names, if it is
// set.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Fills in a pointer to the system's function.
static void find(const char* name, void* function) {
  void* address = dlsym(RTLD_NEXT, name);
  memcpy(function, (const void*)&address, sizeof address);
  const char* path = getenv("SKULK_LIBM_CALLS");
  FILE* calls = path == NULL ? NULL : fopen(path, "a");
  if (calls == NULL) return;
  fprintf(calls, "%s\n", name);
  fclose(calls);
}

/// The first byte is the lowest on every processor that Skulk runs on.
static void flip_last_bit(void* number) {
  *(unsigned char*)number ^= 1U;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define SKEW(Real, name, parameters, arguments)   \
  Real name parameters {                          \
    static __thread Real(*real) parameters;       \
    if (real == NULL) find(#name, (void*)&real);  \
    Real result = real arguments;                 \
    if (isfinite(result)) flip_last_bit(&result); \
    return result;                                \
  }
#define SKEW_1(name) SKEW(float, name##f, (float x), (x)) SKEW(double, name, (double x), (x))
#define SKEW_2(name) \
  SKEW(float, name##f, (float x, float y), (x, y)) SKEW(double, name, (double x, double y), (x, y))
#define SKEW_SINCOS(Real, name)                       \
  void name(Real x, Real* sine, Real* cosine) {       \
    static __thread void (*real)(Real, Real*, Real*); \
    if (real == NULL) find(#name, (void*)&real);      \
    real(x, sine, cosine);                            \
    flip_last_bit(sine);                              \
    flip_last_bit(cosine);                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
SKEW_1(sin) SKEW_1(cos) SKEW_1(tan) SKEW_1(asin) SKEW_1(acos) SKEW_1(atan)
SKEW_1(sinh) SKEW_1(cosh) SKEW_1(tanh) SKEW_1(asinh) SKEW_1(acosh) SKEW_1(atanh)
SKEW_1(exp) SKEW_1(exp2) SKEW_1(exp10) SKEW_1(expm1) SKEW_1(log) SKEW_1(log2) SKEW_1(log10) SKEW_1(log1p)
SKEW_1(cbrt) SKEW_1(erf) SKEW_1(erfc) SKEW_1(lgamma) SKEW_1(tgamma)
SKEW_2(atan2) SKEW_2(pow) SKEW_2(hypot)
SKEW_SINCOS(float, sincosf) SKEW_SINCOS(double, sincos)
