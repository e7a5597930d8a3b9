#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

/// An animated agent's pose, ready to draw.
struct AgentPose {
  Mat4 placement{1};                     ///< From the character's space to the world.
  std::span<const Mat4> joints;          ///< Valid until the Poser is next used.
  std::span<const float> morph_weights;  ///< Likewise.
};

/// The position of a body's feet on the real floor, which the navmesh only approximates.
Vec3 footing_of(const LoadedLevel& loaded_level, const Body& body);

/// Locked feet cost a whole Animator, so a crowd gets them only near the player. `body` is the animated
/// agent's.
bool may_lock_feet(const LoadedLevel& loaded_level, const State& state, Index agent, const Body& body);

AgentPose pose_of(const LoadedLevel& loaded_level, const State& state, Index agent, Poser& poser);

/// Moves attached objects to their sockets. An attached leash drags the agents that are tied to it.
void carry_attachments(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, Poser& poser,
                       State& state);

}  // namespace skulk
