#include "editors/compiler/models/foot_keys.h"

#include "runtime/systems/pose/foot_lock.h"

namespace skulk {

namespace {

/// One foot's keys over a loop. The last is the first again.
std::vector<FootKey> keys_along(std::span<const Vec3> way, float seconds, float rest_height,
                                const AnimationDef& animation, const LegDef& leg) {
  const float contact = contact_share * animation.height;
  const std::size_t gaps = way.size() - 1;
  const float lowest = std::ranges::min(way, {}, [](Vec3 place) { return place.y; }).y;
  // A foot that is held up for the whole clip, as in sitting or hovering, never bears weight.
  const float floor = lowest < rest_height + 0.3F * leg.length ? lowest : rest_height;
  const auto velocity_at = [&](std::size_t moment) {
    moment %= gaps;
    const Vec3 before = moment == 0 ? way[gaps] - way[gaps - 1] : way[moment] - way[moment - 1];
    return on_ground(way[moment + 1] - way[moment] + before) * (static_cast<float>(gaps) / (2 * seconds));
  };
  // The foot goes back while it is lowest, which says which way the body goes.
  Vec2 forward{};
  float usual_speed = 0;
  for (std::size_t moment = 0; moment < gaps; ++moment) {
    forward -= velocity_at(moment) / (1 + squared(2 * (way[moment].y - lowest) / contact));
    usual_speed += glm::length(velocity_at(moment)) / static_cast<float>(gaps);
  }
  const bool strides = usual_speed > 0.05F * animation.height && forward != Vec2(0);
  std::vector<FootKey> keys;
  for (std::size_t moment = 0; moment <= gaps; ++moment) {
    FootKey& key = keys.emplace_back(FootKey{way[moment], way[moment].y - floor});
    // One that skims the ground as it swings is raised clear of it, or it would be caught there.
    const float swing = strides ? glm::dot(velocity_at(moment), glm::normalize(forward)) / usual_speed : 0;
    const float raised = std::max(0.0F, 2 * contact * glm::smoothstep(0.0F, 0.7F, swing) - key.lift);
    key = {key.position + up * raised, key.lift + raised};
  }
  return keys;
}

void bake_clip_feet(const AnimationDef& animation, std::span<const Mat4> rest, ClipDef& clip) {
  const auto gaps = static_cast<std::size_t>(std::clamp(clip.duration() * steps_per_second, 24.0F, 240.0F));
  std::vector<std::vector<Vec3>> ways(animation.legs.size());
  std::vector<Transform> pose(animation.skeleton.size());
  std::vector<Mat4> model(pose.size());
  for (std::size_t moment = 0; moment <= gaps; ++moment) {
    sample_clips(std::array{ClipSample{
                     &clip, clip.duration() * static_cast<float>(moment) / static_cast<float>(gaps)}},
                 pose);
    animation.skeleton.to_model(pose, animation.space, model);
    for (std::size_t leg = 0; leg < ways.size(); ++leg) {
      ways[leg].push_back(origin_of(model[animation.legs[leg].foot]));
      clip.hip_height +=
          origin_of(model[animation.legs[leg].hip]).y / static_cast<float>((gaps + 1) * ways.size());
    }
  }
  clip.feet.resize((gaps + 1) * ways.size());
  for (std::size_t leg = 0; leg < ways.size(); ++leg) {
    const LegDef& def = animation.legs[leg];
    const std::vector<FootKey> keys = keys_along(ways[leg], std::max(clip.duration(), step_seconds),
                                                 std::max(origin_of(rest[def.foot]).y, 0.0F), animation, def);
    for (std::size_t moment = 0; moment <= gaps; ++moment)
      clip.feet[moment * ways.size() + leg] = keys[moment];
  }
}

}  // namespace

void bake_foot_keys(AnimationDef& animation) {
  const std::vector<Mat4> rest = animation.skeleton.model_of(animation.skeleton.rest, animation.space);
  for (const MotionDef& motion : animation.motions) {
    if (motion.locks_feet == 0) continue;
    animation.locks_feet = 1;
    for (const SampleDef& sample : motion.samples) {
      if (ClipDef& clip = animation.clips[sample.clip]; clip.feet.empty())
        bake_clip_feet(animation, rest, clip);
    }
  }
}

}  // namespace skulk
