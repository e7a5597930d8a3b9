#include "editors/qt/level/count_slider.h"

#include <QKeyEvent>

#include "core/assets/level_types.h"

namespace skulk {

namespace {

/// 1, 2, … 10, 15, 20, … 100, 150, and so on.
std::vector<int> round_counts(int most) {
  std::vector<int> counts{1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (int scale = 1; counts.back() < most; scale *= 10) {
    for (const int digits : {10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90}) {
      if (counts.back() < most) counts.push_back(std::min(digits * scale, most));
    }
  }
  return counts;
}

}  // namespace

CountSlider::CountSlider(Workbench& bench, Handle wave)
    : QSlider(Qt::Horizontal),
      bench_(bench),
      wave_(wave),
      counts_(round_counts(static_cast<int>(wave_type.count.facts.max))),
      subscription_(bench.history.changed.subscribe(
          [this](const Changes& /*changes*/, ChangeCause /*cause*/) { follow(); })) {
  setRange(0, static_cast<int>(counts_.size()) - 1);
  setPageStep(4);
  setToolTip("How many. In Play they come and go at once.");
  follow();
  connect(this, &QSlider::valueChanged, this, [this] { slide(); });
  connect(this, &QSlider::sliderReleased, this, [this] {
    if (!std::exchange(is_cancelled_, false) && bench_.history.previewing()) bench_.history.commit_preview();
    follow();
  });
}

void CountSlider::follow() {
  const Element* wave = bench_.project.elements().find(wave_);
  if (wave == nullptr || isSliderDown()) return;
  const QSignalBlocker quiet(this);
  setValue(static_cast<int>(std::ranges::lower_bound(counts_, (*wave)[wave_type.count]) - counts_.begin()));
}

void CountSlider::slide() {
  if (is_cancelled_) return;
  const auto set = [this, count = counts_[static_cast<std::size_t>(value())]](Transaction& edit) {
    edit.set(wave_, wave_type.count, count);
  };
  isSliderDown() ? bench_.history.preview("Set count", set) : bench_.history.apply("Set count", set);
}

bool CountSlider::event(QEvent* event) {
  const bool is_key = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
  if (!is_key || !isSliderDown() || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
    return QSlider::event(event);
  is_cancelled_ = true;
  bench_.history.cancel_preview();
  event->accept();
  return true;
}

// The wheel scrolls the list of waves.
void CountSlider::wheelEvent(QWheelEvent* event) {
  event->ignore();
}

}  // namespace skulk
