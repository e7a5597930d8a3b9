#pragma once

#include "editors/compiler/models/character.h"
#include "editors/model/workbench/workbench.h"

// Commands that set a clip's edits, and keep its notifies, markers and windows with their poses. Each is one
// undo step. A time is in the clip's own seconds, as its timeline shows them.
namespace skulk {

/// Cuts away what lies before or after a time.
void trim_clip(Workbench& bench, const Character& character, Handle clip, float time, bool keeps_the_start);
/// Makes two clips of it, and selects the second.
void split_clip(Workbench& bench, const Character& character, Handle clip, float time);
/// Adds a clip that holds one frame, and selects it.
void add_held_frame(Workbench& bench, const Character& character, Handle clip, float time);

// These add a changed copy of each clip, and select the copies.
void add_mirrored_clips(Workbench& bench, std::span<const Handle> clips);
void add_reversed_clips(Workbench& bench, const Character& character, std::span<const Handle> clips);

/// Makes each clip loop, and eases its end into its start.
void fix_loops(Workbench& bench, const Character& character, std::span<const Handle> clips);

/// Inserts a copy after a clip, which plays the same part of the same file. An id that is taken gets a
/// number.
Handle insert_clip_copy(Transaction& edit, Handle clip, const std::string& id);
/// Likewise, a copy that holds one frame.
Handle insert_held_frame(Transaction& edit, const Character& character, Handle clip, float time,
                         const std::string& id);
/// Zero for one that cannot be played.
float duration_of(const Character& character, Handle clip);

}  // namespace skulk
