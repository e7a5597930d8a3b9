#pragma once

#include <QElapsedTimer>
#include <QFrame>
#include <QSlider>
#include <QTimer>

#include "editors/qt/common/deferred.h"
#include "editors/qt/level/level_view.h"

namespace skulk {

/// The picture in picture that shows what a camera sees, with a scrubber for a rail. It hides itself while
/// there is no shot to preview.
class ShotMonitor final : public QFrame {
 public:
  ShotMonitor(QWidget& parent, LevelSession& level, const ViewOptions& options);

 private:
  void follow();
  void scrub_to(float share);
  void ride(bool on);
  /// Infinity unless a rail is shown.
  [[nodiscard]] float ride_seconds() const;

  LevelSession& level_;
  const ViewOptions& options_;
  LevelView* picture_ = nullptr;  ///< Made when first needed, since it holds a copy of the scene.
  QSlider* scrubber_ = new QSlider(Qt::Horizontal);
  QToolButton* ride_;
  QLabel* title_ = plain_label("", "dim");
  QLabel* time_ = plain_label("", "dim");
  QTimer ride_timer_;
  QElapsedTimer ride_clock_;
  Deferred follow_later_{[this] { follow(); }};
  Subscription subscription_;
};

}  // namespace skulk
