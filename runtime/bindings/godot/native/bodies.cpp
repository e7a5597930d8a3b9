#include "runtime/bindings/godot/native/bodies.h"

#include <algorithm>
#include <cstring>

#include <glm/gtc/matrix_inverse.hpp>

#include "runtime/bindings/godot/native/api_calls.h"

namespace skulk::godot {
namespace {

std::uint64_t key_of(skulk_agent agent) {
  return std::bit_cast<std::uint64_t>(agent);
}

Mat4 placed_at(const skulk_body& body, Mat4 offset) {
  const float sine = std::sin(glm::radians(body.yaw));
  const float cosine = std::cos(glm::radians(body.yaw));
  for (int index = 0; index < 4; ++index) {
    Vec4& column = offset[index];
    column = {cosine * column.x + sine * column.z, column.y, cosine * column.z - sine * column.x, column.w};
  }
  offset[3] += Vec4(body.position.x, body.position.y, body.position.z, 0);
  return offset;
}

bool is_in_crowd(const skulk_body& body, std::string_view archetype) {
  return body.is_visible && body.archetype == archetype;
}

}  // namespace

Bodies::Binding& Bodies::binding_of(skulk_agent agent) {
  return bindings_.try_emplace(key_of(agent), Binding{agent}).first->second;
}

Bodies::Turnover Bodies::follow(skulk_world world) {
  Turnover turnover;
  fill(bodies_, skulk_list_bodies, world);
  in_order_.resize(bodies_.size());
  ++round_;
  for (std::size_t index = 0; index < bodies_.size(); ++index) {
    Binding*& binding = in_order_[index];
    if (binding == nullptr || key_of(binding->agent) != key_of(bodies_[index].agent))
      binding = &binding_of(bodies_[index].agent);
    if (std::exchange(binding->listed_in, round_) == 0) turnover.arrived.push_back(bodies_[index]);
  }
  if (bindings_.size() == bodies_.size()) return turnover;
  std::erase_if(bindings_, [&](const auto& entry) {
    if (entry.second.listed_in != round_) turnover.gone.push_back(entry.second.agent);
    return entry.second.listed_in != round_;
  });
  std::ranges::sort(turnover.gone, {}, &skulk_agent::index);
  return turnover;
}

void Bodies::bind(skulk_agent agent, SceneNode node, const Mat4& offset) {
  Binding& binding = binding_of(agent);
  binding.is_bound = binding.is_visible = true;
  binding.node = node;
  binding.offset = offset;
  binding.shown_at.reset();
}

void Bodies::bind_skeleton(skulk_agent agent, SceneNode skeleton, std::vector<Bone> bones) {
  for (std::size_t index = 0; index < bones.size(); ++index) {
    if (std::cmp_greater_equal(bones[index].parent, index))
      throw Failure{SKULK_ERROR_ARGUMENT, "a bone's parent must come before it"};
  }
  binding_of(agent).skeleton = skeleton;
  binding_of(agent).bones = std::move(bones);
}

bool Bodies::is_bound(skulk_agent agent) const {
  const auto found = bindings_.find(key_of(agent));
  return found != bindings_.end() && found->second.is_bound;
}

void Bodies::show(skulk_world world) {
  for (std::size_t index = 0; index < bodies_.size(); ++index) {
    const skulk_body& body = bodies_[index];
    Binding& binding = *in_order_[index];
    if (binding.node.is_set()) {
      const Vec4 place(body.position.x, body.position.y, body.position.z, body.yaw);
      if (std::exchange(binding.shown_at, place) != place)
        binding.node.set_global_transform(placed_at(body, binding.offset));
      if (std::exchange(binding.is_visible, body.is_visible) != body.is_visible)
        binding.node.set_visible(body.is_visible);
    }
    if (binding.skeleton.is_set()) pose(world, binding);
  }
}

void Bodies::pose(skulk_world world, const Binding& binding) {
  const std::optional<Mat4> skeleton = binding.skeleton.transform_if_shown();
  if (!skeleton) return;
  fill(joints_, skulk_get_pose, world, binding.agent);
  bone_transforms_.clear();
  for (const Bone& bone : binding.bones) {
    const Mat4 parent = bone.parent < 0 ? *skeleton : bone_transforms_[bone.parent];
    if (bone.joint < 0 || bone.joint >= std::ssize(joints_)) {
      bone_transforms_.push_back(parent * bone.offset);
      continue;
    }
    bone_transforms_.push_back(matrix_of(joints_[bone.joint]) * bone.offset);
    // A clip can hide a limb by scaling it to nothing.
    if (glm::determinant(Mat3(parent)) != 0)
      binding.skeleton.set_bone_pose(bone.index, glm::affineInverse(parent) * bone_transforms_.back());
  }
}

std::int64_t Bodies::crowd_size(std::string_view archetype) const {
  return std::ranges::count_if(bodies_, [&](const skulk_body& body) { return is_in_crowd(body, archetype); });
}

std::span<const float> Bodies::crowd_buffer(std::string_view archetype, const Mat4& offset,
                                            std::int64_t capacity) {
  constexpr std::size_t floats_each = 16;
  constexpr std::int64_t most_instances = 1 << 24;
  buffer_.assign(
      static_cast<std::size_t>(std::clamp<std::int64_t>(capacity, 0, most_instances)) * floats_each, 0);
  std::size_t used = 0;
  for (const skulk_body& body : bodies_) {
    if (used == buffer_.size()) break;
    if (!is_in_crowd(body, archetype)) continue;
    // Godot takes three rows, and the custom data comes where the fourth would.
    Mat4 rows = glm::transpose(placed_at(body, offset));
    rows[3] = {std::hypot(body.velocity.x, body.velocity.z),
               static_cast<float>(body.agent.stamp >> 8U) / (1U << 24U), body.is_crouched ? 1 : 0,
               body.is_alive ? 0 : 1};
    std::memcpy(&buffer_[used], &rows, sizeof rows);
    used += floats_each;
  }
  return buffer_;
}

}  // namespace skulk::godot
