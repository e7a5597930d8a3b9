#include "editors/qt/animation/animation_pane.h"

#include <QComboBox>
#include <QSplitter>
#include <QStyledItemDelegate>

#include "editors/qt/animation/joint_tree.h"
#include "editors/qt/animation/member_list.h"
#include "editors/qt/animation/morph_sliders.h"
#include "editors/qt/animation/parameter_sliders.h"
#include "editors/qt/animation/preview_view.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

AnimationPane::AnimationPane(Shell& shell, const Document& document, const ViewOptions& options)
    : Pane(document),
      session(shell.bench, root),
      timeline(new Timeline(session, shell)),
      blend_canvas(new BlendCanvas(session, shell)),
      shell_(shell) {
  auto* left = new QWidget;
  auto* lists = tight<QVBoxLayout>(left);
  lists->addWidget(new MemberList(session, shell), 1);
  for (const char* id : {"set-up-locomotion", "give-animation"})
    lists->addWidget(command_button(shell.commands[id]), 0, Qt::AlignHCenter);
  lists->addWidget(new ParameterSliders(session));
  left->setMinimumWidth(170);

  auto* preview = new PreviewView(session, options);
  preview->setMinimumWidth(260);
  side_->addWidget(new JointTree(session));
  side_->addWidget(blend_canvas);
  auto* morphs = new MorphSliders(session);
  side_->addWidget(morphs);
  auto* views = new QSplitter;
  views->addWidget(preview);
  views->addWidget(side_);
  views->setSizes({560, 340});
  views->setChildrenCollapsible(false);

  auto* middle = new QWidget;
  auto* column = tight<QVBoxLayout>(middle);
  column->addWidget(make_view_bar());
  column->addWidget(views, 1);
  column->addWidget(make_transport());
  column->addWidget(timeline);
  auto* all = new QSplitter;
  all->addWidget(left);
  all->addWidget(middle);
  all->setStretchFactor(1, 1);
  all->setSizes({220, 800});
  tight<QVBoxLayout>(this)->addWidget(all);
  setFocusProxy(preview);

  timer_.setTimerType(Qt::PreciseTimer);
  timer_.callOnTimeout([this] { session.advance(static_cast<float>(real_time_.restart()) / 1000); });
  subscriptions_ = {session.changed.subscribe([this] { refresh_later_.request(); }),
                    session.moved.subscribe([this] {
                      refresh_clock();
                      if (slide_parameters_ != session.routine().parameters && !session.live())
                        refresh_later_.request();
                    }),
                    preview->drew_morphs.subscribe(
                        [morphs](std::span<const float> weights) { morphs->show_weights(weights); })};
  // Its model may have only now begun to load.
  shell.bench.became_busy();
}

AnimationPane::~AnimationPane() {
  subscriptions_.clear();
  // They use the session, which would otherwise go first.
  delete findChild<QSplitter*>(QString(), Qt::FindDirectChildrenOnly);
}

QToolBar* AnimationPane::make_view_bar() {
  auto* bar = new QToolBar;
  bar->setIconSize({18, 18});
  for (const char* id : {"show-skeleton", "show-trails", "show-onion-skin", "preview-slope", "preview-look",
                         "show-morphs", "show-rest-poses", "follow-play"})
    bar->addAction(shell_.commands[id]);
  bar->addSeparator();
  for (const char* id : {"walk-course", "preview-transition", "compare", "run-director", "open-director"}) {
    bar->addAction(shell_.commands[id]);
    static_cast<QToolButton*>(bar->widgetForAction(shell_.commands[id]))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  }
  return bar;
}

QToolBar* AnimationPane::make_transport() {
  auto* bar = new QToolBar;
  bar->setIconSize({16, 16});
  for (const char* id : {"previous-frame", "play-preview", "next-frame", "loop-preview"})
    bar->addAction(shell_.commands[id]);
  auto* speeds = new QComboBox;
  speeds->setObjectName("preview-speed");
  speeds->setToolTip("How fast the preview plays");
  speeds->setItemDelegate(new QStyledItemDelegate(speeds));
  speeds->setFocusPolicy(Qt::NoFocus);
  for (const float speed : {0.1F, 0.25F, 0.5F, 1.0F, 2.0F})
    speeds->addItem(qt(format_number(speed)) + "×", speed);
  speeds->setCurrentText("1×");
  connect(speeds, &QComboBox::currentIndexChanged, this,
          [this, speeds] { session.speed = speeds->currentData().toFloat(); });
  bar->addWidget(speeds);
  auto* units = new QComboBox;
  units->setObjectName("timeline-units");
  units->setToolTip("Whether the timeline counts in seconds, or in frames");
  units->setItemDelegate(new QStyledItemDelegate(units));
  units->setFocusPolicy(Qt::NoFocus);
  for (const int rate : {0, 24, 25, 30, 60})
    units->addItem(rate == 0 ? "Seconds" : QString("%1 fps").arg(rate), rate);
  connect(units, &QComboBox::currentIndexChanged, this, [this, units] {
    session.frame_rate = units->currentData().toFloat();
    session.changed();
  });
  bar->addWidget(units);
  clock_->setFixedWidth(110);
  clock_->setIndent(8);
  bar->addWidget(clock_);
  slide_label_->setObjectName("foot-slide");
  bar->addWidget(slide_label_);
  for (const char* id : {"plant-feet", "mark-feet", "add-notify"}) bar->addAction(shell_.commands[id]);
  return bar;
}

std::string AnimationPane::hint() const {
  return "Drag to orbit, and click a joint to choose it. Space plays, and , and . step. Drag on the timeline "
         "to scrub.";
}

void AnimationPane::refresh_clock() {
  const float frames = session.own_seconds() * session.frame_rate;
  clock_->setText(qt(session.chart() != nullptr ? ""
                     : frames > 0               ? fmt::format("Frame {:.0f} of {:.0f}",
                                                              session.time() / session.seconds() * frames, frames)
                                  : fmt::format("{:.2f} of {:.2f} s", session.time(), session.seconds())));
}

void AnimationPane::refresh_slide() {
  slide_parameters_ = session.routine().parameters;
  slide_ = slide_report(session);
  slide_label_->setText(qt(slide_.text));
  set_tone(*slide_label_, slide_.slides ? "warning" : "dim");
}

void AnimationPane::refresh() {
  if (shell_.bench.project.elements().find(root) == nullptr) return;
  const Handle member = session.selected_member();
  const TypeDecl* type = member == Handle::none ? nullptr : shell_.bench.project.type_of(member);
  const bool is_about_joints = type == &animation_layer_type || type == &source_type;
  const bool shows_blend = blend_canvas->blend() != Handle::none && !is_about_joints &&
                           session.chart() == nullptr && session.lap() == nullptr && type != &socket_type;
  const bool shows_morphs =
      session.options.morphs && session.character().def.skeleton.morph_count > 0 && !is_about_joints;
  side_->setCurrentIndex(shows_morphs ? 2 : shows_blend ? 1 : 0);
  side_->setVisible(shows_morphs || shows_blend || is_about_joints || session.options.skeleton);
  refresh_clock();
  refresh_slide();
  if (const bool runs = (session.is_playing() || session.can_follow_play()) && isVisible();
      runs != timer_.isActive()) {
    runs ? timer_.start(16) : timer_.stop();
    real_time_.start();
  }
  if (isVisible()) shell_.commands["play-preview"]->setIcon(icon(session.is_playing() ? "pause" : "play"));
  shell_.commands.refresh();
}

void AnimationPane::showEvent(QShowEvent* /*event*/) {
  refresh();
}

void AnimationPane::hideEvent(QHideEvent* /*event*/) {
  timer_.stop();
}

}  // namespace skulk
