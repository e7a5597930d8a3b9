#include <QCheckBox>
#include <QComboBox>
#include <QProgressBar>
#include <QSlider>
#include <QSpinBox>
#include <QTimer>

#include "core/assets/project_types.h"
#include "editors/qt/analysis/level_panel.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {

class StealthPanel final : public LevelPanel {
 public:
  explicit StealthPanel(Shell& shell) : LevelPanel(shell) {
    const Commands& commands = shell.commands;
    for (const auto& [widget, name] :
         std::initializer_list<std::pair<QWidget*, const char*>>{{crouched_, "exposure-crouched"},
                                                                 {time_, "exposure-time"},
                                                                 {exposure_, "exposure-summary"},
                                                                 {horizon_, "sneak-horizon"},
                                                                 {hold_, "sneak-hold"},
                                                                 {sneak_, "sneak-summary"}})
      widget->setObjectName(name);
    time_->setToolTip("At the far left, the whole patrol cycle. Drag to see one moment of it.");
    clock_->setFixedWidth(84);
    horizon_->setRange(5, static_cast<int>(SneakLimits::longest_horizon));
    horizon_->setPrefix("up to ");
    horizon_->setSuffix(" s");
    hold_->setToolTip("The input that the player holds all the way.");
    hold_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    bar_->setTextVisible(false);
    bar_->setFixedWidth(100);
    sneak_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* column = tight<QVBoxLayout>(this);
    column->addSpacing(4);
    QHBoxLayout* map_controls = control_row({command_button(commands["exposure"]), crouched_, time_, clock_});
    map_controls->setStretchFactor(time_, 1);
    column->addLayout(map_controls);
    column->addLayout(control_row({exposure_}));
    column->addSpacing(8);
    QHBoxLayout* question = control_row({command_button(commands["sneak"]), horizon_, hold_});
    question->addStretch(1);
    column->addLayout(question);
    QHBoxLayout* answer = control_row({sneak_, bar_});
    answer->setStretchFactor(sneak_, 1);
    column->addLayout(answer);
    QHBoxLayout* sequels =
        control_row({command_button(commands["watch-sneak"]), command_button(commands["save-sneak"]),
                     command_button(commands["sneak-again"]), command_button(commands["clear-sneak"])});
    sequels->addStretch(1);
    column->addLayout(sequels);
    column->addStretch();

    connect(crouched_, &QCheckBox::clicked, this,
            [this](bool is_on) { bench_.level()->exposure.set_crouched(is_on); });
    connect(time_, &QSlider::valueChanged, this, [this](int place) {
      bench_.level()->exposure.show_frame(place < 0 ? std::nullopt : std::optional<std::size_t>(place));
    });
    connect(horizon_, &QSpinBox::valueChanged, this,
            [this](int seconds) { bench_.level()->sneak.limits.horizon = seconds; });
    connect(hold_, &QComboBox::activated, this,
            [this] { bench_.level()->sneak.limits.hold = hold_->currentData().toString().toStdString(); });
    ticker_.callOnTimeout([this] { show_progress(); });
    follow_level();
  }

 private:
  std::vector<Subscription> listen_to(OpenLevel& level) override {
    return {refresh_on(level.exposure.changed), refresh_on(level.sneak.changed)};
  }
  void showEvent(QShowEvent* /*event*/) override { refresh(); }

  void refresh() override {
    setEnabled(bench_.level() != nullptr);
    if (bench_.level() == nullptr) return ticker_.stop();
    show_exposure(bench_.level()->exposure);
    show_sneak(bench_.level()->sneak);
    shell_.commands.refresh();
  }

  void show_exposure(const ExposureController& controller) {
    const ExposureMap* map = controller.is_shown() ? controller.map() : nullptr;
    const QSignalBlocker quiet(time_);
    crouched_->setChecked(controller.is_crouched());
    time_->setEnabled(map != nullptr);
    time_->setRange(-1, map != nullptr ? static_cast<int>(map->seen.size()) - 1 : 0);
    time_->setValue(controller.frame() ? static_cast<int>(*controller.frame()) : -1);
    clock_->setText(map != nullptr && controller.frame()
                        ? qt(fmt::format("at {:.2f} s", seconds_in(map->step_of(*controller.frame()))))
                        : "whole cycle");
    const bool has_failed = controller.is_shown() && !controller.error().empty();
    set_tone(*exposure_, has_failed ? "error" : "dim");
    exposure_->setText(
        qt(!controller.is_shown()
               ? "Colours the ground by how much of the patrol cycle it is seen, and follows your edits."
           : has_failed ? with_capital(controller.error()) + '.'
           : map == nullptr
               ? "Playing the patrols…"
               : fmt::format("{}, and a cycle of {:.1f} s. {:.0f}% of the ground is never seen.{}",
                             counted(map->watch.guards.size(), "guard"),
                             seconds_in(size_of(map->seen) * Watch::frame_steps), 100 * map->blind_share(),
                             controller.is_busy() ? " Refreshing…" : "")));
  }

  void show_sneak(const SneakController& controller) {
    const QSignalBlocker quiet(horizon_);
    horizon_->setValue(static_cast<int>(controller.limits.horizon));
    hold_->clear();
    hold_->addItem("any gait", "");
    hold_->addItem("walking", "none");
    for (const std::string& input : setting_names(bench_.project, input_type.facts.tag))
      hold_->addItem(qt("holding " + input), qt(input));
    hold_->setCurrentIndex(std::max(0, hold_->findData(qt(controller.limits.hold))));
    bar_->setVisible(controller.is_busy());
    controller.is_busy() ? ticker_.start(100) : ticker_.stop();
    const auto& result = controller.result();
    set_tone(*sneak_, !result || controller.is_outdated() ? "dim" : *result ? "" : "error");
    sneak_->setText(
        qt(controller.is_busy() ? "Searching…"
           : !result            ? "Finds a way between two spots that no guard sees or hears, with its "
                                  "waits, and plays it through."
           : !*result           ? with_capital(result->error()) + '.'
                      : (controller.is_outdated() ? "Before the last edit. " : "") + (*result)->summary()));
  }

  void show_progress() {
    const Progress* progress = bench_.level() != nullptr ? bench_.level()->sneak.progress() : nullptr;
    bar_->setRange(0, progress != nullptr ? static_cast<int>(progress->total) : 0);
    bar_->setValue(progress != nullptr ? static_cast<int>(progress->done) : 0);
  }

  QCheckBox* crouched_ = new QCheckBox("Crouching");
  QSlider* time_ = new QSlider(Qt::Horizontal);
  QLabel* clock_ = plain_label("", "dim");
  QLabel* exposure_ = paragraph("");
  QSpinBox* horizon_ = new QSpinBox;
  QComboBox* hold_ = new QComboBox;
  QProgressBar* bar_ = new QProgressBar;
  QLabel* sneak_ = paragraph("");
  QTimer ticker_;
};

}  // namespace

QWidget* make_stealth_panel(Shell& shell) {
  return new StealthPanel(shell);
}

}  // namespace skulk
