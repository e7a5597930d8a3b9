#pragma once

#include "editors/compiler/models/character.h"

namespace skulk {

/// How a clip's feet meet the ground.
struct Footwork {
  struct Landing {
    Joint foot = 0;
    float time = 0;  ///< Seconds into the clip.
  };

  /// The body's velocity at which the feet stand still on the ground: m/s to the right, and forward.
  Vec2 velocity{};
  std::vector<Vec2> contacts;  ///< The same velocity, for each moment at which a foot is down.
  std::vector<Landing> landings;

  /// How fast the feet slide, on average, if the body has this velocity.
  [[nodiscard]] float slide_at(Vec2 body) const;
};

/// The foot joints of the character's legs, or else the lowest foot bone on each side.
std::vector<Joint> feet_of(const Character& character);

/// Measures one cycle of a motion with these parameter values. Nothing if the character has no feet.
std::optional<Footwork> footwork_of(const Character& character, Index motion,
                                    std::span<const float> parameters = {});

/// How fast a motion's own root motion carries the body.
Vec2 root_velocity(const AnimationDef& animation, Index motion, Vec2 cursor);

}  // namespace skulk
