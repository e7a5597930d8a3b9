#pragma once

#include "editors/model/animation/animation_session.h"

namespace skulk {

/// What the animation editor says of the feet, and the change that would plant them.
struct SlideReport {
  std::string text;
  bool slides = false;
  Handle sample = Handle::none;  ///< That should move to `place`, if any should.
  Vec2 place{};
};

/// Of the selected sample's clip, or else of what is shown.
SlideReport slide_report(const AnimationSession& session);

void plant_sample(History& history, const SlideReport& report);

}  // namespace skulk
