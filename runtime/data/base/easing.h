#pragma once

#include "core/base/curve.h"
#include "core/schema/choices.h"

namespace skulk {

inline float eased(FadeCurve shape, float share) {
  switch (shape) {
    case FadeCurve::linear: return share;
    case FadeCurve::ease_in: return share * share;
    case FadeCurve::ease_out: return share * (2 - share);
    case FadeCurve::smooth:
    case FadeCurve::inertial: break;
  }
  return share * share * (3 - 2 * share);
}

/// Maps a fraction of the elapsed time to a fraction of the progress.
struct Easing {
  FadeCurve shape = FadeCurve::smooth;
  Curve curve;  ///< Used instead of `shape` if it has any points.
  SKULK_FIELDS(shape, curve)

  [[nodiscard]] float at(float share) const {
    return curve.points.empty() ? eased(shape, share) : std::min(curve.at(share), 1.0F);
  }
};

}  // namespace skulk
