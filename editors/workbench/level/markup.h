#pragma once

#include "editors/workbench/level/figures.h"

namespace skulk {

// How a level's objects look in the viewport. It follows from their declarations: a position has a label, a
// radius a ring, a list of points a line, and a reference an arrow.

std::optional<Vec3> label_position(const LevelSession& level, const Figures& figures, Handle object);
/// The lines on the ground by which an object is drawn and picked.
std::vector<std::vector<Vec3>> outlines_of(const LevelSession& level, Handle object);

void draw_legs(Overlay& overlay, std::span<const Leg> legs, Colour colour, bool selected);
/// Draws every object that is not solid, and the outlines of the selected solids.
void draw_level(Overlay& overlay, const LevelSession& level);

}  // namespace skulk
