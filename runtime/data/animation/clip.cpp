#include "runtime/data/animation/clip.h"

#include <algorithm>
#include <bit>

namespace skulk {

namespace {

Vec2 turned(Vec2 offset, float yaw) {
  if (yaw == 0) return offset;
  const Vec3 ahead = direction_of(yaw);
  return {offset.x * ahead.z + offset.y * ahead.x, offset.y * ahead.z - offset.x * ahead.x};
}

struct Between {
  std::size_t first = 0;
  std::size_t second = 0;
  float share = 0;
};

Between frames_at(const ClipDef& clip, float time) {
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(clip.times, std::max(time, 0.0F)) -
                                             clip.times.begin());
  if (next == clip.times.size()) return {next - 1, next - 1, 0};
  return {next - 1, next, (time - clip.times[next - 1]) / (clip.times[next] - clip.times[next - 1])};
}

/// A Transform as runs of numbers, which the compiler can work on together.
struct Lanes {
  Vec4 rotation;
  Vec4 middle;
  Vec2 last;
};

template <bool IsFirst>
void add_sample(const ClipSample& sample, std::span<Transform> pose) {
  const auto [first, second, share] = frames_at(*sample.clip, sample.time);
  const Transform* const from = &sample.clip->frames[first * pose.size()];
  const Transform* const to = &sample.clip->frames[second * pose.size()];
  const float earlier = (1 - share) * sample.weight;
  const float later = share * sample.weight;
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    const auto a = std::bit_cast<Lanes>(from[joint]);
    const auto b = std::bit_cast<Lanes>(to[joint]);
    Lanes sum{a.rotation * earlier + b.rotation * later, a.middle * earlier + b.middle * later,
              a.last * earlier + b.last * later};
    if constexpr (!IsFirst) {
      const auto before = std::bit_cast<Lanes>(pose[joint]);
      sum = {before.rotation + sum.rotation * std::copysign(1.0F, glm::dot(before.rotation, sum.rotation)),
             before.middle + sum.middle, before.last + sum.last};
    }
    pose[joint] = std::bit_cast<Transform>(sum);
  }
}

/// A rotation has two quaternions, and with three or more no one of them can say which of the others' is
/// nearer. Each is tried as that judge, and the sum that holds together best wins.
void blend_rotations(std::span<const ClipSample> samples, std::span<Transform> pose) {
  struct Source {
    const Transform* from;
    const Transform* to;
    Vec2 weights;
    Quat rotation;
  };
  // Play blends three at most, and must not allocate.
  std::array<Source, 3> few{};
  std::vector<Source> many(samples.size() > few.size() ? samples.size() : 0);
  const std::span<Source> sources = many.empty() ? std::span<Source>(few) : many;
  std::ranges::transform(samples, sources.begin(), [&](const ClipSample& sample) {
    const auto [first, second, share] = frames_at(*sample.clip, sample.time);
    return Source{&sample.clip->frames[first * pose.size()], &sample.clip->frames[second * pose.size()],
                  Vec2(1 - share, share) * sample.weight};
  });
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    Quat& best = pose[joint].rotation;
    bool is_tight = true;
    for (Source& each : sources) {
      each.rotation = each.from[joint].rotation * each.weights.x + each.to[joint].rotation * each.weights.y;
      is_tight = is_tight && 2 * squared(glm::dot(each.rotation, best)) >=
                                 glm::dot(each.rotation, each.rotation) * glm::dot(best, best);
    }
    // Within 90° of their mean, they all agree, and the plain sum stands.
    if (is_tight) continue;
    best = {0, 0, 0, 0};
    for (const Source& judge : sources) {
      Quat sum{0, 0, 0, 0};
      for (const Source& each : sources)
        sum += each.rotation * std::copysign(1.0F, glm::dot(each.rotation, judge.rotation));
      if (glm::dot(sum, sum) > glm::dot(best, best)) best = sum;
    }
  }
}

}  // namespace

Travel Travel::then(const Travel& next) const {
  return {offset + turned(next.offset, yaw), yaw + next.yaw};
}

Travel Travel::up_to(const Travel& later) const {
  return {turned(later.offset - offset, -yaw), later.yaw - yaw};
}

Travel ClipDef::travel_between(float from, float to) const {
  if (travel.empty()) return {};
  const auto at = [&](float phase) {
    const auto [first, second, share] = frames_at(*this, phase * duration());
    return Travel{glm::mix(travel[first].offset, travel[second].offset, share),
                  glm::mix(travel[first].yaw, travel[second].yaw, share)};
  };
  const float loops = std::floor(from);
  from -= loops;
  to -= loops;
  Travel sum;
  while (to > 1) {
    sum = sum.then(at(from).up_to(travel.back()));
    from = 0;
    to -= 1;
  }
  return sum.then(at(from).up_to(at(to)));
}

void sample_clips(std::span<const ClipSample> samples, std::span<Transform> pose) {
  add_sample<true>(samples.front(), pose);
  for (const ClipSample& sample : samples.subspan(1)) add_sample<false>(sample, pose);
  if (samples.size() > 2) blend_rotations(samples, pose);
  for (Transform& joint : pose) joint.rotation *= glm::inversesqrt(glm::dot(joint.rotation, joint.rotation));
}

}  // namespace skulk
