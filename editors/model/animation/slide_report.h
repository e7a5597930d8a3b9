#pragma once

#include "editors/model/animation/animation_session.h"

namespace skulk {

/// The animation editor's report on foot sliding, with the change that would fix it.
struct SlideReport {
  std::string text;
  bool slides = false;
  Handle sample = Handle::none;  ///< The blend sample that should move to `place`, if any.
  Vec2 place{};
};

/// Reports on the selected sample's clip, or else on the shown motion.
SlideReport slide_report(const AnimationSession& session);

void plant_sample(History& history, const SlideReport& report);

}  // namespace skulk
