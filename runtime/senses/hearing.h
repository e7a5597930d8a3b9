#pragma once

#include "runtime/world/turn.h"

namespace skulk {

/// The sense phase: takes in the stimuli that arrive on this step, and then, at its turn, looks about.
void sense(const Turn& turn);

/// The move phase: a walker's noise, which grows with its speed and depends on its gait.
void make_footsteps(const Turn& turn, const Body& body);

/// Whether a name is this one, or starts with it and a dot.
bool is_kind_of(std::string_view name, std::string_view kind);

/// The latest stimulus of a kind that an agent remembers. Null if there is none.
const Heard* last_heard(const Definitions& definitions, const Perception& perception, std::string_view kind);

}  // namespace skulk
