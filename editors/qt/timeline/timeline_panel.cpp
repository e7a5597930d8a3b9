#include "editors/qt/timeline/timeline_panel.h"

#include <QElapsedTimer>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTimer>

#include "core/assets/level_types.h"
#include "editors/model/level/timelines.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/timeline/schedule_canvas.h"

namespace skulk {

namespace {

class TimelinePanel final : public QStackedWidget {
 public:
  explicit TimelinePanel(Shell& shell) : bench_(shell.bench) {
    QLabel* hint = paragraph(
        "Select a sequence, a rail, a mover or an animated prop to edit and scrub its timeline here.");
    hint->setAlignment(Qt::AlignCenter);
    addWidget(hint);

    run_->setObjectName("timeline-run");
    time_->setFixedWidth(56);
    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(6, 1, 6, 1);
    strip->addWidget(run_);
    strip->addWidget(time_);
    strip->addLayout(adders_);
    strip->addStretch();
    scroll_->setWidgetResizable(true);
    scroll_->setWidget(canvas_);
    auto* page = new QWidget;
    auto* column = tight<QVBoxLayout>(page);
    column->addLayout(strip);
    column->addWidget(scroll_);
    addWidget(page);

    run_timer_.callOnTimeout([this] { run_on(); });
    subscriptions_ = {
        bench_.level_opened.subscribe([this] { follow_level(); }),
        bench_.history.changed.subscribe(
            [this](const Changes& /*changes*/, ChangeCause /*cause*/) { follow_later_.request(); })};
    follow_level();
  }

 private:
  [[nodiscard]] Handle selected() const {
    return bench_.level() != nullptr ? timed_object(bench_.level()->session) : Handle::none;
  }
  [[nodiscard]] bool is_sequence() const {
    return selected() != Handle::none && bench_.project.type_of(selected()) == &sequence_type;
  }
  [[nodiscard]] bool is_running() const {
    return is_sequence() ? bench_.level()->play.state() == PlayState::playing : run_timer_.isActive();
  }

  void follow_level() {
    if (bench_.level() != nullptr)
      view_subscription_ =
          bench_.level()->session.view_changed.subscribe([this] { follow_later_.request(); });
    follow_later_.request();
  }

  void follow() {
    if (const Handle before = std::exchange(object_, selected()); before != object_) {
      run_timer_.stop();
      offer_parts();
    }
    setCurrentIndex(object_ == Handle::none ? 0 : 1);
    if (object_ == Handle::none) return;
    OpenLevel& level = *bench_.level();
    // What is shown follows each edit.
    if (level.play.scrubbed() == object_ && level.play.edits() != EditState::applied &&
        level.play.state() == PlayState::paused && !bench_.history.previewing())
      level.play.scrub(object_, level.session.playhead);
    canvas_->show_object(object_);
    reveal_selected_part();
    time_->setText(qt(fmt::format("{:.2f} s", level.session.playhead)));
    run_->setIcon(icon(is_running() ? "pause" : "play"));
  }

  void reveal_selected_part() {
    const std::vector<Handle> parts = timed_parts_of(bench_.project, object_);
    const auto part = std::ranges::find(parts, bench_.selection.handles().front());
    if (part == parts.end() || std::exchange(revealed_, *part) == *part) return;
    canvas_->resize(canvas_->size().expandedTo(canvas_->minimumSize()));
    scroll_->ensureVisible(0, canvas_->pixel_of(0, part - parts.begin()).y(), 0, 10);
  }

  void offer_parts() {
    while (QLayoutItem* item = adders_->takeAt(0)) {
      delete item->widget();
      delete item;
    }
    for (const TimedType* type : object_ == Handle::none ? std::vector<const TimedType*>()
                                                         : timed_types_of(bench_.project, object_)) {
      QToolButton* button =
          icon_button(type->facts.icon, fmt::format("Add at the playhead. {}", type->facts.help),
                      [this, type] { add(*type); });
      button->setObjectName("timeline-add:" + qt(type->facts.tag));
      button->setText("+ " + qt(type->label()));
      button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
      adders_->addWidget(button);
    }
  }

  void add(const TimedType& type) {
    if (selected() != object_) return;
    Handle part = Handle::none;
    bench_.history.apply("Add " + lower_case(type.label()), [&](Transaction& edit) {
      part = add_timed_part(edit, object_, type, bench_.level()->session.playhead);
    });
    // It has yet to be filled in, and would keep Play from starting again.
    if (bench_.level()->play.scrubbed() == object_) bench_.level()->play.stop();
    bench_.selection.set({part});
  }

  void scrub(float seconds) {
    if (selected() == Handle::none) return;
    OpenLevel& level = *bench_.level();
    level.session.playhead = seconds;
    if (is_sequence()) level.play.scrub(selected(), seconds);
    level.session.view_changed();
  }

  void toggle_running() {
    if (selected() == Handle::none) return;
    PlayControl& play = bench_.level()->play;
    if (is_running()) {
      is_sequence() ? play.pause() : run_timer_.stop();
    } else {
      const float playhead = bench_.level()->session.playhead;
      scrub(playhead < seconds_of_object(bench_.project, selected()) ? playhead : 0);
      run_clock_.start();
      if (!is_sequence()) run_timer_.start(16);
      if (play.scrubbed() == selected()) play.play();
    }
    follow_later_.request();
  }

  void run_on() {
    if (selected() == Handle::none || is_sequence()) return run_timer_.stop();
    scrub(std::fmod(bench_.level()->session.playhead + static_cast<float>(run_clock_.restart()) / 1000,
                    seconds_of_object(bench_.project, selected())));
  }

  Workbench& bench_;
  Handle object_ = Handle::none;
  ScheduleCanvas* canvas_ = new ScheduleCanvas(bench_, [this](float seconds) {
    run_timer_.stop();
    scrub(seconds);
  });
  QToolButton* run_ = icon_button("play", "Play it from the playhead", [this] { toggle_running(); });
  QLabel* time_ = plain_label("", "dim");
  QScrollArea* scroll_ = new QScrollArea;
  Handle revealed_ = Handle::none;
  QHBoxLayout* adders_ = new QHBoxLayout;
  QTimer run_timer_;
  QElapsedTimer run_clock_;
  Deferred follow_later_{[this] { follow(); }};
  std::vector<Subscription> subscriptions_;
  Subscription view_subscription_;
};

}  // namespace

QWidget* make_timeline_panel(Shell& shell) {
  return new TimelinePanel(shell);
}

}  // namespace skulk
