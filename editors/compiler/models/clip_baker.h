#pragma once

#include "core/assets/animation_types.h"
#include "core/import/retarget.h"
#include "runtime/data/animation/clip.h"

namespace skulk {

/// Frames times joints, of all the clips of one animation. Each takes 40 bytes.
inline constexpr std::size_t max_baked_transforms = 10'000'000;

/// Whole poses at each of a take's keys, and between them wherever a straight line would stray from its
/// curves. With a retargeter, they are those of its second skeleton. Nothing if that needs more than
/// `most_frames`.
std::optional<ClipDef> bake_clip(const Take& take, const Skeleton& skeleton, const Retargeter* retargeter,
                                 std::size_t most_frames);

/// Takes the way that `root` goes over the ground out of the frames, and keeps it if it is to move the agent.
void extract_root_motion(ClipDef& clip, const PlacedSkeleton& character, Joint root, RootMotion kind);

}  // namespace skulk
