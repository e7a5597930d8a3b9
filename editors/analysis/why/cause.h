#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/handle.h"
#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// One node in the tree of an explanation: a sentence, its subject, and the causes behind it.
struct Cause {
  /// Something for the viewport to point out.
  struct Sightline {
    Vec3 from{};
    Vec3 to{};
    float clear = 1;  ///< The fraction of the line that nothing blocks.
  };

  std::string text;
  Step step = never;
  std::string agent;
  Handle element = Handle::none;
  std::optional<Sightline> line;
  std::vector<Cause> because;

  /// Ignores a reason whose text is empty.
  Cause& add(Cause reason) {
    if (!reason.text.empty()) because.push_back(std::move(reason));
    return *this;
  }
};

}  // namespace skulk
