#pragma once

#include <functional>
#include <optional>
#include <span>

#include "runtime/data/definitions/camera_def.h"
#include "runtime/systems/physics/terrain.h"

namespace skulk {

// Play and the editor's preview both frame their shots with these.

/// What a camera needs to know about the scene.
struct FilmedScene {
  std::optional<Vec3> player;  ///< The position of the player's feet.
  /// If set, a side camera follows this instead, such as the player's shadow.
  std::optional<Vec3> side_subject;
  Vec2 orbit{};
  const Terrain& terrain;
  /// The point to look at, for a camera's or a key's target.
  std::function<Vec3(Index)> target_of;
};

/// The highest-priority camera that is global or whose zone contains the player, or no_index. Ties go to a
/// camera with a zone, and then to `current`.
Index choose_camera(std::span<const CameraDef> cameras, std::optional<Vec3> player, Index current);
/// Moves a rig on by one step, and makes its shot.
void run_rig(const CameraDef& camera, const FilmedScene& filming, Rig& rig);
/// The shot from `along` metres down the camera's rail.
Shot shot_on_rail(const CameraDef& camera, const FilmedScene& filming, float along);
/// The orbit that a camera starts with.
inline Vec2 first_orbit(const CameraDef& camera) {
  return {yaw_of(camera.facing), camera.first_pitch};
}
Shot blended(const Shot& from, const Shot& to, float weight);

}  // namespace skulk
