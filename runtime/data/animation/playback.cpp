#include "runtime/data/animation/playback.h"

namespace skulk {

namespace {

constexpr float most_hurry = 3;  // Times a paced blend's own pace.

/// The clips that keep in step set the pace. Where none of them counts, the phase waits.
float stretch_seconds(const MotionDef& motion, const BlendWeights& weights, Index stretch, Vec2 cursor) {
  float weight_in_step = 0;
  float seconds = 0;
  float cycle = 0;
  Vec2 heading{};
  float pace = 0;
  for (const auto& [index, weight] : weights) {
    const SampleDef& sample = motion.samples[index];
    if (!sample.is_in_step()) continue;
    const Vec2 velocity = motion.space.points[index];
    weight_in_step += weight;
    seconds += weight * sample.seconds * (sample.marks[stretch + 1] - sample.marks[stretch]);
    cycle += weight * sample.seconds;
    heading += weight * sample.seconds * velocity;
    pace += weight * glm::length(velocity);
  }
  if (weight_in_step == 0) return infinity;
  const float stride = glm::length(heading) * stride_scale(motion, weights, cursor);
  if (motion.is_paced == 0 || pace == 0) return seconds / weight_in_step;
  const float usual = cycle / weight_in_step;
  return seconds / cycle *
         std::clamp(stride / std::max(glm::length(cursor), 1e-6F), usual / most_hurry, usual * most_hurry);
}

struct Cue {
  float phase = -1;
  float weight = 0;
};

Cue cue_in_step(const MotionDef& motion, const BlendWeights& weights, Index notify) {
  Cue cue;
  for (const auto& [index, weight] : weights) {
    const SampleDef& sample = motion.samples[index];
    if (!sample.is_in_step() || sample.cues[notify] < 0) continue;
    if (cue.phase < 0) cue.phase = sample.cues[notify];
    cue.weight += weight;
  }
  // One that no clip with weight has must still fall due, or it would be heard late when such a clip came in.
  for (const SampleDef& sample : motion.samples) {
    if (cue.phase < 0 && sample.is_in_step()) cue.phase = sample.cues[notify];
  }
  return cue;
}

void pass_cues(const MotionDef& motion, const Playback& playback, const BlendWeights& weights,
               NotifyBits& spent, AnimationListener* listener) {
  for (Index notify = 0; notify < motion.notifies.size(); ++notify) {
    const NotifyBits bit = NotifyBits{1} << notify;
    const Cue cue = (spent & bit) == 0 ? cue_in_step(motion, weights, notify) : Cue();
    if (cue.phase < 0 || cue.phase > playback.phase) continue;
    spent |= bit;
    if (cue.weight >= 0.5F && listener != nullptr) listener->on_notify(playback.motion, notify);
  }
}

Travel run_own_clocks(const AnimationDef& animation, Playback& playback, const BlendWeights& weights,
                      float seconds, AnimationListener* listener) {
  const MotionDef& motion = animation.motions[playback.motion];
  Travel travel;
  for (const auto& [index, weight] : weights) {
    const SampleDef& sample = motion.samples[index];
    if (sample.is_in_step()) continue;
    const float from = playback.clock / sample.seconds;
    const float to = (playback.clock + seconds) / sample.seconds;
    const Travel own = animation.clips[sample.clip].travel_between(from, to);
    travel = {travel.offset + own.offset * weight, travel.yaw + own.yaw * weight};
    for (Index notify = 0; notify < sample.cues.size() && weight > 0.5F && listener != nullptr; ++notify) {
      const float cue = sample.cues[notify];
      for (int passes = cue < 0 ? 0 : static_cast<int>(std::ceil(to - cue) - std::ceil(from - cue));
           passes > 0; --passes)
        listener->on_notify(playback.motion, notify);
    }
  }
  playback.clock += seconds;
  // Before a float loses the fractions of a step. The heaviest clip stays where it is.
  if (playback.clock > longest_clock && !motion.samples[weights.begin()->point].is_in_step() &&
      weights.count == 1)
    playback.clock = std::fmod(playback.clock, motion.samples[weights.begin()->point].seconds);
  return travel;
}

}  // namespace

float Playback::share_of(const MotionDef& def, const SampleDef& sample) const {
  if (def.loops == 0) return phase;
  return glm::fract(sample.is_in_step() ? sample.share_at(phase) : clock / sample.seconds);
}

NotifyBits notifies_behind(const MotionDef& motion, const Playback& playback) {
  const BlendWeights weights = motion.space.weights_at(playback.cursor);
  NotifyBits bits = 0;
  for (Index notify = 0; notify < motion.notifies.size(); ++notify) {
    if (const float phase = cue_in_step(motion, weights, notify).phase; phase >= 0 && phase < playback.phase)
      bits |= NotifyBits{1} << notify;
  }
  return bits;
}

Travel advance(const AnimationDef& animation, Playback& playback, float seconds, NotifyBits& spent,
               AnimationListener* listener) {
  if (playback.motion == no_index || playback.has_ended(animation.motions[playback.motion])) return {};
  const MotionDef& motion = animation.motions[playback.motion];
  const BlendWeights weights = motion.space.weights_at(playback.cursor);
  const auto stretches = static_cast<float>(motion.stretches);
  float left = seconds * playback.rate;
  Travel travel = run_own_clocks(animation, playback, weights, left, listener);

  // Rounding must not leave a clip a hair short of an end that it should reach in this step.
  constexpr float hair = 1e-5F;
  for (auto stretch = std::min(static_cast<Index>(playback.phase * stretches), motion.stretches - 1);
       left > 0; stretch = (stretch + 1) % motion.stretches) {
    const float cycle = stretch_seconds(motion, weights, stretch, playback.cursor) * stretches;
    if (cycle == infinity) break;
    const float from = playback.phase;
    const float end = static_cast<float>(stretch + 1) / stretches;
    const float needed = (end - from) * cycle;
    playback.phase = needed <= left + hair ? end : from + left / cycle;
    left -= needed;

    Travel part;
    for (const auto& [index, weight] : weights) {
      const SampleDef& sample = motion.samples[index];
      if (!sample.is_in_step() || animation.clips[sample.clip].travel.empty()) continue;
      const Travel own =
          animation.clips[sample.clip].travel_between(sample.share_at(from), sample.share_at(playback.phase));
      part = {part.offset + own.offset * weight, part.yaw + own.yaw * weight};
    }
    travel = travel.then(part);
    pass_cues(motion, playback, weights, spent, listener);
    if (playback.phase < 1) continue;
    if (motion.loops == 0) {
      if (listener != nullptr) listener->on_end(playback.motion);
      break;
    }
    playback.phase = 0;
    spent = 0;
  }
  return travel;
}

Coast coast_of(const MotionDef& motion, const Playback& playback, NotifyBits spent) {
  if (playback.has_ended(motion)) return {0, infinity};
  const BlendWeights weights = motion.space.weights_at(playback.cursor);
  const auto stretches = static_cast<float>(motion.stretches);
  const Index stretch = std::min(static_cast<Index>(playback.phase * stretches), motion.stretches - 1);
  Coast coast{playback.rate / (stretch_seconds(motion, weights, stretch, playback.cursor) * stretches),
              static_cast<float>(stretch + 1) / stretches};
  for (Index notify = 0; notify < motion.notifies.size(); ++notify) {
    if (const float phase = cue_in_step(motion, weights, notify).phase;
        phase >= 0 && ((spent >> notify) & 1U) == 0)
      coast.until = std::min(coast.until, phase);
  }
  return coast;
}

bool can_coast(const AnimationDef& animation, const MotionDef& motion) {
  return std::ranges::all_of(motion.samples, [&](const SampleDef& sample) {
    return animation.clips[sample.clip].travel.empty() &&
           (sample.is_in_step() || std::ranges::none_of(sample.cues, [](float cue) { return cue >= 0; }));
  });
}

float stride_scale(const MotionDef& motion, const BlendWeights& weights, Vec2 cursor) {
  /// Further than this, the legs look stiff or stretched.
  constexpr Vec2 limits{0.75F, 1.3F};
  if (motion.is_paced == 0 || motion.locks_feet == 0) return 1;
  Vec2 own{};
  for (const auto& [index, weight] : weights) own += motion.space.points[index] * weight;
  const float own_squared = glm::dot(own, own);
  // As in people, a change of speed is shared evenly between stride and pace.
  return own_squared > 0
             ? std::clamp(std::sqrt(std::sqrt(glm::dot(cursor, cursor) / own_squared)), limits.x, limits.y)
             : 1;
}

float cycle_seconds(const MotionDef& motion, Vec2 cursor) {
  const BlendWeights weights = motion.space.weights_at(cursor);
  float seconds = 0;
  for (Index stretch = 0; stretch < motion.stretches; ++stretch)
    seconds += stretch_seconds(motion, weights, stretch, cursor);
  return seconds < infinity ? seconds : motion.samples[weights.begin()->point].seconds;
}

}  // namespace skulk
