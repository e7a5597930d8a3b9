#pragma once

#include <set>

#include "core/assets/timed_types.h"
#include "editors/model/level/level_session.h"

namespace skulk {

// The timelines of rails, movers, animated props and sequences.

/// The object with a timeline that the selection is, or is a part of. Otherwise Handle::none.
Handle timed_object(const LevelSession& level);
float seconds_of_object(const Project& project, Handle object);
/// The kinds of part that an object's timeline accepts.
std::vector<const TimedType*> timed_types_of(const Project& project, Handle object);
/// An object's keys, poses or commands, in file order.
std::vector<Handle> timed_parts_of(const Project& project, Handle object);
/// Inserts a key, pose or command in time order. A new pose starts as a copy of the one before it.
Handle add_timed_part(Transaction& edit, Handle object, const TimedType& type, float seconds);

/// How the playhead displaces what follows the selected mover or animated prop.
struct ScrubbedTrack {
  std::set<Handle> followers;
  Mat4 shift{1};
};
/// The result has no followers during Play, or if no track is selected.
ScrubbedTrack scrubbed_track(const LevelSession& level);

}  // namespace skulk
