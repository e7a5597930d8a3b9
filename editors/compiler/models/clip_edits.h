#pragma once

#include "core/import/retarget.h"
#include "runtime/data/animation/clip.h"

// Changes to a baked clip, which leave its file alone. Times are in seconds.
namespace skulk {

/// The part between two times, which are kept within the clip.
ClipDef trimmed(const ClipDef& clip, float start, float end);
void reverse_clip(ClipDef& clip);
/// Each joint takes the reflected movement of its twin on the other side, relative to the rest pose.
void mirror_clip(ClipDef& clip, const PlacedSkeleton& character);
/// Spreads the difference between the last pose and the first over the end of the clip.
void close_loop(ClipDef& clip, float seconds);
void hold_last_frame(ClipDef& clip, float seconds);

}  // namespace skulk
