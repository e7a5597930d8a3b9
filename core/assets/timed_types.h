#pragma once

#include "core/schema/choices.h"
#include "core/schema/type.h"

namespace skulk {

// Shared declarations for objects that have a timeline.

/// A child element at a time on its object's timeline, such as a keyframe or a sequence command.
struct TimedType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Number at{this,
                  "at",
                  {.default_value = "0",
                   .unit = "s",
                   .min = 0,
                   .max = 3600,
                   .help = "When this happens, in seconds from the start of its timeline."}};

  /// The type's duration property ("seconds"), or null if it has none.
  [[nodiscard]] const prop::Number* length() const {
    return static_cast<const prop::Number*>(find("seconds"));
  }
};

class EasingProperties {
  TypeDecl* owner_;

 public:
  explicit EasingProperties(TypeDecl* owner) : owner_(owner) {}

  prop::Choice<FadeCurve> shape{
      owner_,
      "easing",
      {.default_value = "smooth",
       .choices = {"smooth", "linear", "ease-in", "ease-out"},
       .help = "How the motion or the blend speeds up at its start and slows down at its end."}};
  prop::Plot curve{
      owner_,
      "curve",
      {.help = "A custom easing curve: progress from 0 to 1, plotted against time from 0 to 1."}};
};

}  // namespace skulk
