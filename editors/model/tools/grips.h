#pragma once

#include "editors/model/tools/tool.h"

namespace skulk {

/// A handle on a selected object that edits one of its properties.
struct Grip {
  Overlay::Dot dot;
  std::string hint;
  std::function<std::unique_ptr<Drag>(const Pointer&)> press;
  std::optional<Vec3> stem;  ///< If set, a line is drawn from here to the grip.
};

/// The grips that the selection's properties bring: a radius has one on its ring, a size one on each face, a
/// height one on top, a reference one to drag to its target, and a list of points one wherever a point can be
/// added.
std::vector<Grip> grips_of(LevelSession& level);

/// A grip that slides along `line`. `update` gets the distance dragged, snapped to whole grid steps.
Grip sliding_grip(LevelSession& level, Ray line, Colour colour, std::string hint,
                  std::function<std::string(Transaction&, float distance)> update);
/// A sliding grip that adds the distance, times `factor`, to a number.
template <PropertyKind Kind>
Grip length_grip(LevelSession& level, Handle element, const Property<float, Kind>& length, Ray line,
                 Colour colour, float factor = 1) {
  return sliding_grip(
      level, line, colour, fmt::format("Drag to change the {}.", lower_case(length.label())),
      [element, &length, factor, was = level.project[element][length]](Transaction& edit, float distance) {
        const auto metres = static_cast<float>(
            std::clamp<double>(was + distance * factor, length.facts.min, length.facts.max));
        edit.set(element, length, metres);
        return format_number(metres) + " m";
      });
}

}  // namespace skulk
