#include "editors/qt/level/wave_lane.h"

#include <QMouseEvent>
#include <QPainter>

#include "core/assets/level_types.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

constexpr double lane_margin = 14;
constexpr double head_reach = 9;

}  // namespace

WaveLane::WaveLane(Workbench& bench, const WaveTimeline& timeline, std::optional<std::size_t> index)
    : bench_(bench), timeline_(timeline), index_(index) {
  setObjectName(index ? QString("lane:%1").arg(*index + 1) : "lane-ruler");
  setMinimumSize(160, index ? 28 : 20);
  setMouseTracking(true);
  if (!index) return;
  setFocusPolicy(Qt::ClickFocus);
  setToolTip("Drag the wave to set when it begins, and its right end to spread it out.");
}

double WaveLane::x_of(float seconds) const {
  return lane_margin + (width() - 2 * lane_margin) * seconds / timeline_.seconds;
}

double WaveLane::end_handle_x() const {
  return x_of(timeline_.waves[*index_].ends()) + head_reach + 4;
}

WaveLane::Hold WaveLane::hold_at(double x) const {
  if (!index_ || *index_ >= timeline_.waves.size()) return Hold::none;
  const ScheduledWave& wave = timeline_.waves[*index_];
  if (wave.count > 1 && std::abs(x - end_handle_x()) <= 6) return Hold::end;
  return wave.cue == WaveCue::seconds && x >= x_of(wave.begins) - head_reach && x <= end_handle_x()
             ? Hold::start
             : Hold::none;
}

void WaveLane::paint_ruler(QPainter& painter) const {
  float step = 1;
  for (int i = 0; x_of(step) - x_of(0) < 46; ++i) step *= i % 3 == 1 ? 2.5F : 2;
  std::vector<float> origins{0};
  for (const ScheduledWave& wave : timeline_.waves) {
    if (wave.known_since > origins.back()) origins.push_back(wave.known_since);
  }
  // Time counts afresh after each wait of unknown length.
  origins.push_back(timeline_.seconds + unknown_wait_seconds);
  painter.setPen(qt(colours::dim));
  for (std::size_t i = 0; i + 1 < origins.size(); ++i) {
    for (int tick = 0; origins[i] + static_cast<float>(tick) * step <= origins[i + 1] - unknown_wait_seconds;
         ++tick) {
      const double x = x_of(origins[i] + static_cast<float>(tick) * step);
      painter.drawLine(QLineF(x, height() - 4, x, height()));
      painter.drawText(
          QRectF(x - 30, 0, 60, height() - 4), Qt::AlignCenter,
          qt(fmt::format("{}{} s", i > 0 ? "+" : "", format_number(static_cast<float>(tick) * step))));
    }
  }
}

void WaveLane::paint_wave(QPainter& painter, const ScheduledWave& wave) const {
  const ArchetypeDef def = Archetypes(bench_.project).of(wave.wave);
  const double middle = height() / 2.0;
  const double from = x_of(wave.begins);
  painter.fillRect(rect().adjusted(0, 1, 0, -1), qt(colours::sunken));
  painter.setPen(QPen(qt(colours::faint), 1, wave.cue == WaveCue::seconds ? Qt::SolidLine : Qt::DashLine));
  painter.drawLine(QLineF(x_of(wave.counts_from), middle, from, middle));

  painter.setPen(QPen(qt(def.colour), 1));
  painter.setBrush(qt(def.colour, 0.35F));
  painter.drawRoundedRect(
      QRectF(from - head_reach, 5, x_of(wave.ends()) - from + 2 * head_reach, height() - 10), 4, 4);
  painter.setBrush(qt(def.colour).lighter(130));
  constexpr int most_ticks = 200;
  for (int i = 0; i < wave.count; i += 1 + wave.count / most_ticks)
    painter.drawEllipse(QPointF(x_of(wave.begins + wave.interval * static_cast<float>(i)), middle), 2.5, 2.5);
  if (wave.count > 1) painter.fillRect(QRectF(end_handle_x() - 1.5, 8, 3, height() - 16), qt(colours::dim));

  const std::string_view cue = wave.cue == WaveCue::cleared  ? ", once cleared"
                               : wave.cue == WaveCue::manual ? ", by hand"
                                                             : "";
  const QString caption = qt(fmt::format("{} × {}{}", wave.count, def.id, cue));
  const double text_width = fontMetrics().horizontalAdvance(caption);
  const double left =
      end_handle_x() + 8 + text_width < width() ? end_handle_x() + 8 : from - head_reach - 6 - text_width;
  const QRectF box(left, 4, text_width + 2, height() - 8);
  painter.fillRect(box, qt(colours::sunken));
  painter.setPen(qt(colours::text));
  painter.drawText(box, Qt::AlignVCenter, caption);
}

void WaveLane::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (!index_) {
    paint_ruler(painter);
  } else if (*index_ < timeline_.waves.size() &&
             bench_.project.elements().find(timeline_.waves[*index_].wave) != nullptr) {
    paint_wave(painter, timeline_.waves[*index_]);
  }
}

void WaveLane::mousePressEvent(QMouseEvent* event) {
  pressed_x_ = event->position().x();
  held_ = event->button() == Qt::LeftButton ? hold_at(pressed_x_) : Hold::none;
  if (held_ != Hold::none) before_ = timeline_.waves[*index_];
}

void WaveLane::mouseMoveEvent(QMouseEvent* event) {
  if (held_ == Hold::none) {
    const Hold hold = hold_at(event->position().x());
    setCursor(hold == Hold::end     ? Qt::SizeHorCursor
              : hold == Hold::start ? Qt::OpenHandCursor
                                    : Qt::ArrowCursor);
    return;
  }
  const auto shift = static_cast<float>((event->position().x() - pressed_x_) / (x_of(1) - x_of(0)));
  const auto within = [](const PropertyDecl& property, float seconds) {
    return std::clamp(seconds, 0.0F, static_cast<float>(property.facts.max));
  };
  bench_.history.preview(held_ == Hold::start ? "Move wave" : "Spread wave", [&](Transaction& edit) {
    if (held_ == Hold::start) {
      edit.set(before_.wave, wave_type.after,
               within(wave_type.after, snap(before_.begins - before_.counts_from + shift, 0.5F)));
    } else {
      edit.set(before_.wave, wave_type.interval,
               within(wave_type.interval,
                      snap(before_.interval + shift / static_cast<float>(before_.count - 1), 0.05F)));
    }
  });
}

void WaveLane::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (std::exchange(held_, Hold::none) != Hold::none) bench_.history.commit_preview();
}

void WaveLane::keyPressEvent(QKeyEvent* event) {
  event->setAccepted(event->key() == Qt::Key_Escape);
  if (event->isAccepted() && std::exchange(held_, Hold::none) != Hold::none) bench_.history.cancel_preview();
}

}  // namespace skulk
