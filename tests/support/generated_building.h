#pragma once

#include <string>
#include <vector>

#include "core/base/math.h"

namespace skulk {

/// A seeded building of one to twenty storeys, made of boxes: stairs, ramps, turned walls, doors, balconies,
/// furniture and sloping ground. The whole of it is turned and moved at random.
struct GeneratedBuilding {
  enum class Use : std::uint8_t { floor, tread, solid, door, locked_door };
  /// In the building's own space.
  struct Block {
    Use use = Use::solid;
    Vec3 middle{};
    Vec3 size{};
    float yaw = 0;
    float pitch = 0;
    Mat4 inverse{1};  ///< Into the block's own space.
    Bounds bounds;
  };

  explicit GeneratedBuilding(std::uint64_t seed);

  /// The objects of a level.
  [[nodiscard]] std::string objects() const;
  [[nodiscard]] Vec3 to_world(Vec3 own) const { return transform_point(frame, own); }
  [[nodiscard]] Vec3 to_own(Vec3 point) const { return transform_point(inverse, point); }

  // These take points of the world, and try every block. A door that is not locked counts only for sight.
  [[nodiscard]] float distance_to_solid(Vec3 point) const;  ///< Up to 1 m.
  [[nodiscard]] bool is_line_clear(Vec3 from, Vec3 to) const;

  int storeys = 1;
  float yaw = 0;
  Mat4 frame{1};
  Mat4 inverse{1};
  std::vector<Block> blocks;
};

}  // namespace skulk
