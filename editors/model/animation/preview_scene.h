#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/model/base/overlay.h"
#include "editors/model/scene/level_scene.h"
#include "editors/model/tools/gizmo.h"

namespace skulk {

/// One frame of the animation editor's preview.
struct PreviewScene {
  Camera camera;
  Overlay overlay;
  LevelScene::Shape floor;
  std::vector<Vec3> joints;  ///< The first character's joint positions, for picking.
  std::vector<float> morph_weights;
  std::optional<Gizmo> gizmo;  ///< On the selected socket, or on the joint whose rest pose is being turned.
};

/// A clean one has no skeleton, label or other aid.
PreviewScene preview_scene(const AnimationSession& session, bool is_clean = false);

/// The bone that is drawn nearest to a pixel, or no_joint.
Joint joint_at(const AnimationSession& session, Vec2 pixel);

}  // namespace skulk
