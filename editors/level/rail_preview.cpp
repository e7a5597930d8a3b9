#include "editors/level/rail_preview.h"

#include "core/assets/level_types.h"
#include "editors/common/qt_values.h"
#include "editors/common/theme.h"
#include "editors/workbench/level/markup.h"
#include "editors/workbench/level/rail_ride.h"

namespace skulk {

namespace {

constexpr int scrubber_steps = 1000;

class RailPicture final : public LevelView {
 public:
  using LevelView::LevelView;

 private:
  void redraw() override {
    const Handle rail = selected_rail(level_);
    if (rail == Handle::none) return;
    const Camera camera = camera_on_rail(level_, rail, level_.rail_share, {width(), height()});
    Overlay overlay{.has_compass = false};
    draw_inhabitants(overlay, level_, camera);
    set_quality(options_.quality);
    show_frame(camera, std::move(overlay), {});
  }
};

}  // namespace

RailPreview::RailPreview(QWidget& parent, LevelSession& level, const ViewOptions& options)
    : QFrame(&parent),
      level_(level),
      options_(options),
      ride_(icon_button("play", "Ride the rail", [this] { ride(!ride_timer_.isActive()); })),
      subscription_(level.view_changed.subscribe([this] { follow_later_.request(); })) {
  setObjectName("rail-preview");
  setAttribute(Qt::WA_NoMousePropagation);
  setCursor(Qt::ArrowCursor);
  ride_->setObjectName("ride");
  scrubber_->setObjectName("scrubber");
  scrubber_->setRange(0, scrubber_steps);
  scrubber_->setPageStep(scrubber_steps / 10);
  scrubber_->setFocusPolicy(Qt::NoFocus);
  time_->setFixedWidth(48);
  time_->setAlignment(Qt::AlignCenter);

  auto* controls = new QHBoxLayout;
  controls->addWidget(ride_);
  controls->addWidget(scrubber_, 1);
  controls->addWidget(time_);
  auto* column = tight<QVBoxLayout>(this);
  column->setContentsMargins(2, 2, 2, 2);
  column->addLayout(controls);

  connect(scrubber_, &QSlider::actionTriggered, this, [this] {
    ride(false);
    scrub_to(static_cast<float>(scrubber_->sliderPosition()) / scrubber_steps);
  });
  ride_timer_.callOnTimeout([this] {
    scrub_to(
        glm::fract(level_.rail_share + static_cast<float>(ride_clock_.restart()) / 1000 / ride_seconds()));
  });
  hide();
}

float RailPreview::ride_seconds() const {
  const Handle rail = selected_rail(level_);
  return rail == Handle::none ? infinity : level_.project[rail][rail_type.seconds];
}

void RailPreview::scrub_to(float share) {
  level_.rail_share = share;
  level_.view_changed();
}

void RailPreview::ride(bool on) {
  on ? ride_timer_.start(16) : ride_timer_.stop();
  ride_clock_.start();
  ride_->setIcon(icon(on ? "pause" : "play"));
}

void RailPreview::follow() {
  if (selected_rail(level_) == Handle::none) {
    if (ride_timer_.isActive()) ride(false);
    hide();
    return;
  }
  if (picture_ == nullptr) {
    picture_ = new RailPicture(level_, options_);
    picture_->setObjectName("rail-picture");
    picture_->setFixedSize(304, 171);
    picture_->setFocusPolicy(Qt::NoFocus);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, picture_);
  }
  scrubber_->setValue(static_cast<int>(std::lround(level_.rail_share * scrubber_steps)));
  time_->setText(qt(fmt::format("{:.1f} s", level_.rail_share * ride_seconds())));
  show();
}

}  // namespace skulk
