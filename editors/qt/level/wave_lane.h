#pragma once

#include <QWidget>

#include "editors/model/scene/wave_schedule.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

/// A spawner's waves, laid out for drawing.
struct WaveTimeline {
  std::vector<ScheduledWave> waves;
  float seconds = 10;  ///< The time that the lanes span.
};

/// One wave on the timeline, with a tick for each agent. Dragging it sets its delay, and dragging its end
/// sets its interval. Without a wave, it is the ruler.
class WaveLane final : public QWidget {
 public:
  WaveLane(Workbench& bench, const WaveTimeline& timeline, std::optional<std::size_t> index);

  [[nodiscard]] double x_of(float seconds) const;
  /// Where the handle that spreads the wave lies.
  [[nodiscard]] double end_handle_x() const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  enum class Hold : std::uint8_t { none, start, end };

  [[nodiscard]] Hold hold_at(double x) const;
  void paint_ruler(QPainter& painter) const;
  void paint_wave(QPainter& painter, const ScheduledWave& wave) const;

  Workbench& bench_;
  const WaveTimeline& timeline_;
  std::optional<std::size_t> index_;
  Hold held_ = Hold::none;
  ScheduledWave before_;
  double pressed_x_ = 0;
};

}  // namespace skulk
