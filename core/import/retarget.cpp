#include "core/import/retarget.h"

#include <algorithm>

namespace skulk {

Retargeter::Retargeter(PlacedSkeleton from, PlacedSkeleton to, BoneMap map, RetargetFixes fixes)
    : from_(from),
      to_(to),
      map_(std::move(map)),
      fixes_(std::move(fixes)),
      from_rest_(from.skeleton.model_of(from.skeleton.rest, from.space)),
      to_rest_(to.skeleton.model_of(to.skeleton.rest, to.space)) {
  for (const Joint parent : to.skeleton.parents)
    anchors_.push_back(parent == no_joint || map_[parent] != no_joint ? parent : anchors_[parent]);
  for (std::vector<Limb>* limbs : {&fixes_.legs, &fixes_.arms})
    std::erase_if(*limbs, [&](Limb limb) {
      return map_[limb.top] == no_joint || map_[limb.middle] == no_joint || map_[limb.end] == no_joint;
    });
  copies_ = fixes_.rest_turns.empty() && is_same_build();
  align_rests();
  if (!copies_) find_strays();

  // The height of the hips is what makes feet land. Without hips, the heights of all joints serve.
  Vec2 heights{};
  for (Joint joint = 0; joint < to.skeleton.first_morph(); ++joint) {
    if (map_[joint] == no_joint) continue;
    const Vec2 pair(std::abs(origin_of(to_rest_[joint]).y), std::abs(origin_of(from_rest_[map_[joint]]).y));
    const bool is_hips = role_of(to.skeleton.names[joint]) == JointRole{"hips"} && pair.y > 0;
    heights = is_hips ? pair : heights + pair;
    if (is_hips) break;
  }
  if (heights.x > 0 && heights.y > 0) size_ratio_ = heights.x / heights.y;
}

bool Retargeter::is_same_build() const {
  // A file without a skin often rests in its first frame, so the rests' rotations say nothing.
  int alike = 0;
  int unlike = 0;
  for (Joint joint = 0; joint < to_.skeleton.first_morph(); ++joint) {
    if (map_[joint] == no_joint) continue;
    const Joint parent = to_.skeleton.parents[joint];
    const Joint other_parent = from_.skeleton.parents[map_[joint]];
    if (to_.skeleton.names[joint] != from_.skeleton.names[map_[joint]] ||
        (parent == no_joint) != (other_parent == no_joint))
      return false;
    if (parent != no_joint && to_.skeleton.names[parent] != from_.skeleton.names[other_parent]) return false;
    if (anchors_[joint] == no_joint && parent != no_joint &&
        glm::length(turn_vector(rotation_of(to_rest_[parent]) *
                                glm::inverse(rotation_of(from_rest_[other_parent])))) > 0.01F)
      return false;
    const Vec3 offset = to_.skeleton.rest[joint].translation;
    const bool is_alike =
        glm::distance(offset, from_.skeleton.rest[map_[joint]].translation) <= 0.02F * glm::length(offset);
    ++(is_alike ? alike : unlike);
  }
  return alike > 4 * unlike;
}

void Retargeter::align_rests() {
  std::vector<Quat> swings(map_.size(), no_rotation);
  std::vector<Quat> turns = swings;
  for (Joint joint = 0; joint < map_.size(); ++joint) {
    // Only limbs: the trunks and feet of two characters lean differently, and both are upright.
    const std::string_view part = role_of(to_.skeleton.names[joint]).part;
    const auto next = static_cast<Joint>(
        std::ranges::find_if(anchors_,
                             [&](const Joint& anchor) {
                               return anchor == joint &&
                                      map_[static_cast<std::size_t>(&anchor - anchors_.data())] != no_joint;
                             }) -
        anchors_.begin());
    if (map_[joint] != no_joint && next < map_.size() && (part == "arm" || part == "leg")) {
      swings[joint] = turn_between(origin_of(to_rest_[next]) - origin_of(to_rest_[joint]),
                                   origin_of(from_rest_[map_[next]]) - origin_of(from_rest_[map_[joint]]));
    } else if (anchors_[joint] != no_joint && part != "foot") {
      swings[joint] = swings[anchors_[joint]];
    }
    const Joint parent = to_.skeleton.parents[joint];
    if (!fixes_.rest_turns.empty())
      turns[joint] = (parent == no_joint ? no_rotation : turns[parent]) *
                     Quat(rotation_matrix(fixes_.rest_turns[joint]));
    aligned_.push_back(turns[joint] * swings[joint] * rotation_of(to_rest_[joint]));
  }
}

void Retargeter::find_strays() {
  const auto hangs_from = [&](Joint joint, Joint above) {
    while (joint != no_joint && joint != above) joint = to_.skeleton.parents[joint];
    return joint == above;
  };
  for (Joint joint = 0; joint < map_.size(); ++joint) {
    const std::string_view part = role_of(to_.skeleton.names[joint]).part;
    if (map_[joint] == no_joint || (part != "foot" && part != "hand")) continue;
    const Joint other_parent = from_.skeleton.parents[map_[joint]];
    const auto carrier = static_cast<Joint>(std::ranges::find(map_, other_parent) - map_.begin());
    if (other_parent != no_joint && carrier < map_.size() && !hangs_from(joint, carrier) &&
        !hangs_from(carrier, joint) && glm::determinant(to_rest_[carrier]) != 0)
      strays_.emplace_back(joint, carrier);
  }
}

std::vector<Transform> Retargeter::operator()(std::span<const Transform> pose) const {
  std::vector<Transform> result = to_.skeleton.rest;
  const std::vector<Mat4> theirs = from_.skeleton.model_of(pose, from_.space);
  std::vector<Mat4> ours(result.size());
  for (Joint joint = 0; joint < result.size(); ++joint) {
    const Joint parent = to_.skeleton.parents[joint];
    const Mat4& above = parent == no_joint ? to_.space : ours[parent];
    const Joint other = map_[joint];
    if (other != no_joint && (copies_ || joint >= to_.skeleton.first_morph())) {
      result[joint] = pose[other];
    } else if (other != no_joint && glm::determinant(above) != 0) {
      const auto change_of = [&](Joint each) {
        return rotation_of(theirs[each]) * glm::inverse(rotation_of(from_rest_[each]));
      };
      result[joint].rotation =
          glm::normalize(glm::inverse(rotation_of(above)) * change_of(other) * aligned_[joint]);
      // How far the other is from where its anchor alone would carry it.
      const Joint anchor = anchors_[joint] == no_joint ? no_joint : map_[anchors_[joint]];
      const Vec3 at_rest = origin_of(from_rest_[other]);
      const Vec3 carried =
          anchor == no_joint
              ? at_rest
              : origin_of(theirs[anchor]) + change_of(anchor) * (at_rest - origin_of(from_rest_[anchor]));
      const bool is_free =
          anchor == no_joint || from_.skeleton.rest[other].translation != pose[other].translation;
      const bool is_top = anchor == no_joint || anchors_[anchors_[joint]] == no_joint;
      if (is_top || (is_free && from_.skeleton.parents[other] == anchor))
        result[joint].translation +=
            glm::inverse(Mat3(above)) * (origin_of(theirs[other]) - carried) * size_ratio_;
    }
    ours[joint] = above * result[joint].matrix();
  }
  for (const auto& [joint, carrier] : strays_) {
    const Joint parent = to_.skeleton.parents[joint];
    const Mat4& above = parent == no_joint ? to_.space : ours[parent];
    if (glm::determinant(above) != 0)
      result[joint].translation =
          origin_of(glm::inverse(above) * ours[carrier] * glm::inverse(to_rest_[carrier]) * to_rest_[joint]);
  }
  if (!fixes_.legs.empty() || !fixes_.arms.empty()) reach_goals(theirs, result);
  return result;
}

void Retargeter::reach_goals(std::span<const Mat4> theirs, std::span<Transform> pose) const {
  std::vector<Mat4> ours = to_.skeleton.model_of(pose, to_.space);
  const auto reach = [&](Limb limb, Vec3 goal) {
    reach_with(to_.skeleton, limb, goal, ours);
    for (const Joint joint : {limb.top, limb.middle, limb.end}) {
      const Joint parent = to_.skeleton.parents[joint];
      const Mat4& above = parent == no_joint ? to_.space : ours[parent];
      if (glm::determinant(above) == 0) continue;
      const Transform local = Transform::of(glm::inverse(above) * ours[joint]);
      pose[joint] = {local.rotation, local.translation, pose[joint].scale};
    }
  };
  // A foot leaves its own place at rest as the source's does, so it stands on the ground, and holds there.
  for (const Limb leg : fixes_.legs)
    reach(leg, origin_of(to_rest_[leg.end]) +
                   (origin_of(theirs[map_[leg.end]]) - origin_of(from_rest_[map_[leg.end]])) * size_ratio_);
  if (fixes_.arms.empty()) return;
  // Hands are measured from between the shoulders, so that two that meet still do.
  const Limb first = fixes_.arms.front();
  const Limb last = fixes_.arms.back();
  const float their_arm = Limb{map_[first.top], map_[first.middle], map_[first.end]}.length_in(from_rest_);
  const Vec3 our_chest = (origin_of(ours[first.top]) + origin_of(ours[last.top])) / 2.0F;
  const Vec3 their_chest = (origin_of(theirs[map_[first.top]]) + origin_of(theirs[map_[last.top]])) / 2.0F;
  for (const Limb arm : std::span(fixes_.arms).first(their_arm > 0 ? fixes_.arms.size() : 0))
    reach(arm, our_chest + (origin_of(theirs[map_[arm.end]]) - their_chest) *
                               (first.length_in(to_rest_) / their_arm));
}

}  // namespace skulk
