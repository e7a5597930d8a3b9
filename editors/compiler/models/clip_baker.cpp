#include "editors/compiler/models/clip_baker.h"

#include <algorithm>

namespace skulk {

namespace {

using Pose = std::vector<Transform>;

class ClipBaker {
 public:
  ClipBaker(const Take& take, const Skeleton& skeleton, const Retargeter* retargeter, std::size_t most_frames)
      : take_(take), skeleton_(skeleton), retargeter_(retargeter), most_frames_(most_frames) {}

  std::optional<ClipDef> bake() {
    // Each time, and whether a stepped key jumps at it.
    std::map<float, bool> keys{{0.0F, false}};
    for (const Track& track : take_.tracks) {
      for (std::size_t key = 0; key < track.times.size(); ++key) {
        if (track.times[key] > 0)
          keys[track.times[key]] |= track.interpolation == Track::Interpolation::step && key > 0 &&
                                    track.values[key] != track.values[key - 1];
      }
    }
    for (const auto& [time, jumps] : keys) {
      if (clip_.times.size() >= most_frames_) return std::nullopt;
      const Pose pose = pose_at(jumps ? std::nextafter(time, 0.0F) : time);
      if (time > 0) fill_up_to(time, pose, 0);
      add(time, pose);
      if (jumps) add(time, pose_at(time));
    }
    return std::move(clip_);
  }

 private:
  [[nodiscard]] Pose pose_at(float time) const {
    Pose pose = skeleton_.rest;
    take_.apply(time, pose);
    return retargeter_ != nullptr ? (*retargeter_)(pose) : pose;
  }

  void add(float time, const Pose& pose) {
    for (Transform joint : pose) {
      // Exporters leave specks such as 1e-20, whose products are denormal, and slow.
      constexpr float speck = 1e-7F;
      for (int axis = 0; axis < 4; ++axis)
        joint.rotation[axis] = std::abs(joint.rotation[axis]) < speck ? 0 : joint.rotation[axis];
      if (!clip_.times.empty() &&
          glm::dot(joint.rotation, clip_.frames[clip_.frames.size() - pose.size()].rotation) < 0)
        joint.rotation = -joint.rotation;
      clip_.frames.push_back(joint);
    }
    clip_.times.push_back(time);
  }

  /// Whether the line from the last frame to a pose leaves the take's own way.
  [[nodiscard]] bool strays(float time, const Pose& pose) const {
    constexpr float tolerance = 0.002F;  // In radians, and as a share of a length.
    const auto last = std::span(clip_.frames).last(pose.size());
    // Not at the middle, where an S and an arc both meet the line.
    for (const float share : {0.25F, 0.7F}) {
      const Pose exact = pose_at(glm::mix(clip_.times.back(), time, share));
      for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        const Transform mixed = mix(last[joint], pose[joint], share);
        const auto differs = [&](Vec3 Transform::* part) {
          return glm::distance(mixed.*part, exact[joint].*part) >
                 tolerance * std::max(glm::length(last[joint].*part), glm::length(pose[joint].*part)) / 2 +
                     1e-6F;
        };
        if (differs(&Transform::translation) || differs(&Transform::scale) ||
            glm::length(turn_vector(mixed.rotation * glm::conjugate(exact[joint].rotation))) > tolerance)
          return true;
      }
    }
    return false;
  }

  void fill_up_to(float time, const Pose& pose, int depth) {
    constexpr int deepest = 7;
    constexpr float shortest = 1.0F / 100;  // Seconds.
    if (depth == deepest || time - clip_.times.back() < shortest || clip_.times.size() >= most_frames_ ||
        !strays(time, pose))
      return;
    const float middle = (clip_.times.back() + time) / 2;
    const Pose between = pose_at(middle);
    fill_up_to(middle, between, depth + 1);
    add(middle, between);
    fill_up_to(time, pose, depth + 1);
  }

  const Take& take_;
  const Skeleton& skeleton_;
  const Retargeter* retargeter_;
  std::size_t most_frames_;
  ClipDef clip_;
};

}  // namespace

std::optional<ClipDef> bake_clip(const Take& take, const Skeleton& skeleton, const Retargeter* retargeter,
                                 std::size_t most_frames) {
  return ClipBaker(take, skeleton, retargeter, most_frames).bake();
}

void extract_root_motion(ClipDef& clip, const PlacedSkeleton& character, Joint root, RootMotion kind) {
  if (kind == RootMotion::kept || clip.duration() == 0) return;
  const Skeleton& skeleton = character.skeleton;
  const auto frame = [&](std::size_t index) {
    return std::span(clip.frames).subspan(index * skeleton.size(), skeleton.size());
  };
  const auto root_in = [&](std::size_t index) {
    return skeleton.model_of(frame(index), character.space)[root];
  };
  const Mat4 first = root_in(0);
  const Vec2 start = on_ground(origin_of(first));
  const Vec2 whole_way = on_ground(origin_of(root_in(clip.times.size() - 1))) - start;
  const Mat4 to_file = glm::inverse(character.space);

  Travel travel;
  for (std::size_t index = 0; index < clip.times.size(); ++index) {
    const Mat4 now = root_in(index);
    if (kind == RootMotion::travel_and_turn) {
      // The twist about the vertical alone, which stays steady while the root leans.
      const Quat turn = rotation_of(now) * glm::inverse(rotation_of(first));
      travel.yaw += wrap_degrees(glm::degrees(2 * portable::atan2(turn.y, turn.w)) - travel.yaw);
    }
    // In place, the hips keep their sway, and lose only the steady part.
    travel.offset = kind == RootMotion::in_place
                        ? whole_way * clip.times[index] / clip.duration()
                        : on_ground(origin_of(now)) - Travel{{}, travel.yaw}.then({start}).offset;
    if (kind != RootMotion::in_place) clip.travel.push_back(travel);

    const Mat4 undo = to_file * glm::inverse(travel.matrix()) * character.space;
    for (Joint joint = 0; joint < skeleton.size(); ++joint) {
      if (skeleton.parents[joint] != no_joint) continue;
      Transform& top = frame(index)[joint];
      top = {rotation_of(undo) * top.rotation, transform_point(undo, top.translation), top.scale};
      if (index > 0 && glm::dot(top.rotation, frame(index - 1)[joint].rotation) < 0)
        top.rotation = -top.rotation;
    }
  }
}

}  // namespace skulk
