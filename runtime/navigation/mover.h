#pragma once

#include <array>

#include "runtime/navigation/nav_mesh.h"

// The plain state of an agent's movement.
namespace skulk {

struct Body {
  Vec3 position{};
  float yaw = 0;
  float speed = 0;        ///< Along its yaw, in m/s.
  PolyRef polygon = 0;    ///< Zero if it stands off the navmesh.
  Index link = no_index;  ///< The one that it is crossing. A crossing is always finished.
  float crossed = 0;      ///< The share of that link that lies behind it.
  SKULK_FIELDS(position, yaw, speed, polygon, link, crossed)
};

enum class OrderKind : std::uint8_t { stand, walk, walk_through, face };

/// What a node wants the body to do.
struct Order {
  OrderKind kind = OrderKind::stand;
  Vec3 goal{};
  float within = 0;  ///< Metres short of the goal that count as there.
  float yaw = 0;
  float rate = 0;         ///< m/s when walking, °/s when facing.
  Index zone = no_index;  ///< One that the walk must not leave.
  SKULK_FIELDS(kind, goal, within, yaw, rate, zone)

  [[nodiscard]] bool walks() const { return kind == OrderKind::walk || kind == OrderKind::walk_through; }
};

enum class Outcome : std::uint8_t { under_way, arrived, failed, replaced };

/// The first polygons of a path. A longer one is planned again when these run low.
struct Corridor {
  std::array<PolyRef, 32> polygons{};
  Index count = 0;  ///< Zero until it is planned.
  Vec3 end{};
  std::uint8_t is_whole = 0;  ///< It leads all the way to the goal, or to the link.
  Index link = no_index;
  SKULK_FIELDS(polygons, count, end, is_whole, link)
};

struct Mover {
  Order order;
  Index owner = no_index;  ///< The node that gave the order. Only its halt takes the order back.
  Outcome outcome = Outcome::under_way;
  Corridor corridor;
  Body last_progress;  ///< How it stood when it was last seen to get anywhere.
  Step last_progress_step = 0;
  SKULK_FIELDS(order, owner, outcome, corridor, last_progress, last_progress_step)
};

}  // namespace skulk
