#pragma once

#include <unordered_map>

#include "runtime/bindings/godot/native/engine.h"

namespace skulk::godot {

/// Puts agents' transforms and poses on their nodes. It is here because a script's loop over a crowd is slow.
class Bodies {
 public:
  struct Bone {
    std::int64_t index = 0;    ///< In the Skeleton3D.
    std::int64_t parent = -1;  ///< An earlier entry of the list, or -1.
    std::int64_t joint = -1;   ///< Skulk's, or -1 to stay at rest.
    /// From the joint's frame to the bone's. Without a joint, the bone's rest pose.
    Mat4 offset{1};
  };

  struct Turnover {
    std::vector<skulk_body> arrived;
    std::vector<skulk_agent> gone;
  };

  /// Reads the bodies. Call it after each advance, and before the other functions.
  Turnover follow(skulk_world world);
  void clear() { *this = {}; }

  /// Makes a node follow the agent, with `offset` from its feet. An unset node stops that.
  void bind(skulk_agent agent, SceneNode node, const Mat4& offset);
  void bind_skeleton(skulk_agent agent, SceneNode skeleton, std::vector<Bone> bones);
  /// Whether `bind` was called for it, so that a script may be waiting for its events.
  [[nodiscard]] bool is_bound(skulk_agent agent) const;

  /// Moves the nodes, and poses the skeletons that can be seen.
  void show(skulk_world world);

  [[nodiscard]] std::int64_t crowd_size(std::string_view archetype) const;
  /// A MultiMesh's buffer for `capacity` instances, each with a transform and custom data.
  std::span<const float> crowd_buffer(std::string_view archetype, const Mat4& offset, std::int64_t capacity);

 private:
  struct Binding {
    skulk_agent agent{};
    std::uint64_t listed_in = 0;  ///< The last round of `follow` that saw it. 0 until it has arrived.
    bool is_bound = false;
    SceneNode node;
    Mat4 offset{1};
    std::optional<Vec4> shown_at;  ///< Position and yaw.
    bool is_visible = true;
    SceneNode skeleton;
    std::vector<Bone> bones;
  };

  Binding& binding_of(skulk_agent agent);
  void pose(skulk_world world, const Binding& binding);

  std::unordered_map<std::uint64_t, Binding> bindings_;
  std::vector<skulk_body> bodies_;
  std::vector<Binding*> in_order_;  ///< One for each of bodies_.
  std::uint64_t round_ = 0;
  std::vector<skulk_mat4> joints_;
  std::vector<Mat4> bone_transforms_;
  std::vector<float> buffer_;
};

}  // namespace skulk::godot
