#pragma once

#include "runtime/animation/poser.h"
#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// An animated agent as it is seen.
struct AgentPose {
  Mat4 placement{1};             ///< From the character's space to the world.
  std::span<const Mat4> joints;  ///< They last until the poser is used again.
};

/// Where its feet are: on the real floor, which the navmesh only approximates.
Vec3 footing_of(const Stage& stage, const Body& body);

AgentPose pose_of(const Stage& stage, const State& state, Index agent, Poser& poser);

/// Moves what follows a socket to it. A leash that is carried drags those who are tied to it.
void carry_attachments(const Stage& stage, std::span<const NavQuery> navigation, Poser& poser, State& state);

}  // namespace skulk
