#include <QComboBox>
#include <QLabel>
#include <QTimer>
#include <QToolBar>

#include "editors/qt/analysis/lane_view.h"
#include "editors/qt/analysis/level_panel.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {

class RewindPanel final : public LevelPanel {
 public:
  explicit RewindPanel(Shell& shell) : LevelPanel(shell), lanes_(new LaneView(shell.bench)) {
    const Commands& commands = shell.commands;
    speed_->setObjectName("speed");
    speed_->setToolTip("Slow motion and fast forward");
    speed_->setFocusPolicy(Qt::NoFocus);
    for (const double speed : play_speeds) speed_->addItem(qt(format_number(speed) + "×"));
    connect(speed_, &QComboBox::activated, this, [this](int index) {
      if (bench_.level() != nullptr)
        bench_.level()->play.set_speed(play_speeds.at(static_cast<std::size_t>(index)));
    });
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->addActions({commands["rewind-start"], commands["rewind-second"], commands["step-back"],
                     commands["play"], commands["pause"], commands["step"], commands["rewind-end"]});
    bar->addWidget(speed_);
    bar->addSeparator();
    for (const char* id : {"why", "why-not", "why-unseen"}) {
      bar->addAction(commands[id]);
      static_cast<QToolButton*>(bar->widgetForAction(commands[id]))
          ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    bar->addSeparator();
    bar->addActions({commands["save-recording"], commands["open-recording"], commands["run-to-playtest"],
                     commands["clear-ghosts"]});
    fidelity_->setObjectName("fidelity");
    fidelity_->setMargin(4);
    fidelity_->setStyleSheet("color: #ffc247");
    fidelity_->hide();
    fidelity_->setToolTip(
        "This build's steps may differ from those of the build that made the recording. What that stored is "
        "shown exactly, and the steps in between are played again.");
    auto* column = tight<QVBoxLayout>(this);
    column->addWidget(bar);
    column->addWidget(fidelity_);
    column->addWidget(lanes_, 1);
    subscriptions_.push_back(lanes_->asked_why.subscribe([&commands] { commands["why"]->trigger(); }));
    pace_.setSingleShot(true);
    pace_.callOnTimeout([this] { show_moment(); });
    follow_level();
  }

 private:
  std::vector<Subscription> listen_to(OpenLevel& level) override {
    return {refresh_on(level.play.state_changed), level.play.stepped.subscribe([this, &level] {
              // While it plays, the viewport needs the time more.
              if (!pace_.isActive()) pace_.start(level.play.state() == PlayState::playing ? 100 : 0);
            })};
  }

  void refresh() override {
    const double speed = bench_.level() != nullptr ? bench_.level()->play.speed() : 1;
    speed_->setCurrentIndex(static_cast<int>(std::ranges::find(play_speeds, speed) - play_speeds.begin()));
    show_moment();
  }

  void show_moment() {
    lanes_->refresh();
    const PlaySession* run = bench_.level() != nullptr ? bench_.level()->play.session() : nullptr;
    const Fidelity fidelity = run != nullptr ? run->recording().fidelity_at(run->now()) : Fidelity::exact;
    fidelity_->setVisible(fidelity != Fidelity::exact);
    fidelity_->setText(fidelity == Fidelity::stored ? "From another build: exactly as it was stored"
                                                    : "From another build: approximate");
  }

  LaneView* lanes_;
  QComboBox* speed_ = new QComboBox;
  QLabel* fidelity_ = new QLabel;
  QTimer pace_;
};

}  // namespace

QWidget* make_rewind_panel(Shell& shell) {
  return new RewindPanel(shell);
}

}  // namespace skulk
