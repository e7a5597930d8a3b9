#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/model/tools/gizmo.h"

namespace skulk {

/// The selected clip source, if it has loaded.
const Character::Source* selected_source(const AnimationSession& session);

/// The gizmo for the selected socket, or for the chosen joint's rest pose. `joints` are in the preview's
/// space.
std::optional<Gizmo> preview_gizmo(const AnimationSession& session, const Camera& camera,
                                   std::span<const Mat4> joints);

/// Drags a part of that gizmo, as one undo step.
std::unique_ptr<Drag> drag_preview_gizmo(AnimationSession& session, const Gizmo& gizmo, Gizmo::Part part,
                                         const Pointer& start);

}  // namespace skulk
