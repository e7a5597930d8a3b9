#include "editors/qt/analysis/lane_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include "core/base/hash.h"
#include "editors/analysis/playtest/event_text.h"
#include "editors/qt/common/drag_canvas.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "runtime/world/commit.h"

namespace skulk {

namespace {

constexpr int lanes_top = 20;
constexpr int lane_pitch = 21;
constexpr int names_width = 110;
constexpr int lanes_margin = 14;

QColor colour_of_word(const std::string& word) {
  return word.empty() ? qt(colours::raised)
                      : QColor::fromHsv(static_cast<int>(hash_bytes(word) % 360), 95, 120);
}

Colour colour_of_incident(EventKind kind) {
  switch (kind) {
    case EventKind::hurt:
    case EventKind::downed:
    case EventKind::die:
    case EventKind::fault:
    case EventKind::stuck:
    case EventKind::overflow:
    case EventKind::unreachable: return colours::error;
    case EventKind::hear:
    case EventKind::alertness: return colours::hot;
    case EventKind::result: return colours::success;
    default: return colours::dim;
  }
}

/// Calls `visit` with each entry that is in force at some time from `first` to `last`, and the step it ends.
template <class Entry, class Visit>
void for_each_span(const std::vector<Entry>& entries, Step first, Step last, const Visit& visit) {
  for (std::size_t index = std::max<std::size_t>(up_to(entries, first).size(), 1) - 1;
       index < entries.size() && entries[index].step <= last; ++index)
    visit(entries[index], index + 1 < entries.size() ? std::min(last, entries[index + 1].step) : last);
}

}  // namespace

LaneView::LaneView(Workbench& bench) : bench_(bench) {
  setObjectName("lanes");
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::ClickFocus);
  verticalScrollBar()->setSingleStep(lane_pitch);
  horizontalScrollBar()->setSingleStep(40);
}

const PlaySession* LaneView::run() const {
  return bench_.level() != nullptr ? bench_.level()->play.session() : nullptr;
}

Step LaneView::origin() const {
  return run() != nullptr ? run()->recording().segments.front().start : 0;
}

double LaneView::pixels_per_step() const {
  return std::max(viewport()->width() - names_width - lanes_margin, 1) * zoom_ / span_;
}

double LaneView::x_of(Step step) const {
  return names_width + (static_cast<double>(step) - origin()) * pixels_per_step() -
         horizontalScrollBar()->value();
}

Step LaneView::step_at(double x) const {
  return std::min(run()->recording().end,
                  origin() + steps_in((x - names_width + horizontalScrollBar()->value()) / pixels_per_step() /
                                      steps_per_second));
}

QPoint LaneView::pixel_of(Step step, std::size_t lane) const {
  return {static_cast<int>(std::lround(x_of(step))),
          lanes_top + static_cast<int>(lane) * lane_pitch + lane_pitch / 2 - verticalScrollBar()->value()};
}

const Lane* LaneView::lane_at(double y) const {
  const std::vector<Lane>& lanes = run()->recording().timeline_log.lanes;
  const auto row =
      static_cast<std::size_t>(std::max(0.0, y - lanes_top + verticalScrollBar()->value()) / lane_pitch);
  return y >= lanes_top && row < lanes.size() ? &lanes[row] : nullptr;
}

void LaneView::refresh() {
  constexpr double least_seconds = 10;
  viewport()->update();
  const std::span<const Lane> lanes =
      run() != nullptr ? run()->recording().timeline_log.lanes : std::span<const Lane>();
  // It grows in leaps, so that what is drawn stands still for most of the time.
  span_ = steps_per_second *
          round_step(
              std::max(least_seconds, run() != nullptr ? seconds_in(run()->recording().end - origin()) : 0));
  if (run() == nullptr) zoom_ = 1;
  const int width = std::max(viewport()->width() - names_width - lanes_margin, 1);
  const int height = viewport()->height() - lanes_top;
  horizontalScrollBar()->setRange(0, static_cast<int>(width * (zoom_ - 1)));
  horizontalScrollBar()->setPageStep(width);
  verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(lanes.size()) * lane_pitch - height));
  verticalScrollBar()->setPageStep(height);
  if (run() == nullptr) return;

  if (const double x = x_of(run()->now());
      std::exchange(shown_, run()->now()) != run()->now() && (x < names_width || x > viewport()->width()))
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + static_cast<int>(x) - names_width -
                                    width / 4);
  const std::string watched =
      name_of_agent(run()->world().definitions(), run()->world().state(), bench_.level()->play.watched());
  if (std::exchange(watched_, watched) == watched) return;
  const int top =
      static_cast<int>(std::ranges::find(lanes, watched, &Lane::agent) - lanes.begin()) * lane_pitch;
  verticalScrollBar()->setValue(
      std::min(top, std::max(verticalScrollBar()->value(), top + lane_pitch - height)));
}

void LaneView::paint_lane(QPainter& painter, const Lane& lane, int top) const {
  const std::vector<std::string>& words = run()->recording().timeline_log.words;
  const Step first = step_at(names_width);
  const Step last = step_at(viewport()->width());
  painter.setClipping(false);
  if (lane.agent == watched_) painter.fillRect(0, top, viewport()->width(), lane_pitch, qt(colours::chosen));
  painter.fillRect(8, top + 7, 7, 7, qt(lane.colour));
  painter.setPen(qt(colours::text));
  painter.drawText(QRect(21, top, names_width - 25, lane_pitch), Qt::AlignVCenter,
                   fontMetrics().elidedText(qt(lane.agent), Qt::ElideMiddle, names_width - 25));

  painter.setClipRect(names_width, lanes_top, viewport()->width(), viewport()->height());
  for_each_span(lane.doings, first, last, [&](const Lane::Doing& doing, Step end) {
    if (doing.word == no_index) return;
    const QRectF band(QPointF(std::max<double>(names_width, x_of(doing.step)), top + 2),
                      QPointF(x_of(end), top + lane_pitch - 5));
    painter.fillRect(band, colour_of_word(words[doing.word]));
    if (band.width() > 24)
      painter.drawText(band.adjusted(4, 0, -2, 0), Qt::AlignVCenter,
                       fontMetrics().elidedText(qt(words[doing.word]), Qt::ElideRight,
                                                static_cast<int>(band.width()) - 6));
  });
  for_each_span(lane.senses, first, last, [&](const Lane::Sensing& sensing, Step end) {
    constexpr std::array tints{Colour{0x9fd8ff}, colours::warning, colours::error};
    // Its thickness says the same as its colour.
    const int thickness = 2 + 2 * static_cast<int>(sensing.level);
    if (sensing.level != Alertness::calm || sensing.has_target_in_sight != 0)
      painter.fillRect(QRectF(QPointF(x_of(sensing.step), top + lane_pitch - 1 - thickness),
                              QPointF(x_of(end), top + lane_pitch - 1)),
                       qt(tints.at(static_cast<std::size_t>(sensing.level)),
                          sensing.has_target_in_sight != 0 ? 1 : 0.45F));
  });
  for (const Lane::Incident& incident :
       up_to(lane.incidents, last).subspan(up_to(lane.incidents, std::max<Step>(first, 1) - 1).size()))
    painter.fillRect(QRectF(x_of(incident.step) - 1, top + 1, 2, 5), qt(colour_of_incident(incident.kind)));
}

void LaneView::paint_ruler(QPainter& painter) const {
  const int height = viewport()->height();
  painter.setClipping(false);
  painter.fillRect(0, 0, viewport()->width(), lanes_top, qt(colours::panel));
  painter.setClipRect(names_width - 6, 0, viewport()->width(), height);
  const double every = round_step(std::max(0.1, 70 / pixels_per_step() / steps_per_second));
  painter.setPen(qt(colours::dim));
  for (auto tick = static_cast<int>(seconds_in(step_at(names_width)) / every);
       x_of(steps_in(tick * every)) < viewport()->width(); ++tick) {
    const double x = x_of(steps_in(tick * every));
    if (steps_in(tick * every) < origin()) continue;
    painter.drawLine(QPointF(x, lanes_top - 6), QPointF(x, lanes_top));
    painter.drawText(QPointF(x + 4, lanes_top - 6), qt(format_number(tick * every) + " s"));
  }
  for (const Segment& segment : run()->recording().segments) {
    for (const WorldCommand& each : segment.commands)
      painter.fillRect(QRectF(x_of(each.step), lanes_top - 3, 1, 3), qt(colours::success));
    if (&segment == &run()->recording().segments.front()) continue;
    painter.setPen(QPen(qt(colours::hot), 1, Qt::DashLine));
    painter.drawLine(QPointF(x_of(segment.start), 0), QPointF(x_of(segment.start), height));
  }
  const double x = x_of(run()->now());
  painter.setPen(QPen(qt(colours::white), 1.5));
  painter.drawLine(QPointF(x, 0), QPointF(x, height));
  painter.setBrush(qt(colours::white));
  painter.drawPolygon(QPolygonF({{x - 4, 0}, {x + 4, 0}, {x, 6}}));
}

void LaneView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), qt(colours::sunken));
  if (run() == nullptr) {
    painter.setPen(qt(colours::dim));
    painter.drawText(
        viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
        "Every Play is recorded here. Drag to go back, change anything, and play on from that moment.");
    return;
  }
  const std::vector<Lane>& lanes = run()->recording().timeline_log.lanes;
  for (auto row = static_cast<std::size_t>(verticalScrollBar()->value() / lane_pitch); row < lanes.size();
       ++row) {
    const int top = pixel_of(0, row).y() - lane_pitch / 2;
    if (top > viewport()->height()) break;
    paint_lane(painter, lanes[row], top);
  }
  paint_ruler(painter);
}

std::string LaneView::tip_at(QPoint point) const {
  constexpr double reach = 4;
  const Lane* lane = lane_at(point.y());
  if (lane == nullptr)
    return "Drag to scrub. Green ticks are inputs, and a dashed line is an edit. Ctrl and the wheel zoom.";
  const Step step = step_at(point.x());
  const std::vector<std::string>& words = run()->recording().timeline_log.words;
  std::string tip = fmt::format("{} at {:.2f} s", lane->agent, seconds_in(step));
  if (const auto doings = up_to(lane->doings, step); !doings.empty() && doings.back().word != no_index)
    tip += ": " + words[doings.back().word];
  if (const auto senses = up_to(lane->senses, step); !senses.empty())
    tip += fmt::format(", {}{}", alertness_names.at(static_cast<std::size_t>(senses.back().level)),
                       senses.back().has_target_in_sight != 0 ? ", senses its target" : "");
  const auto near = up_to(lane->incidents, step_at(point.x() + reach))
                        .subspan(up_to(lane->incidents, step_at(point.x() - reach)).size());
  for (const Lane::Incident& incident : near.first(std::min<std::size_t>(near.size(), 8)))
    tip += fmt::format("\n{:.2f} s: {}", seconds_in(incident.step), words[incident.word]);
  return tip + "\nDouble-click to ask why.";
}

bool LaneView::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip || run() == nullptr) return QAbstractScrollArea::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  QToolTip::showText(help->globalPos(), as_tooltip(tip_at(help->pos())), viewport(),
                     QRect(help->pos(), QSize(2, 2)));
  return true;
}

void LaneView::mousePressEvent(QMouseEvent* event) {
  if (run() == nullptr || event->button() != Qt::LeftButton) return;
  const Lane* lane = lane_at(event->position().y());
  const std::string name = lane != nullptr ? lane->agent : "";
  mouseMoveEvent(event);
  const World& world = run()->world();
  const Index actor = index_by_id(world.definitions().actors, name);
  if (const Index agent = actor != no_index ? actor : agent_named(world.definitions(), world.state(), name);
      agent != no_index)
    bench_.level()->play.watch(agent);
}

void LaneView::mouseMoveEvent(QMouseEvent* event) {
  const bool names_an_agent = event->type() != QEvent::MouseMove && event->position().x() < names_width;
  if (run() != nullptr && event->buttons().testFlag(Qt::LeftButton) && !names_an_agent)
    bench_.level()->play.seek(step_at(std::max<double>(event->position().x(), names_width)));
}

void LaneView::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);
  if (run() != nullptr && lane_at(event->position().y()) != nullptr) asked_why();
}

void LaneView::wheelEvent(QWheelEvent* event) {
  constexpr double most_pixels_per_step = 12;
  if (run() == nullptr || !event->modifiers().testFlag(Qt::ControlModifier))
    return QAbstractScrollArea::wheelEvent(event);
  const Step anchor = step_at(event->position().x());
  zoom_ = std::max(1.0, zoom_ * std::min(std::pow(1.002, event->angleDelta().y()),
                                         most_pixels_per_step / pixels_per_step()));
  refresh();
  horizontalScrollBar()->setValue(horizontalScrollBar()->value() +
                                  static_cast<int>(x_of(anchor) - event->position().x()));
}

bool LaneView::event(QEvent* event) {
  const int key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event)->key() : 0;
  if (key != Qt::Key_Home && key != Qt::Key_End) return QAbstractScrollArea::event(event);
  event->accept();
  return true;
}

void LaneView::keyPressEvent(QKeyEvent* event) {
  if (run() == nullptr) return;
  PlayControl& play = bench_.level()->play;
  const Step stride = event->modifiers().testFlag(Qt::ShiftModifier) ? steps_per_second : 1;
  switch (event->key()) {
    case Qt::Key_Left: return play.seek(run()->now() - std::min(run()->now(), stride));
    case Qt::Key_Right: return play.seek(run()->now() + stride);
    case Qt::Key_Home: return play.seek(0);
    case Qt::Key_End: return play.seek(never);
    default: QAbstractScrollArea::keyPressEvent(event);
  }
}

void LaneView::resizeEvent(QResizeEvent* /*event*/) {
  refresh();
}

}  // namespace skulk
