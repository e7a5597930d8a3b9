#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/schema/choices.h"

namespace skulk {

/// How a line runs from each of its points to the next.
enum class LineCourse : std::uint8_t {
  straight,
  draped,  ///< Over the ground.
  walked,  ///< By the navmesh's shortest path.
  jumped,
  spline,
};

/// What the tools and the compiler need to know about a type of level object, besides its properties. They
/// ask these rather than name types, so a new type needs no change there.
struct ObjectTraits {
  /// The name of a mechanic's table in Definitions. Each object becomes a row, whose fields are filled by
  /// name: see table_compiler.h.
  std::string_view table;
  std::vector<SignalKind>
      signals;  ///< What wires can start from, the most usual first. Play sends them with give_signal.
  std::vector<std::string_view> commands;  ///< That wires can send it, likewise.
  std::string_view link_hint;              ///< What its arrow grip can be dragged to, as in "its light".
  float lift = 0;                          ///< How many metres above the ground a new one is placed.
  bool floats = false;                     ///< Dragging it keeps its height.
  bool is_round = false;                   ///< It faces no way.
  bool shines = false;                     ///< Its radius is a sphere in the air, not walkable ground.
  bool can_ride = false;  ///< A new mover takes it on if it is selected, as it does any solid.
  bool is_baked = false;  ///< It changes the navmesh, as any solid does.
  bool holds_objects = false;
  bool has_timeline = false;

  // Of a line.
  LineCourse course = LineCourse::straight;
  bool is_path = false;      ///< Its points are numbered, and drawing goes on after a first drag.
  bool stays_level = false;  ///< It is drawn at its first point's height, as any solid is.
};

}  // namespace skulk
