#pragma once

#include "core/assets/timed_types.h"
#include "editors/qt/common/drag_canvas.h"

namespace skulk {

/// The ruler, and a lane for each key, pose or command of the selected object. Dragging a part moves it,
/// dragging its end stretches it, and dragging anywhere else scrubs.
class ScheduleCanvas final : public DragCanvas {
 public:
  ScheduleCanvas(Workbench& bench, std::function<void(float seconds)> scrub);

  /// Shows an object's timeline, or refreshes it after a change.
  void show_object(Handle object);
  [[nodiscard]] QPoint pixel_of(float seconds, std::optional<std::size_t> lane) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  Drag begin_drag(QPointF point) override;
  [[nodiscard]] Qt::CursorShape cursor_at(QPointF point) const override;

 private:
  struct Lane {
    Handle part = Handle::none;
    const TimedType* type = nullptr;
    float at = 0;
    float length = 0;
    QString caption;
  };
  struct Hold {
    const Lane* lane = nullptr;
    bool is_end = false;
  };

  [[nodiscard]] double x_of(float seconds) const;
  [[nodiscard]] float seconds_at(double x, Qt::KeyboardModifiers modifiers) const;
  [[nodiscard]] Hold hold_at(QPointF point) const;
  void paint_ruler(QPainter& painter) const;
  void paint_lane(QPainter& painter, std::size_t index) const;

  std::function<void(float)> scrub_;
  std::vector<Lane> lanes_;
  float end_ = 0;
  float span_ = 1;  ///< The seconds that its width shows.
};

}  // namespace skulk
