#include "runtime/pack/migration/level_outline.h"

#include "core/base/archive.h"

namespace skulk {

std::vector<GroundOutline> GroundOutline::of(const LoadedLevel& loaded_level) {
  std::vector<GroundOutline> ground;
  for (Index index = 0; index < loaded_level.navmeshes.size(); ++index) {
    GroundOutline& own =
        ground.emplace_back(GroundOutline{hash_of(loaded_level.definitions.navmeshes[index])});
    for (const NavMesh::Link& link : loaded_level.navmeshes[index]->links())
      own.links.push_back({link.from.position, link.to.position});
  }
  return ground;
}

AnimationDef outline_of(const AnimationDef& animation) {
  AnimationDef outline = animation;
  for (ClipDef& clip : outline.clips) clip = {.times = {0}, .frames = animation.skeleton.rest};
  // These shape the pose, and mean nothing to playback.
  outline.lean = 0;
  outline.locks_feet = 0;
  for (MotionDef& motion : outline.motions) motion.locks_feet = 0;
  for (LegDef& leg : outline.legs) leg = {leg.hip, leg.knee, leg.foot};
  for (SocketDef& socket : outline.sockets) socket = {socket.id, socket.joint, socket.offset};
  return outline;
}

LevelOutline LevelOutline::of(const LoadedLevel& loaded_level) {
  LevelOutline outline{loaded_level.definitions, GroundOutline::of(loaded_level)};
  Definitions& level = outline.definitions;
  level.meshes.clear();
  level.solids.clear();
  std::ranges::fill(level.navmeshes, NavData());
  for (PieceDef& piece : level.pieces) piece.mesh = unit_cube();
  for (AnimationDef& animation : level.animations) animation = outline_of(animation);
  return outline;
}

}  // namespace skulk
