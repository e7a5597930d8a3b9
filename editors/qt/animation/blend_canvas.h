#pragma once

#include "editors/model/base/rect.h"
#include "editors/qt/animation/animation_canvas.h"
#include "editors/qt/common/shell.h"

namespace skulk {

/// The shown blend's space: its clips, its triangles, and the cursor with each clip's weight there.
class BlendCanvas final : public AnimationCanvas {
 public:
  BlendCanvas(AnimationSession& session, Shell& shell);

  /// Handle::none unless a blend is shown.
  [[nodiscard]] Handle blend() const;
  [[nodiscard]] QPointF pixel_of(Vec2 place) const;

 protected:
  Drag begin_drag(QPointF point) override;
  void end_drag() override { update(); }
  [[nodiscard]] Qt::CursorShape cursor_at(QPointF point) const override;
  void paintEvent(QPaintEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  [[nodiscard]] bool is_flat() const;
  [[nodiscard]] QRectF field() const;
  /// The range that covers all the samples and the parameters' limits.
  [[nodiscard]] Rect extent() const;
  [[nodiscard]] Vec2 place_at(QPointF pixel, bool snaps) const;
  [[nodiscard]] Vec2 place_of(Handle sample) const;
  [[nodiscard]] Handle sample_at(QPointF pixel) const;
  void move_cursor(QPointF pixel);
  void paint_axes(QPainter& painter) const;
  void paint_space(QPainter& painter) const;

  Shell& shell_;
  Rect held_extent_;  ///< The extent, frozen for the length of a drag.
};

}  // namespace skulk
