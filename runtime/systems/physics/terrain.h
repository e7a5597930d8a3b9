#pragma once

#include <vector>

#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

struct Face {
  Triangle corners{};
  Index piece = no_index;  ///< The solid that it belongs to, if that moves.
};

/// What bodies and cameras move through. A running world is one, and so is a level in the editor.
class Terrain {
 public:
  virtual ~Terrain() = default;

  /// All that may touch a box.
  [[nodiscard]] virtual std::vector<Face> faces_in(const Bounds& box) const = 0;
  /// Where a moving solid is now. It neither scales nor mirrors.
  [[nodiscard]] virtual Mat4 frame_of(Index piece) const = 0;
};

}  // namespace skulk
