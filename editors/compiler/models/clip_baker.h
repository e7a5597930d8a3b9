#pragma once

#include "core/assets/animation_types.h"
#include "core/import/retarget.h"
#include "runtime/data/animation/clip.h"

namespace skulk {

/// The limit on frames times joints, summed over an animation's clips. Each transform takes 40 bytes.
inline constexpr std::size_t max_baked_transforms = 10'000'000;

/// Samples whole poses at each of a take's keys, and between keys wherever linear interpolation would stray
/// from the curves. With a retargeter, the poses are for its target skeleton. Nothing if more than
/// `most_frames` are needed.
std::optional<ClipDef> bake_clip(const Take& take, const Skeleton& skeleton, const Retargeter* retargeter,
                                 std::size_t most_frames);

/// Removes the horizontal motion of `root` from the frames, and stores it in the clip if it is to move the
/// agent.
void extract_root_motion(ClipDef& clip, const PlacedSkeleton& character, Joint root, RootMotion kind);

}  // namespace skulk
