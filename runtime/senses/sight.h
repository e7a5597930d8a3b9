#pragma once

#include "runtime/world/turn.h"

namespace skulk {

/// Whether neither a solid, a shut door nor an obstacle lies between two points.
bool is_clear(const Stage& stage, const State& state, Vec3 from, Vec3 to);

/// How far a line gets, as a share of its length.
float clear_share(const Stage& stage, const State& state, Vec3 from, Vec3 to);

/// From 0 in the dark to 1: the daylight, and each lit lamp that shines on the point.
float light_at(const Stage& stage, const State& state, Vec3 point);

/// The lamps' part of that alone.
float lamplight_at(const Stage& stage, const State& state, Vec3 point);

/// Where a line first enters a shut door or an obstacle that is there, as a share of its length.
std::optional<float> meets_barrier(const PropDef& barrier, const PropState& now, Vec3 from, Vec3 to);

/// How far to its side a point lies, in degrees.
float angle_off(const Body& body, Vec3 point);

/// Awareness a second that one agent's eyes gain of another. Zero if it does not see it.
float sight_gain(const Turn& turn, const SenseDef& sense, Index other);

/// The sense phase, at the agent's turn: awareness, memory, the choice of a target, and things amiss.
void watch(const Turn& turn, const SenseDef& sense);

/// Makes it fully aware of another, and of where that is.
void reveal(const Turn& turn, const SenseDef& sense, Index other);

/// The move phase: what others will be able to tell of the agent.
void show_itself(const Turn& turn, const Body& body);

}  // namespace skulk
