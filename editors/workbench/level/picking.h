#pragma once

#include "editors/workbench/level/level_session.h"

namespace skulk {

/// Where the mouse is, and which modifiers are held.
struct Pointer {
  Vec2 pixel{};
  Ray ray;
  bool shift = false;
  bool control = false;
};

/// How near, in pixels, the pointer must come to a line or a dot.
inline constexpr float pick_reach = 9;

float pixels_to(const Camera& camera, Vec2 pixel, Vec3 point);
float pixels_to(const Camera& camera, Vec2 pixel, std::span<const Vec3> line);

/// The grid's step for this gesture, or zero. Ctrl reverses the setting.
float grid_step(const LevelSession& level, const Pointer& pointer);
float angle_step(const LevelSession& level, const Pointer& pointer);

/// The visible surface under the pointer.
std::optional<RayHit> surface_at(const LevelSession& level, const Ray& ray, const SolidFilter& accept = {});
/// Where something put down at the pointer would stand: on the surface there, at the foot of a wall, or else
/// at height zero. It snaps to the grid where that keeps it on the same floor.
std::optional<Vec3> ground_at(const LevelSession& level, const Pointer& pointer,
                              const SolidFilter& accept = {});
/// Whether a solid stands between the camera and a point.
bool is_hidden(const LevelSession& level, Vec3 point);

/// The point, object or solid under the pointer, in that order of preference. A tag leaves out other markup.
Handle pick(const LevelSession& level, const Pointer& pointer, std::string_view only_tag = {});
/// The objects that lie wholly inside a rectangle of pixels, and the points of those that lie partly inside.
std::vector<Handle> pick_within(const LevelSession& level, Vec2 corner, Vec2 opposite);

}  // namespace skulk
