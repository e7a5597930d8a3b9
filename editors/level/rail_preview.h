#pragma once

#include <QElapsedTimer>
#include <QFrame>
#include <QSlider>

#include "editors/level/level_view.h"

namespace skulk {

/// The picture in picture that shows what a camera on the selected rail sees, with its scrubber. It hides
/// itself while no rail is selected.
class RailPreview final : public QFrame {
 public:
  RailPreview(QWidget& parent, LevelSession& level, const ViewOptions& options);

 private:
  void follow();
  void scrub_to(float share);
  void ride(bool on);
  [[nodiscard]] float ride_seconds() const;

  LevelSession& level_;
  const ViewOptions& options_;
  LevelView* picture_ = nullptr;  ///< Made when first needed, since it holds a copy of the scene.
  QSlider* scrubber_ = new QSlider(Qt::Horizontal);
  QToolButton* ride_;
  QLabel* time_ = plain_label("", "dim");
  QTimer ride_timer_;
  QElapsedTimer ride_clock_;
  Deferred follow_later_{[this] { follow(); }};
  Subscription subscription_;
};

}  // namespace skulk
