#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/model/tools/gizmo.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/level_view.h"

namespace skulk {

/// The lit view of an animation's character. A drag orbits, and a click chooses a joint. A gizmo places a
/// socket, or turns a rest pose.
class PreviewView final : public SceneView {
 public:
  PreviewView(AnimationSession& session, const ViewOptions& options);

  /// Where the gizmo was last drawn.
  [[nodiscard]] const std::optional<Gizmo>& gizmo() const { return gizmo_; }

  /// Gives the morph targets' weights in each frame that is drawn.
  Signal<std::span<const float>> drew_morphs;

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void redraw();
  [[nodiscard]] Pointer pointer_at(const QMouseEvent& event) const;

  AnimationSession& session_;
  const ViewOptions& options_;
  std::optional<LevelScene::Shape> floor_;
  std::optional<Gizmo> gizmo_;
  std::optional<Gizmo::Part> hot_;
  std::unique_ptr<Drag> drag_;
  QPointF cursor_;
  float dragged_pixels_ = 0;
  Deferred redraw_later_{[this] { redraw(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
