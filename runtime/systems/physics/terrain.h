#pragma once

#include <vector>

#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

struct Face {
  Triangle corners{};
  Index piece = no_index;  ///< The solid that it belongs to, if that moves.
};

/// A wall with a lamp that shines on it.
struct LitWall {
  Vec3 from{};  ///< The ends of its foot.
  Vec3 to{};
  float height = 0;
  Vec3 lamp{};
};

/// What bodies and cameras move through. A running world is one, and so is a level in the editor.
class Terrain {
 public:
  virtual ~Terrain() = default;

  /// All that may touch a box.
  [[nodiscard]] virtual std::vector<Face> faces_in(const Bounds& box) const = 0;
  /// Where a moving solid is now. It neither scales nor mirrors.
  [[nodiscard]] virtual Mat4 frame_of(Index piece) const = 0;
  [[nodiscard]] virtual std::vector<LitWall> lit_walls() const = 0;
};

}  // namespace skulk
