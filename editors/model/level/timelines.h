#pragma once

#include <set>

#include "core/assets/timed_types.h"
#include "editors/model/level/level_session.h"

namespace skulk {

// Rails, movers, animated props and sequences, as things that take time.

/// The one that the selection is, or is a part of. Otherwise Handle::none.
Handle timed_object(const LevelSession& level);
float seconds_of_object(const Project& project, Handle object);
/// The kinds of part that its timeline takes.
std::vector<const TimedType*> timed_types_of(const Project& project, Handle object);
/// Its keys, poses or commands, in file order.
std::vector<Handle> timed_parts_of(const Project& project, Handle object);
/// Puts it among the others by its time. A pose starts as the one before it.
Handle add_timed_part(Transaction& edit, Handle object, const TimedType& type, float seconds);

/// How the playhead displaces what follows the selected mover or animated prop.
struct ScrubbedTrack {
  std::set<Handle> followers;
  Mat4 shift{1};
};
/// Without followers in Play, or if no track is selected.
ScrubbedTrack scrubbed_track(const LevelSession& level);

}  // namespace skulk
