#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/level/spatial_index.h"

namespace skulk {

// Doors, lights, loot and the other objects that have a state.

/// How near an object must be for the player to be offered it.
inline constexpr float use_reach = 1.5F;

/// Whether a hand gets to a place, from feet that stand here. It minds no walls.
inline bool is_within_reach(Vec3 feet, Vec3 place) {
  return ground_distance(feet, place) <= use_reach && place.y - feet.y >= -1 && place.y - feet.y <= 2.6F;
}

std::vector<PropState> initial_props(const Definitions& definitions);

/// Does nothing to a locked one. `doer` is an agent, or no_index.
void set_prop(const LoadedLevel& loaded_level, State& state, Index prop, bool on, Index doer);

/// Applies its effect to the user, and with `switches` changes its state.
void use_prop(const LoadedLevel& loaded_level, State& state, Index prop, Index user, bool switches);

void push_door_open(const LoadedLevel& loaded_level, State& state, Index door, Index walker);

/// Shuts the doors that walkers have pushed open, once they are clear.
void swing_doors_back(const LoadedLevel& loaded_level, State& state, const SpatialIndex& spatial_index);

/// Tells an agent who has seen it that a prop is not as it should be, unless another has been told.
void tell_of_thing_amiss(const LoadedLevel& loaded_level, State& state, Index prop, Index agent);

/// Whether using it can do anything now.
bool is_usable(const Definitions& definitions, const State& state, Index prop);

/// The prop with a prompt that an agent could use from where it stands, or no_index.
Index prompted_prop(const LoadedLevel& loaded_level, const State& state, Index agent);

/// Where one who comes from a place stands to use it.
Vec3 approach_to(const Definitions& definitions, const State& state, Index prop, Vec3 from);

}  // namespace skulk
