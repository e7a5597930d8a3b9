#pragma once

#include "editors/compiler/models/character.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

/// Picks the idle, walk, run, strafe and turn clips by their names, marks their feet, and builds a blend of
/// them, with a chart for turning, crouching and jumping where there are clips for those. It is one undo
/// step. Returns what it has done, in a sentence.
Result<std::string> set_up_locomotion(Workbench& bench, const Character& character);

/// A clip that an archetype's brain, row or routes name, and that an animation lacks.
struct MissingClip {
  std::string id;
  std::set<std::string> notifies;  ///< Those that a PlayClip waits for.
  std::string guess;               ///< The animation's likeliest clip for it. May be empty.
};
std::vector<MissingClip> missing_clips(Workbench& bench, Handle animation, Handle archetype);

/// Adds the missing clip as a copy of another, with its notifies half way through.
void insert_missing_clip(Transaction& edit, const Character& character, const MissingClip& missing,
                         std::string_view like);

}  // namespace skulk
