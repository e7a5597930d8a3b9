#pragma once

#include <vector>

#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

struct Face {
  Triangle corners{};
  Index piece = no_index;  ///< The moving solid that owns the face, or no_index if it is static.
};

/// The collision geometry for bodies and cameras. Implemented for a running world and for a level in the
/// editor.
class Terrain {
 public:
  virtual ~Terrain() = default;

  /// Every face that may touch `box`.
  [[nodiscard]] virtual std::vector<Face> faces_in(const Bounds& box) const = 0;
  /// The current transform of a moving solid. It has no scaling or mirroring.
  [[nodiscard]] virtual Mat4 frame_of(Index piece) const = 0;
};

}  // namespace skulk
