#include "editors/qt/level/shot_monitor.h"

#include "core/assets/level_types.h"
#include "editors/model/level/level_picture.h"
#include "editors/model/level/scene_terrain.h"
#include "editors/model/level/shot_preview.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

constexpr int scrubber_steps = 1000;

class ShotPicture final : public LevelView {
 public:
  using LevelView::LevelView;

 private:
  void redraw() override {
    const auto previewed = previewed_shot(level_);
    if (!previewed) return;
    const Camera camera = camera_for(previewed->shot, {width(), height()});
    Overlay overlay = clean_overlay(level_, camera);
    if (previewed->preview_player) draw_preview_player(overlay, level_, *previewed->preview_player);
    set_quality(options_.quality);
    show_frame(camera, std::move(overlay), {});
  }
};

}  // namespace

ShotMonitor::ShotMonitor(QWidget& parent, LevelSession& level, const ViewOptions& options)
    : QFrame(&parent),
      level_(level),
      options_(options),
      ride_(icon_button("play", "Ride the rail", [this] { ride(!ride_timer_.isActive()); })),
      subscription_(level.view_changed.subscribe([this] { follow_later_.request(); })) {
  setObjectName("shot-monitor");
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
  title_->setContentsMargins(6, 2, 6, 2);
  title_->setMaximumWidth(150);
  controls->addWidget(title_);
  controls->addWidget(ride_);
  controls->addWidget(scrubber_, 1);
  controls->addWidget(time_);
  controls->addStretch();
  auto* column = tight<QVBoxLayout>(this);
  column->setContentsMargins(2, 2, 2, 2);
  column->addLayout(controls);

  connect(scrubber_, &QSlider::actionTriggered, this, [this] {
    ride(false);
    scrub_to(static_cast<float>(scrubber_->sliderPosition()) / scrubber_steps);
  });
  ride_timer_.callOnTimeout([this] {
    scrub_to(
        glm::fract((level_.playhead + static_cast<float>(ride_clock_.restart()) / 1000) / ride_seconds()));
  });
  hide();
}

float ShotMonitor::ride_seconds() const {
  const Handle rail = level_.previews_zones ? Handle::none : level_.selected_object();
  return rail != Handle::none && level_.project.type_of(rail) == &rail_type
             ? level_.project[rail][rail_type.seconds]
             : infinity;
}

void ShotMonitor::scrub_to(float share) {
  if (ride_seconds() < infinity) level_.playhead = share * ride_seconds();
  level_.view_changed();
}

void ShotMonitor::ride(bool on) {
  on ? ride_timer_.start(16) : ride_timer_.stop();
  ride_clock_.start();
  ride_->setIcon(icon(on ? "pause" : "play"));
}

void ShotMonitor::follow() {
  const auto previewed = previewed_shot(level_);
  if (ride_timer_.isActive() && ride_seconds() == infinity) ride(false);
  if (!previewed) return hide();
  if (picture_ == nullptr) {
    picture_ = new ShotPicture(level_, options_);
    picture_->setObjectName("shot-picture");
    picture_->setFocusPolicy(Qt::NoFocus);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, picture_);
  }
  // It leaves most of a small viewport free.
  picture_->setFixedSize(QSize(16, 9) * std::clamp(parentWidget()->height() / 27, 14, 22));
  scrubber_->setValue(static_cast<int>(std::lround(level_.playhead / ride_seconds() * scrubber_steps)));
  time_->setText(qt(fmt::format("{:.1f} s", level_.playhead)));
  title_->setText(qt(previewed->title));
  for (QWidget* control : std::initializer_list<QWidget*>{ride_, scrubber_, time_})
    control->setVisible(ride_seconds() < infinity);
  show();
}

}  // namespace skulk
