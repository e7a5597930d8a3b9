#pragma once

#include <array>

#include "runtime/data/base/ref.h"
#include "runtime/data/definitions/nav_rules.h"

// The plain state of an agent's movement.
namespace skulk {

/// Lower goes first.
using Rank = std::uint64_t;
inline constexpr Rank no_rank = ~Rank{0};

/// What a body shows to those around it, so that they can settle who goes first.
struct AvoidanceState {
  Vec2 velocity{};
  Vec2 heading{};           ///< The way it wants to walk. Zero if it stands.
  Vec2 press{};             ///< The way in which it asks for room.
  Rank rank = no_rank;      ///< Its own, or that of whoever it is making room for.
  Index hops = 0;           ///< How many lie between it and that one.
  Step file_since = never;  ///< When the first of those who go its way was held up.
  Step held_since = never;
  Step last_held = 0;
  Step last_flow = 0;       ///< When anybody in its queue last got on.
  Vec3 goal{infinity};      ///< Of the walk that it has finished.
  Step squeezes_until = 0;  ///< Past those who come the other way, in a jam that nothing else has undone.
  SKULK_FIELDS(velocity, heading, press, rank, hops, file_since, held_since, last_held, last_flow, goal,
               squeezes_until)
};

enum class Stance : std::uint8_t {
  on_navmesh,
  // Of a swept body.
  standing,
  borne,  ///< By a platform or a shadow.
  airborne,
};

struct Body {
  Vec3 position{};
  float yaw = 0;
  float speed = 0;        ///< Along its yaw, in m/s.
  PolyRef polygon = 0;    ///< Zero if it stands off the navmesh.
  Index link = no_index;  ///< The one that it is crossing. A crossing is always finished.
  float crossed = 0;      ///< The share of that link that lies behind it.
  std::uint8_t is_crouched = 0;
  Stance stance = Stance::on_navmesh;
  AvoidanceState avoidance_state;
  SKULK_FIELDS(position, yaw, speed, polygon, link, crossed, is_crouched, stance, avoidance_state)
  SKULK_FORMERLY({"avoidance_state", "jostle"})

  /// Whether it has no floor under its feet: it jumps, climbs, rides or is carried.
  [[nodiscard]] bool is_aloft() const {
    return link != no_index || (stance == Stance::on_navmesh ? polygon == 0 : stance != Stance::standing);
  }
};

/// One step's turn, at a rate in °/s.
inline float turned_towards(float yaw, float wanted, float rate) {
  return wrap_degrees(yaw +
                      std::clamp(wrap_degrees(wanted - yaw), -rate * step_seconds, rate * step_seconds));
}

enum class OrderKind : std::uint8_t {
  stand,
  walk,
  walk_through,
  face,
  seek,   ///< Keeps after the goal, facing it and apart from its own kind.
  cross,  ///< Takes the link that starts nearest to the goal.
};

/// What a walk does if no path leads to its goal.
enum class Shortfall : std::uint8_t {
  fails,
  gets_near,    ///< It goes as near as it can.
  reaches_out,  ///< Likewise, if it can reach the goal by hand from there.
};

/// What a node wants the body to do.
struct Order {
  OrderKind kind = OrderKind::stand;
  Vec3 goal{};
  float within = 0;  ///< Metres short of the goal that count as there.
  float yaw = 0;
  float rate = 0;              ///< m/s when walking, °/s when facing.
  OptionalRef<ZoneRule> zone;  ///< One that the walk must not leave.
  Shortfall shortfall = Shortfall::fails;
  SKULK_FIELDS(kind, goal, within, yaw, rate, zone, shortfall)
  SKULK_FORMERLY({"shortfall", "settles_for_less"})

  [[nodiscard]] bool walks() const {
    return kind == OrderKind::walk || kind == OrderKind::walk_through || kind == OrderKind::seek;
  }
};

enum class Outcome : std::uint8_t { under_way, arrived, failed, replaced };

/// The first polygons of a path. A longer one is planned again when these run low.
struct Corridor {
  PolyRef start = 0;                     ///< Zero until it is planned.
  std::array<std::uint8_t, 46> exits{};  ///< Which of each polygon's portals leads to the next.
  std::uint8_t count = 0;
  std::uint8_t is_whole = 0;  ///< It leads all the way to the goal, or to the link.
  Vec3 end{};
  Index link = no_index;
  Vec2 corner{infinity};    ///< The next on the shortest line through it, once that is known.
  float beyond = infinity;  ///< Metres from there to the end, once that is near.
  SKULK_FIELDS(start, exits, count, is_whole, end, link, corner, beyond)

  [[nodiscard]] bool is_planned() const { return start != 0; }
};

/// The owner of a walk that a sequence has ordered.
inline constexpr Index sequence_owner = no_index - 2;

struct Locomotion {
  Order order;
  OptionalRef<row::Owner> owner;  ///< The node that gave the order. Only its halt takes the order back.
  Outcome outcome = Outcome::under_way;
  std::uint8_t is_partial = 0;  ///< Its latest path ends short of its goal.
  /// An obstacle is in its way. It then shares no flood, and a corridor that is not whole ends at the next
  /// bend.
  std::uint8_t is_detouring = 0;
  Corridor corridor;
  Step wants_path_since = never;
  /// What others add to its heading, as it last looked: a seeker's push from its own kind, or a walker's way
  /// round those ahead.
  Vec2 swerve{};

  // How it stood when it was last seen to get anywhere.
  Vec3 progress_position{};
  float progress_yaw = 0;
  Step progress_step = 0;

  Vec3 spot{infinity};  ///< Where it stands when nobody needs it to make room.
  OptionalRef<row::Part>
      facing_owner;  ///< The node that keeps it turned to `facing`, whichever way it moves.
  Vec3 facing{};
  OptionalRef<row::Part> user;  ///< The node by which it uses an object. It is then neither pushed nor
                                ///< steered by the player.
  /// Movement that was too small to change its position, which far from the origin has steps of millimetres.
  Vec2 remainder{};
  SKULK_FIELDS(order, owner, outcome, is_partial, is_detouring, corridor, wants_path_since, swerve,
               progress_position, progress_yaw, progress_step, spot, facing_owner, facing, user, remainder)

  [[nodiscard]] bool is_walking() const { return order.walks() && outcome == Outcome::under_way; }
  /// Until it arrives, neither its brain nor the player's keys have a say.
  [[nodiscard]] bool is_directed() const { return owner == sequence_owner && is_walking(); }
};

}  // namespace skulk
