#pragma once

#include "editors/workbench/tools/tool.h"

namespace skulk {

/// A dot on a selected object that edits one thing about it.
struct Grip {
  Overlay::Dot dot;
  std::string hint;
  std::function<std::unique_ptr<Drag>(const Pointer&)> press;
};

/// The grips that the selection's properties bring: a radius has one on its ring, a size one on each face,
/// and a list of points one wherever a point can be added.
std::vector<Grip> grips_of(LevelSession& level);

}  // namespace skulk
