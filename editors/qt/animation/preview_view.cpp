#include "editors/qt/animation/preview_view.h"

#include <QMouseEvent>

#include "editors/model/animation/preview_drags.h"
#include "editors/model/animation/preview_scene.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

PreviewView::PreviewView(AnimationSession& session, const ViewOptions& options)
    : session_(session), options_(options) {
  setObjectName("preview");
  setMinimumSize(160, 120);
  setContextMenuPolicy(Qt::PreventContextMenu);
  const auto later = [this] { redraw_later_.request(); };
  subscriptions_ = {session.changed.subscribe(later), session.moved.subscribe(later)};
}

void PreviewView::redraw() {
  if (!isVisible() || session_.bench.project.elements().find(session_.root) == nullptr) return;
  PreviewScene scene = preview_scene(session_);
  if (!session_.character().model) {
    const bool is_loading = session_.bench.models.loading();
    scene.overlay.labels.push_back({scene.camera.pivot, is_loading ? "clock" : "error",
                                    is_loading ? "Loading…" : "Its model cannot be shown; see Problems", "",
                                    is_loading ? colours::accent : colours::error, true});
  }
  set_quality(options_.quality);
  if (std::exchange(floor_, scene.floor) != scene.floor) set_shape(session_.root, &scene.floor);
  gizmo_ = scene.gizmo;
  if (gizmo_) gizmo_->draw(scene.overlay, hot_);
  if (drag_) drag_->draw(scene.overlay);
  drew_morphs(scene.morph_weights);
  show_frame(scene.camera, std::move(scene.overlay), cursor_);
}

Pointer PreviewView::pointer_at(const QMouseEvent& event) const {
  const Vec2 pixel = to_vec(event.position());
  return {pixel, (gizmo_ ? gizmo_->camera : session_.camera).ray(pixel),
          event.modifiers().testFlag(Qt::ShiftModifier), event.modifiers().testFlag(Qt::ControlModifier)};
}

void PreviewView::resizeEvent(QResizeEvent* event) {
  session_.camera.resize({width(), height()});
  redraw();
  SceneView::resizeEvent(event);
}

void PreviewView::showEvent(QShowEvent* event) {
  redraw_later_.request();
  SceneView::showEvent(event);
}

void PreviewView::mousePressEvent(QMouseEvent* event) {
  cursor_ = event->position();
  dragged_pixels_ = 0;
  // Another button cancels a drag.
  if (std::exchange(drag_, nullptr) || event->button() != Qt::LeftButton) return;
  hot_ = gizmo_ ? gizmo_->part_at(pointer_at(*event)) : std::nullopt;
  if (hot_) drag_ = drag_preview_gizmo(session_, *gizmo_, *hot_, pointer_at(*event));
}

void PreviewView::mouseMoveEvent(QMouseEvent* event) {
  const Vec2 movement = to_vec(event->position() - std::exchange(cursor_, event->position()));
  if (event->buttons() == Qt::NoButton) {
    const std::optional<Gizmo::Part> part = gizmo_ ? gizmo_->part_at(pointer_at(*event)) : std::nullopt;
    if (std::exchange(hot_, part) != part) redraw_later_.request();
    return;
  }
  dragged_pixels_ += glm::length(movement);
  if (drag_) {
    drag_->move(pointer_at(*event));
    return redraw_later_.request();
  }
  event->buttons().testFlag(Qt::MiddleButton) ? session_.camera.pan(movement)
                                              : session_.camera.orbit(movement);
  redraw_later_.request();
}

void PreviewView::mouseReleaseEvent(QMouseEvent* event) {
  if (const std::unique_ptr<Drag> drag = std::exchange(drag_, nullptr)) {
    drag->release(pointer_at(*event), dragged_pixels_ > 0);
    return redraw_later_.request();
  }
  if (event->button() != Qt::LeftButton || dragged_pixels_ > 3) return;
  if (!event->modifiers().testFlag(Qt::ShiftModifier)) session_.chosen_joints.clear();
  if (const Joint joint = joint_at(session_, to_vec(event->position())); joint != no_joint) {
    session_.chosen_joints.push_back(joint);
    session_.options.skeleton = true;
  }
  session_.changed();
}

void PreviewView::wheelEvent(QWheelEvent* event) {
  session_.camera.zoom(std::pow(0.88F, static_cast<float>(event->angleDelta().y()) / 120),
                       session_.camera.pivot);
  redraw_later_.request();
}

}  // namespace skulk
