#pragma once

#include "core/assets/animation_types.h"
#include "editors/qt/animation/animation_canvas.h"
#include "editors/qt/common/shell.h"

namespace skulk {

/// The playhead, and below it a clip's notifies, markers and windows; a blend's notifies; or a transition.
class Timeline final : public AnimationCanvas {
 public:
  Timeline(AnimationSession& session, Shell& shell);

  /// The shown clip, if it is what the lanes hold. Otherwise Handle::none.
  [[nodiscard]] Handle clip() const;
  /// In the clip's own seconds, on a whole frame.
  [[nodiscard]] float playhead() const;
  /// Adds a notify, marker or window at the playhead.
  void add_moment(const MomentType& type);
  /// Where the timeline draws an element of the clip.
  [[nodiscard]] QRectF box_of(Handle moment) const;

 protected:
  Drag begin_drag(QPointF point) override;
  [[nodiscard]] Qt::CursorShape cursor_at(QPointF point) const override;
  void paintEvent(QPaintEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  /// The length in the clip's own seconds, whatever its playback rate.
  [[nodiscard]] float length() const;
  [[nodiscard]] double x_of(float time) const;
  [[nodiscard]] float time_at(double x) const;
  [[nodiscard]] Handle moment_at(QPointF point) const;
  [[nodiscard]] Drag drag_moment(Handle moment, QPointF point);
  void scrub(float time);
  void paint_ruler(QPainter& painter) const;
  void paint_clip(QPainter& painter) const;
  void paint_blend(QPainter& painter) const;
  void paint_transition(QPainter& painter) const;
  void paint_lap(QPainter& painter, const Lap& lap) const;

  Shell& shell_;
};

}  // namespace skulk
