#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/schema/choices.h"

namespace skulk {

/// How a line runs from each of its points to the next.
enum class LineCourse : std::uint8_t {
  straight,
  draped,  ///< Follows the ground's surface.
  walked,  ///< By the navmesh's shortest path.
  jumped,
  spline,
};

/// What the tools and the compiler need to know about a type of level object, besides its properties. They
/// test these traits instead of specific types, so a new type needs no change to them.
struct ObjectTraits {
  /// The name of a mechanic's table in Definitions. Each object becomes a row, whose fields are filled by
  /// name: see table_compiler.h.
  std::string_view table;
  std::vector<SignalKind> signals;  ///< What it sends to wires by give_signal, the most usual first.
  /// The commands that it accepts from wires. The most usual comes first.
  std::vector<std::string_view> commands;
  std::string_view link_hint;  ///< Hint text for what its link arrow can be dragged to, such as "its light".
  float lift = 0;              ///< How many metres above the ground a new one is placed.
  bool floats = false;         ///< Dragging it keeps its height.
  bool is_round = false;       ///< It has no facing direction.
  bool shines = false;         ///< Its radius is a sphere in the air, not walkable ground.
  bool can_ride = false;  ///< If selected, it is attached to a newly created mover, as solids always are.
  bool is_baked = false;  ///< It affects the navmesh bake, as solids always do.
  bool holds_objects = false;
  bool has_timeline = false;

  // For objects made of points (LineType).
  LineCourse course = LineCourse::straight;
  bool is_path = false;  ///< Its points are numbered, and the drawing tool stays active after the first drag.
  bool stays_level = false;  ///< New points are placed at the first point's height, as a solid's always are.
};

}  // namespace skulk
