#pragma once

#include "core/schema/choices.h"
#include "core/schema/type.h"

namespace skulk {

// What the objects share that change with time.

/// A part that has a moment, and so a place on its object's timeline.
struct TimedType : TypeDecl {
  using TypeDecl::TypeDecl;

  prop::Number at{
      this, "at", {.default_value = "0", .unit = "s", .min = 0, .max = 3600, .help = "Its moment."}};

  /// How long it lasts. Null if it takes no time.
  [[nodiscard]] const prop::Number* length() const {
    return static_cast<const prop::Number*>(find("seconds"));
  }
};

class EasingProperties {
  TypeDecl* owner_;

 public:
  explicit EasingProperties(TypeDecl* owner) : owner_(owner) {}

  prop::Choice<FadeCurve> shape{owner_,
                                "easing",
                                {.default_value = "smooth",
                                 .choices = {"smooth", "linear", "ease-in", "ease-out"},
                                 .help = "How it starts and ends."}};
  prop::Plot curve{
      owner_, "curve", {.help = "An easing of your own: the share that is done, by the share of the time."}};
};

}  // namespace skulk
