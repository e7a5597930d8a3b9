#include "editors/compiler/models/clip_edits.h"

#include "core/import/bone_map.h"

namespace skulk {

namespace {

std::size_t joints_in(const ClipDef& clip) {
  return clip.frames.size() / clip.times.size();
}

std::span<Transform> frame_of(ClipDef& clip, std::size_t index) {
  return std::span(clip.frames).subspan(index * joints_in(clip), joints_in(clip));
}

}  // namespace

ClipDef trimmed(const ClipDef& clip, float start, float end) {
  end = std::min(end, clip.duration());
  start = std::min(start, end);
  const std::size_t joints = joints_in(clip);
  ClipDef part;
  const auto add_between_keys = [&](float time) {
    part.times.push_back(time - start);
    part.frames.resize(part.frames.size() + joints);
    sample_clips(std::array{ClipSample{&clip, time}}, std::span(part.frames).last(joints));
  };
  add_between_keys(start);
  for (std::size_t index = 0; index < clip.times.size(); ++index) {
    if (clip.times[index] <= start || clip.times[index] > end) continue;
    part.times.push_back(clip.times[index] - start);
    std::ranges::copy(std::span(clip.frames).subspan(index * joints, joints),
                      std::back_inserter(part.frames));
  }
  if (part.duration() < end - start) add_between_keys(end);
  return part;
}

void reverse_clip(ClipDef& clip) {
  const float duration = clip.duration();
  const std::size_t count = clip.times.size();
  for (std::size_t index = 0; index < count / 2; ++index)
    std::ranges::swap_ranges(frame_of(clip, index), frame_of(clip, count - 1 - index));
  std::ranges::reverse(clip.times);
  for (float& time : clip.times) time = duration - time;
}

void mirror_clip(ClipDef& clip, const PlacedSkeleton& character) {
  const Skeleton& skeleton = character.skeleton;
  const std::vector<Mat4> rest = skeleton.model_of(skeleton.rest, character.space);
  const std::vector<Joint> twins = twins_in(skeleton, rest);
  const auto parent_space = [&](Joint joint) {
    return skeleton.parents[joint] == no_joint ? character.space : rest[skeleton.parents[joint]];
  };
  const std::vector<Transform> old = clip.frames;
  for (Joint joint = 0; joint < skeleton.size(); ++joint) {
    const Joint twin = twins[joint];
    if (joint >= skeleton.first_morph()) {
      for (std::size_t first = 0; first < old.size(); first += skeleton.size())
        clip.frames[first + joint] = old[first + twin];
      continue;
    }
    // From the space of the twin's parent, through the mirror, into that of this joint's parent.
    const Mat3 across =
        glm::inverse(Mat3(parent_space(joint))) * Mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1) * Mat3(parent_space(twin));
    // An axis of rotation is reflected, and then reversed.
    const float handedness = glm::determinant(across) < 0 ? -1.0F : 1.0F;
    for (std::size_t first = 0; first < old.size(); first += skeleton.size()) {
      const Transform& from = old[first + twin];
      const Quat turn = from.rotation * glm::conjugate(skeleton.rest[twin].rotation);
      const Vec3 axis(turn.x, turn.y, turn.z);
      const Vec3 reflected =
          axis == Vec3(0) ? axis : glm::normalize(across * axis) * (handedness * glm::length(axis));
      const Vec3 scale = glm::mix(from.scale / skeleton.rest[twin].scale, Vec3(1),
                                  glm::equal(skeleton.rest[twin].scale, Vec3(0)));
      clip.frames[first + joint] = {
          Quat(turn.w, reflected) * skeleton.rest[joint].rotation,
          skeleton.rest[joint].translation + across * (from.translation - skeleton.rest[twin].translation),
          skeleton.rest[joint].scale * scale};
    }
  }
}

void close_loop(ClipDef& clip, float seconds) {
  seconds = std::min(seconds, clip.duration());
  if (seconds == 0) return;
  // The easing needs keys of its own.
  constexpr int keys = 8;
  const float from = clip.duration() - seconds;
  ClipDef eased = trimmed(clip, 0, from);
  const std::size_t joints = joints_in(clip);
  for (int key = 0; key < keys; ++key) {
    const float start = from + seconds * static_cast<float>(key) / keys;
    const ClipDef piece = trimmed(clip, start, key + 1 == keys ? infinity : start + seconds / keys);
    const float offset = eased.duration();
    for (const float time : std::span(piece.times).subspan(1)) eased.times.push_back(offset + time);
    std::ranges::copy(std::span(piece.frames).subspan(joints), std::back_inserter(eased.frames));
  }
  const std::span<const Transform> first = frame_of(clip, 0);
  const std::span<const Transform> last = frame_of(clip, clip.times.size() - 1);
  for (std::size_t index = 0; index < eased.times.size(); ++index) {
    const float share = glm::smoothstep(from, clip.duration(), eased.times[index]);
    for (std::size_t joint = 0; joint < joints && share > 0; ++joint) {
      Transform& own = frame_of(eased, index)[joint];
      own = {turn_of(turn_vector(first[joint].rotation * glm::conjugate(last[joint].rotation)) * share) *
                 own.rotation,
             own.translation + (first[joint].translation - last[joint].translation) * share,
             own.scale + (first[joint].scale - last[joint].scale) * share};
    }
  }
  if (!clip.travel.empty()) {
    for (const float time : eased.times)
      eased.travel.push_back(
          clip.travel.front().then(clip.travel_between(0, std::min(time / clip.duration(), 1.0F))));
  }
  clip = std::move(eased);
}

void hold_last_frame(ClipDef& clip, float seconds) {
  if (seconds == 0) return;
  const std::span<const Transform> last = frame_of(clip, clip.times.size() - 1);
  const std::vector<Transform> held(last.begin(), last.end());
  clip.frames.insert(clip.frames.end(), held.begin(), held.end());
  clip.times.push_back(clip.duration() + seconds);
  if (!clip.travel.empty()) clip.travel.push_back(Travel(clip.travel.back()));
}

}  // namespace skulk
