#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <set>

#include "editors/model/play/game_pad.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/level_view.h"

namespace skulk {

/// Shows an open level. It steers the camera itself, and hands the left mouse button to the tools.
class Viewport final : public LevelView {
 public:
  Viewport(Shell& shell, OpenLevel& level, const ViewOptions& options);

  [[nodiscard]] std::string hint() const;

 protected:
  bool event(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;

 private:
  enum class Steering : std::uint8_t { none, fly, orbit, pan };

  [[nodiscard]] Pointer pointer_at(QPointF pixel, Qt::KeyboardModifiers modifiers) const;
  void redraw() override;
  [[nodiscard]] NavmeshLook navmesh_look() const;
  /// Passes an event to the game while the player has the viewport. True if the game took it.
  bool play_with(QEvent& event);
  /// In first person the pointer is hidden, and turns the camera.
  [[nodiscard]] bool captures_mouse() const;
  void look_with(const QMouseEvent& mouse);
  void fly();
  void stop_steering();
  void right_click();
  void drag_in(QDropEvent& event);

  Shell& shell_;
  ToolBox& tools_;
  PlayControl& play_;
  GamePad pad_{level_, play_};
  QPointF cursor_;
  bool was_in_game_ = false;                ///< In the last frame.
  std::pair<bool, std::string> last_hint_;  ///< With whether the mouse was over the viewport then.
  bool had_mouse_ = false;
  Steering steering_ = Steering::none;
  float steered_pixels_ = 0;
  float fly_speed_ = 1;  ///< A multiple of the default speed.
  std::set<int> held_keys_;
  QTimer fly_timer_;
  QElapsedTimer fly_clock_;
  bool is_pilot_stale_ = false;  ///< An edit may have moved the piloted camera.
  float piloted_playhead_ = 0;
  Subscription edit_subscription_;
  Subscription tool_subscription_;
  Subscription play_subscription_;
};

}  // namespace skulk
