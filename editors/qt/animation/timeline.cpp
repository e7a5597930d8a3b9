#include "editors/qt/animation/timeline.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include "core/assets/lookup.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

constexpr double gutter_width = 92;
constexpr double end_margin = 22;
constexpr double ruler_height = 22;
constexpr double lane_height = 24;
constexpr double grip_pixels = 6;
const std::array<const MomentType*, 3> lane_types{&notify_type, &foot_marker_type, &window_type};

double lane_middle(std::size_t lane) {
  return ruler_height + lane_height * (static_cast<double>(lane) + 0.5);
}

void paint_lane_name(QPainter& painter, std::size_t lane, const QString& name) {
  painter.setPen(qt(colours::dim));
  painter.drawText(QRectF(10, lane_middle(lane) - 10, gutter_width - 20, 20), Qt::AlignVCenter,
                   painter.fontMetrics().elidedText(name, Qt::ElideRight, gutter_width - 20));
}

void paint_diamond(QPainter& painter, QPointF centre, const QString& name, Colour colour, double room) {
  painter.setBrush(qt(colour));
  painter.drawPolygon(QPolygonF{centre + QPointF(0, -7), centre + QPointF(6, 0), centre + QPointF(0, 7),
                                centre + QPointF(-6, 0)});
  painter.setPen(qt(colours::text));
  const double width = painter.fontMetrics().horizontalAdvance(name);
  painter.drawText(centre + QPointF(centre.x() + width + 12 < room ? 10 : -10 - width, 4), name);
}

}  // namespace

Timeline::Timeline(AnimationSession& session, Shell& shell) : AnimationCanvas(session), shell_(shell) {
  setObjectName("timeline");
  setFixedHeight(static_cast<int>(ruler_height + lane_height * lane_types.size()) + 2);
}

Handle Timeline::clip() const {
  const bool is_alone = session_.motion() != nullptr && session_.routine().next == no_index &&
                        session_.chart() == nullptr && session_.lap() == nullptr;
  return is_alone && project_.elements().find(session_.shown()) != nullptr &&
                 project_.type_of(session_.shown()) == &clip_type
             ? session_.shown()
             : Handle::none;
}

float Timeline::length() const {
  return session_.own_seconds();
}

double Timeline::x_of(float time) const {
  return gutter_width + (width() - gutter_width - end_margin) * std::min(time / length(), 1.0F);
}

float Timeline::time_at(double x) const {
  return length() *
         static_cast<float>(std::clamp((x - gutter_width) / (width() - gutter_width - end_margin), 0.0, 1.0));
}

QRectF Timeline::box_of(Handle moment) const {
  const Element& element = project_[moment];
  const auto lane =
      static_cast<std::size_t>(std::ranges::find(lane_types, project_.type_of(moment)) - lane_types.begin());
  const float time = element[window_type.time];
  const double end = x_of(time + (lane_types[lane] == &window_type ? element[window_type.length] : 0));
  return {QPointF(x_of(time), lane_middle(lane) - 8), QPointF(end, lane_middle(lane) + 8)};
}

Handle Timeline::moment_at(QPointF point) const {
  Handle found = Handle::none;
  for (const Handle moment : clip() == Handle::none ? std::vector<Handle>() : project_[clip()].children) {
    const bool is_hit = project_.type_of(moment) != nullptr &&
                        box_of(moment).adjusted(-grip_pixels, -3, grip_pixels, 3).contains(point);
    if (is_hit && !bench_.selection.contains(found)) found = moment;
  }
  return found;
}

void Timeline::scrub(float time) {
  session_.set_playing(false);
  session_.seek((session_.frame_rate > 0 ? snap(time, session_.frame_seconds()) : time) / length() *
                session_.seconds());
}

float Timeline::playhead() const {
  return std::min(snap(session_.time() / session_.seconds() * length(), session_.frame_seconds()), length());
}

void Timeline::add_moment(const MomentType& type) {
  const std::size_t others = children_of(project_, clip(), type).size();
  const std::string name = &type == &window_type   ? std::string(cancel_window)
                           : &type == &notify_type ? "notify"
                           : others % 2 == 0       ? "left"
                                                   : "right";
  session_.set_playing(false);
  add_member(bench_, clip(), type, {{"name", name}, {"time", format_number(playhead())}});
  shell_.commands["rename"]->trigger();
}

AnimationCanvas::Drag Timeline::drag_moment(Handle moment, QPointF point) {
  const Element& element = project_[moment];
  const bool is_window = project_.type_of(moment) == &window_type;
  const Vec2 before(
      std::min(element[window_type.time], length()),
      std::min(element[window_type.time] + (is_window ? element[window_type.length] : 0), length()));
  const QRectF box = box_of(moment);
  const bool moves_end = !is_window || point.x() > box.left() + grip_pixels || point.x() > box.center().x();
  const bool moves_start = !is_window || point.x() < box.right() - grip_pixels || !moves_end;
  return [=, this](QPointF now, Qt::KeyboardModifiers modifiers) {
    const float grabbed = moves_start ? before.x : before.y;
    const float wanted = snap(time_at(x_of(grabbed) + now.x() - point.x()),
                              modifiers.testFlag(Qt::ControlModifier) ? 0 : session_.frame_seconds());
    const float shift = std::clamp(wanted - grabbed, moves_start ? -before.x : before.x - before.y,
                                   moves_end ? length() - before.y : before.y - before.x);
    const Vec2 after = before + shift * Vec2(moves_start, moves_end);
    bench_.history.preview("Move " + lower_case(project_.type_of(moment)->label()), [&](Transaction& edit) {
      edit.set(moment, window_type.time, after.x);
      if (is_window) edit.set(moment, window_type.length, after.y - after.x);
    });
    scrub(grabbed + shift);
  };
}

AnimationCanvas::Drag Timeline::begin_drag(QPointF point) {
  if ((session_.motion() == nullptr && session_.lap() == nullptr) || session_.chart() != nullptr) return {};
  if (const Handle moment = moment_at(point); moment != Handle::none) {
    bench_.selection.set({moment});
    return drag_moment(moment, point);
  }
  if (const float change = session_.routine().change_at; session_.lap() == nullptr &&
                                                         session_.routine().next != no_index &&
                                                         point.y() > lane_middle(1) - lane_height / 2)
    return [=, this](QPointF now, Qt::KeyboardModifiers /*modifiers*/) {
      session_.set_change_time(time_at(x_of(change) + now.x() - point.x()));
    };
  scrub(time_at(point.x()));
  return [this](QPointF now, Qt::KeyboardModifiers /*modifiers*/) { scrub(time_at(now.x())); };
}

Qt::CursorShape Timeline::cursor_at(QPointF point) const {
  const Handle moment = moment_at(point);
  if (moment == Handle::none) return Qt::ArrowCursor;
  return box_of(moment).adjusted(grip_pixels, -3, -grip_pixels, 3).contains(point) &&
                 project_.type_of(moment) == &window_type
             ? Qt::OpenHandCursor
             : Qt::SizeHorCursor;
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event) {
  const QPointF point = event->position();
  if (clip() == Handle::none || point.y() < ruler_height) return;
  if (moment_at(point) != Handle::none) return shell_.commands["rename"]->trigger();
  scrub(time_at(point.x()));
  add_moment(*lane_types[std::min(static_cast<std::size_t>((point.y() - ruler_height) / lane_height),
                                  lane_types.size() - 1)]);
}

void Timeline::contextMenuEvent(QContextMenuEvent* event) {
  if (clip() == Handle::none) return;
  if (const Handle moment = moment_at(event->pos()); moment != Handle::none) {
    bench_.selection.set({moment});
    return shell_.show_selection_menu(event->globalPos());
  }
  scrub(time_at(event->pos().x()));
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const char* id : {"add-notify", "add-foot-marker", "add-window", "mark-feet"})
    menu->addAction(shell_.commands[id]);
  menu->popup(event->globalPos());
}

void Timeline::paint_ruler(QPainter& painter) const {
  const double per_second = session_.frame_rate > 0 ? session_.frame_rate : 1;
  double step = round_step(length() * per_second * 60 / std::max(width() - gutter_width, 60.0));
  if (session_.frame_rate > 0) step = std::ceil(step);
  for (int tick = 0; tick * step <= length() * per_second + 1e-4; ++tick) {
    const double x = std::round(x_of(static_cast<float>(tick * step / per_second))) + 0.5;
    painter.setPen(qt(colours::raised));
    painter.drawLine(QLineF(x, ruler_height - 6, x, height()));
    painter.setPen(qt(colours::faint));
    painter.drawText(QRectF(x - 30, 1, 60, 15), Qt::AlignCenter, qt(format_number(tick * step)));
  }
}

void Timeline::paint_clip(QPainter& painter) const {
  constexpr std::array names{"Notifies", "Markers", "Windows"};
  for (std::size_t lane = 0; lane < lane_types.size(); ++lane) {
    paint_lane_name(painter, lane, names[lane]);
    const MomentType& type = *lane_types[lane];
    const std::vector<Handle> moments = children_of(project_, clip(), type);
    painter.setPen(qt(colours::faint, 0.7F));
    if (moments.empty())
      painter.drawText(QPointF(gutter_width + 8, lane_middle(lane) + 4), "Double-click to add one");
    for (const Handle moment : moments) {
      const QRectF box = box_of(moment);
      const QString name = qt(project_[moment][type.name]);
      painter.setPen(bench_.selection.contains(moment)
                         ? QPen(Qt::white, 2)
                         : QPen(qt(&type == &window_type ? type.facts.colour : colours::line)));
      if (&type != &window_type) {
        paint_diamond(painter, box.center(), name, type.facts.colour, width());
        continue;
      }
      painter.setBrush(qt(type.facts.colour, 0.35F));
      painter.drawRoundedRect(box, 3, 3);
      painter.setPen(qt(colours::text));
      painter.drawText(box.adjusted(6, 0, 0, 0), Qt::AlignVCenter, name);
    }
  }
}

void Timeline::paint_blend(QPainter& painter) const {
  const MotionDef& motion = *session_.motion();
  const Character& character = session_.character();
  std::size_t lane = 0;
  for (const auto& [index, weight] : motion.space.weights_at(session_.routine().cursor_of(motion))) {
    const SampleDef& sample = motion.samples[index];
    paint_lane_name(painter, lane, qt(character.def.motions[sample.clip].id));
    const QRectF bar(QPointF(x_of(0), lane_middle(lane) - 8), QPointF(x_of(length()), lane_middle(lane) + 8));
    painter.fillRect(bar, qt(blend_colour, 0.08F + 0.35F * weight));
    painter.setPen(qt(colours::dim));
    painter.drawText(
        bar.adjusted(0, 0, -6, 0), Qt::AlignVCenter | Qt::AlignRight,
        qt(fmt::format("{}{:.0f}%", sample.is_in_step() ? "" : "on its own clock, ", 100 * weight)));
    for (const Handle moment :
         sample.is_in_step() ? project_[character.clips[sample.clip]].children : std::vector<Handle>()) {
      const TypeDecl* type = project_.type_of(moment);
      const float duration = character.def.clips[sample.clip].duration();
      if ((type != &notify_type && type != &foot_marker_type) || duration == 0) continue;
      painter.setPen(qt(colours::line));
      paint_diamond(
          painter,
          {x_of(sample.phase_at(std::min(project_[moment][notify_type.time] / duration, 1.0F)) * length()),
           lane_middle(lane)},
          qt(project_[moment][notify_type.name]), type->facts.colour, width());
    }
    ++lane;
  }
}

void Timeline::paint_transition(QPainter& painter) const {
  const Routine& routine = session_.routine();
  const MotionDef& next = session_.character().def.motions[routine.next];
  constexpr int points = 24;
  for (const bool is_next : {false, true}) {
    const std::size_t lane = is_next ? 1 : 0;
    const double bottom = lane_middle(lane) + 9;
    QPolygonF shape{{x_of(is_next ? length() : 0), bottom}, {x_of(is_next ? length() : 0), bottom - 18}};
    for (int point = 0; point <= points; ++point) {
      const float faded = static_cast<float>(is_next ? points - point : point) / points;
      const float weight = Mix{.faded = faded, .fade = next.fade_in}.weight();
      shape.append({x_of(routine.change_at + faded * next.fade_in.seconds),
                    bottom - 18 * (is_next ? weight : 1 - weight)});
    }
    paint_lane_name(painter, lane, qt(is_next ? next.id : session_.motion()->id));
    painter.setPen(qt(is_next ? blend_colour : clip_colour));
    painter.setBrush(qt(is_next ? blend_colour : clip_colour, 0.35F));
    painter.drawPolygon(shape);
  }
  painter.setPen(qt(colours::faint));
  painter.drawText(QPointF(gutter_width + 8, lane_middle(2) + 4),
                   qt(fmt::format("Drag to move the change. Its {} s and its curve are the fade of {}.",
                                  format_number(next.fade_in.seconds), next.id)));
}

void Timeline::paint_lap(QPainter& painter, const Lap& lap) const {
  const auto x_of_step = [this](std::size_t step) { return x_of(static_cast<float>(step) * step_seconds); };
  const std::size_t legs = session_.character().def.legs.size();
  paint_lane_name(painter, 0, "Planted");
  for (std::size_t step = 0; step < lap.frames.size(); ++step) {
    for (std::size_t leg = 0; leg < legs; ++leg) {
      const double row = 16.0 / static_cast<double>(legs);
      if (lap.frames[step].animator.stepping.feet.at(leg).is_planted != 0)
        painter.fillRect(QRectF(x_of_step(step), lane_middle(0) - 8 + row * static_cast<double>(leg),
                                x_of_step(2) - x_of_step(0), row - 1),
                         qt(foot_marker_type.facts.colour));
    }
  }
  const GaitMeter::Reading& reading = lap.reading;
  for (const auto& [lane, name, step, metres] :
       {std::tuple{std::size_t{1}, "Worst slide", reading.worst_slide_step, reading.worst_slide},
        {2, "Worst pop", reading.pop_step, reading.pop}}) {
    paint_lane_name(painter, lane, name);
    painter.setPen(qt(colours::line));
    paint_diamond(painter, {x_of_step(step), lane_middle(lane)}, qt(fmt::format("{:.1f} cm", 100 * metres)),
                  colours::warning, width());
  }
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(rect(), qt(colours::sunken));
  if (project_.elements().find(session_.root) == nullptr) return;
  if ((session_.motion() == nullptr && session_.lap() == nullptr) || session_.chart() != nullptr) {
    painter.setPen(qt(colours::dim));
    painter.drawText(
        rect(), Qt::AlignCenter | Qt::TextWordWrap,
        session_.chart() != nullptr
            ? "The chart is choosing what plays. Move the sliders, or click a clip to play it as an action."
            : "Choose a clip or a blend to see its timeline.");
    return;
  }
  paint_ruler(painter);
  float share = session_.time() / session_.seconds();
  if (session_.lap() != nullptr) {
    paint_lap(painter, *session_.lap());
  } else if (session_.routine().next != no_index) {
    paint_transition(painter);
  } else if (clip() != Handle::none) {
    paint_clip(painter);
  } else {
    paint_blend(painter);
    // A blend is drawn by its phase, which need not start with its cycle's time.
    const float phase = session_.routine()
                            .at(session_.character().def, session_.time())
                            .animator.layers[session_.motion()->layer]
                            .mix.now.phase;
    if (phase > 0 && !session_.live()) share = phase;
  }
  const double x = x_of(share * length());
  painter.setPen(QPen(qt(colours::accent), 1.5));
  painter.setBrush(qt(colours::accent));
  painter.drawLine(QLineF(x, ruler_height - 4, x, height()));
  painter.drawPolygon(QPolygonF{{x - 5, ruler_height - 8}, {x + 5, ruler_height - 8}, {x, ruler_height - 1}});
}

}  // namespace skulk
