#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/level_view.h"

namespace skulk {

/// The lit view of an animation's character. A drag orbits, and a click chooses a joint.
class PreviewView final : public SceneView {
 public:
  PreviewView(AnimationSession& session, const ViewOptions& options);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void redraw();

  AnimationSession& session_;
  const ViewOptions& options_;
  std::optional<LevelScene::Shape> floor_;
  QPointF cursor_;
  float dragged_pixels_ = 0;
  Deferred redraw_later_{[this] { redraw(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
