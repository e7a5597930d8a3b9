#include "runtime/data/animation/clip.h"

#include <algorithm>

#include "core/base/float4.h"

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

/// The two frames that a sample lies between, with the weight of each in the whole blend.
struct FramePair {
  const Transform* from = nullptr;
  const Transform* to = nullptr;
  Vec2 weights{};

  template <std::size_t First>
  [[nodiscard]] Float4 four_of(std::size_t joint) const {
    return load_four<First>(from[joint]) * weights.x + load_four<First>(to[joint]) * weights.y;
  }
  [[nodiscard]] Quat rotation_of(std::size_t joint) const {
    return from[joint].rotation * weights.x + to[joint].rotation * weights.y;
  }
};

FramePair frames_of(const ClipSample& sample, std::size_t joints) {
  const auto [first, second, share] = frames_at(*sample.clip, sample.time);
  return {&sample.clip->frames[first * joints], &sample.clip->frames[second * joints],
          Vec2(1 - share, share) * sample.weight};
}

/// `pairs` is a copy, so that the compiler keeps it in registers.
template <class Pairs>
void add_up(const Pairs pairs, std::span<Transform> pose) {
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    // The translation and the scale are six floats, read as two fours that overlap.
    Float4 rotation = pairs[0].template four_of<0>(joint);
    Float4 middle = pairs[0].template four_of<4>(joint);
    Float4 last = pairs[0].template four_of<6>(joint);
    for (std::size_t index = 1; index < pairs.size(); ++index) {
      const Float4 own = pairs[index].template four_of<0>(joint);
      rotation += own * std::copysign(1.0F, dot_four(rotation, own));
      middle += pairs[index].template four_of<4>(joint);
      last += pairs[index].template four_of<6>(joint);
    }
    store_four<0>(pose[joint], rotation / std::sqrt(dot_four(rotation, rotation)));
    store_four<4>(pose[joint], middle);
    store_four<6>(pose[joint], last);
  }
}

/// A rotation has two quaternions, and with three or more no one of them can say which of the others' is
/// nearer. Each is tried as that judge, and the sum that holds together best wins.
void settle_rotations(std::span<const FramePair> pairs, std::span<Transform> pose) {
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    Quat& best = pose[joint].rotation;
    // Within 90° of their mean, they all agree, and the plain sum stands.
    if (std::ranges::all_of(pairs, [&](const FramePair& each) {
          const Quat own = each.rotation_of(joint);
          return 2 * squared(glm::dot(own, best)) >= glm::dot(own, own);
        }))
      continue;
    best = {0, 0, 0, 0};
    for (const FramePair& judge : pairs) {
      Quat sum{0, 0, 0, 0};
      for (const FramePair& each : pairs)
        sum += each.rotation_of(joint) *
               std::copysign(1.0F, glm::dot(each.rotation_of(joint), judge.rotation_of(joint)));
      if (glm::dot(sum, sum) > glm::dot(best, best)) best = sum;
    }
    best = glm::normalize(best);
  }
}

template <class Pairs>
void blend(std::span<const ClipSample> samples, Pairs pairs, std::span<Transform> pose) {
  std::ranges::transform(samples, pairs.begin(),
                         [&](const ClipSample& sample) { return frames_of(sample, pose.size()); });
  add_up(pairs, pose);
  if (pairs.size() > 2) settle_rotations(pairs, pose);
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
  // Play blends three at most, and must not allocate.
  switch (samples.size()) {
    case 1: return blend(samples, std::array<FramePair, 1>(), pose);
    case 2: return blend(samples, std::array<FramePair, 2>(), pose);
    case 3: return blend(samples, std::array<FramePair, 3>(), pose);
    default: std::vector<FramePair> many(samples.size()); blend(samples, std::span(many), pose);
  }
}

}  // namespace skulk
