#pragma once

#include "editors/model/tools/gizmo.h"

namespace skulk {

/// Drags one part of the gizmo.
std::unique_ptr<Drag> drag_gizmo(LevelSession& level, const Gizmo& gizmo, Gizmo::Part part,
                                 const Pointer& start);

/// Slides the selection over surfaces, holding it by `anchor`. Its own solids do not count as surfaces.
/// Lights, and the points of rails and solids, keep their height instead.
std::unique_ptr<Drag> drag_over_surfaces(LevelSession& level, Vec3 anchor, const Pointer& start,
                                         EditDrag::Finish finish = {});

}  // namespace skulk
