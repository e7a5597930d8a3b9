#pragma once

#include <functional>
#include <optional>
#include <span>

#include "runtime/data/definitions/camera_def.h"
#include "runtime/systems/physics/terrain.h"

namespace skulk {

// Play and the editor's preview both frame their shots with these.

/// Whom a camera films, and where.
struct FilmedScene {
  std::optional<Vec3> player;        ///< Its feet.
  std::optional<Vec3> side_subject;  ///< What a side camera follows in place of those, such as their shadow.
  Vec2 orbit{};
  const Terrain& terrain;
  /// The point to look at, for a camera's or a key's target.
  std::function<Vec3(Index)> target_of;
};

/// Of those whose zones hold the player, or that are everywhere, the one with the highest priority. One with
/// a zone wins a tie, and then `current`. no_index if there is none.
Index choose_camera(std::span<const CameraDef> cameras, std::optional<Vec3> player, Index current);
/// Moves a rig on by one step, and makes its shot.
void run_rig(const CameraDef& camera, const FilmedScene& filming, Rig& rig);
/// From this many metres along a rail.
Shot shot_on_rail(const CameraDef& camera, const FilmedScene& filming, float along);
/// The orbit that a camera starts with.
inline Vec2 first_orbit(const CameraDef& camera) {
  return {yaw_of(camera.facing), camera.first_pitch};
}
Shot blended(const Shot& from, const Shot& to, float weight);

}  // namespace skulk
