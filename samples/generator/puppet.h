#pragma once

#include <deque>
#include <functional>

#include "core/base/colour.h"
#include "core/base/mesh.h"
#include "runtime/data/animation/animation_def.h"

namespace skulk {

/// A colour, which an archetype's own is multiplied into if it is dyed.
struct Paint {
  Colour colour{};
  bool is_dyed = false;
};

/// A cross-section of a limb. It follows one joint, or is shared evenly by two.
struct Ring {
  Vec3 centre{};
  Vec2 radii{};  ///< Along X, and across that.
  Joint joint = 0;
  Joint other = no_joint;
};

/// One node's mesh, modelled as the puppet rests.
struct Piece {
  struct Sheet {
    Mesh mesh;
    std::vector<std::array<Joint, 2>> joints;  ///< For each vertex.
  };

  std::string name;
  std::array<Sheet, 2> sheets;  ///< Plain, and dyed.

  /// A smooth, closed tube.
  void tube(const std::vector<Ring>& rings, Paint paint, int sides = 8);
  void ball(Vec3 centre, Vec3 radii, Joint joint, Paint paint, int sides = 8);
  void box(Vec3 centre, Vec3 size, Joint joint, Paint paint, Vec3 rotation = {});
};

using LocalPose = std::vector<Transform>;

struct Performance {
  std::string name;
  float seconds = 0;
  std::function<LocalPose(float share)> pose;
};

/// A character to be written. Its joints rest unturned, so every angle is about the character's own axes.
struct Puppet {
  Skeleton skeleton;
  std::vector<Vec3> places;  ///< Of the joints, at rest.
  std::deque<Piece> pieces;
  std::vector<Performance> clips;

  /// Add a joint's descendants straight after it.
  Joint joint(std::string name, Joint parent, Vec3 place);
  Piece& piece(std::string name) { return pieces.emplace_back(Piece{std::move(name)}); }
  /// Bends a leg so that its foot is this far from where it rests, and tilted by `pitch` degrees.
  void plant(LocalPose& pose, Joint foot, Vec3 offset, float pitch) const;
};

Puppet make_biped();
Puppet make_soldier();
Puppet make_quadruped();

std::string as_glb(const Puppet& puppet);

}  // namespace skulk
