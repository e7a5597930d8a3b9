#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/base/math.h"

// The ways between parts of a navmesh that are not walked.
namespace skulk {

/// A kind of ground: zero for plain ground, and then the project's area types in order.
using AreaIndex = std::uint8_t;

/// How far a drawn link's end may lie from the navmesh, horizontally and vertically, in metres.
inline constexpr float link_reach = 1;
inline constexpr float max_link_width = 50;

enum class LinkKind : std::uint8_t {
  drawn,  ///< By a designer, or in a navmesh file.
  drop,
  jump,  ///< Between ends that are within a step of the same height.
  jump_up,
  lift,
};
/// By LinkKind. A generated link plays the clip that has its kind's name.
inline constexpr std::array<std::string_view, 5> link_kind_names{"link", "drop", "jump", "jump_up", "lift"};

/// The course of the feet on a generated link: a level run at the higher end, and a parabola under gravity.
struct LinkArc {
  float run = 0;   ///< Metres between the higher end and its ledge.
  float rise = 0;  ///< Metres from the higher end up to the top of the parabola.
  SKULK_FIELDS(run, rise)
  bool operator==(const LinkArc&) const = default;

  [[nodiscard]] float seconds(Vec3 from, Vec3 to) const;
  /// `share` is of that time, from 0 to 1.
  [[nodiscard]] Vec3 at(Vec3 from, Vec3 to, float share) const;
};

/// What a jump asks of a body, or the most that a body can do. In metres.
struct Leap {
  float distance = 0;  ///< Of the gap, from ledge to ledge.
  float height = 0;    ///< From the start up to the highest thing that is cleared or landed on.
  SKULK_FIELDS(distance, height)
  bool operator==(const Leap&) const = default;

  [[nodiscard]] bool is_within(Leap most) const { return distance <= most.distance && height <= most.height; }
};

/// An off-mesh connection, such as a jump or a ladder.
struct NavLink {
  Vec3 from{};
  Vec3 to{};
  AreaIndex area = 0;
  std::uint8_t two_way = 0;
  LinkKind kind = LinkKind::drawn;
  float width = 0;  ///< Of a drawn link, which can be crossed anywhere along it.
  Vec2 trim{};      ///< Metres of that width, at its first and last lane, that have no ground or no room.
  LinkArc arc;      ///< Of a generated link, as `leap` is.
  Leap leap;
  SKULK_FIELDS(from, to, area, two_way, kind, width, trim, arc, leap)
  bool operator==(const NavLink&) const = default;
};

/// Metres between the parallel lanes on which agents cross a ledge or a wide link.
inline float lane_spacing(float agent_radius) {
  return std::max(1.0F, 2 * agent_radius + 0.2F);
}

/// The level unit vector across a link that leads along `way`. Zero if that is straight up or down.
inline Vec3 across_link(Vec3 way) {
  const float length = glm::length(on_ground(way));
  return length < 0.01F ? Vec3(0) : Vec3(-way.z, 0, way.x) / length;
}

/// A mover's platform that meets the navmesh at both ends of its path.
struct NavLift {
  std::string mover;
  std::array<Vec3, 2> stops{};                ///< The middle of the platform's top, at each end.
  Vec2 axis{1, 0};                            ///< The unit vector along the platform's first side.
  Vec2 half_size{};                           ///< Along that side, and across it.
  std::array<std::vector<Vec3>, 2> landings;  ///< For each stop, where agents step on from the navmesh.
  SKULK_FIELDS(mover, stops, axis, half_size, landings)

  /// From the platform's own axes to the world's.
  [[nodiscard]] Vec3 offset_of(Vec2 local) const {
    return {axis.x * local.x - axis.y * local.y, 0, axis.y * local.x + axis.x * local.y};
  }
  [[nodiscard]] Vec2 local_of(Vec3 offset) const {
    return {axis.x * offset.x + axis.y * offset.z, axis.x * offset.z - axis.y * offset.x};
  }
};

}  // namespace skulk
