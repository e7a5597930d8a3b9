#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/handle.h"
#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// One link of an answer: a sentence, what it is about, and what lies behind it.
struct Cause {
  /// Something for the viewport to point out.
  struct Sightline {
    Vec3 from{};
    Vec3 to{};
    float clear = 1;  ///< The share of it that nothing blocks.
  };

  std::string text;
  Step step = never;
  std::string agent;
  Handle element = Handle::none;
  std::optional<Sightline> line;
  std::vector<Cause> because;

  /// Passes over one that says nothing.
  Cause& add(Cause reason) {
    if (!reason.text.empty()) because.push_back(std::move(reason));
    return *this;
  }
};

}  // namespace skulk
