#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/model/base/overlay.h"
#include "editors/model/scene/level_scene.h"

namespace skulk {

/// One frame of the animation editor's preview.
struct PreviewScene {
  Camera camera;
  Overlay overlay;
  LevelScene::Shape floor;
  std::vector<Vec3> joints;  ///< The first character's joint positions, for picking.
};

PreviewScene preview_scene(const AnimationSession& session);

/// The bone that is drawn nearest to a pixel, or no_joint.
Joint joint_at(const AnimationSession& session, Vec2 pixel);

}  // namespace skulk
