#include "editors/qt/analysis/tuning_bar.h"

#include "editors/qt/analysis/level_panel.h"

namespace skulk {

TuningBar::TuningBar(Workbench& bench, const StudyForm& form, ShowError show_error)
    : bench_(bench),
      form_(form),
      show_error_(std::move(show_error)),
      wanted_(number_box("tune-wanted", 50, 1, 99, "%")) {
  tune_->setObjectName("tune");
  tune_->setToolTip(
      "Searches between the first and the last of the Values, and confirms the result on fresh seeds.");
  measure_->setObjectName("tune-measure");
  measure_->addItems({"Win rate", "Duration"});
  wanted_->setDecimals(0);
  setLayout(control_row({tune_, measure_, wanted_}));
  connect(measure_, &QComboBox::currentIndexChanged, this, [this](int index) {
    wanted_->setSuffix(index == 0 ? " %" : " s");
    wanted_->setMaximum(index == 0 ? 99 : 86'400);
  });
  connect(tune_, &QPushButton::clicked, this,
          [this] { bench_.tuning.is_busy() ? bench_.tuning.forget() : start(); });
  refresh();
}

void TuningBar::refresh() {
  tune_->setText(bench_.tuning.is_busy() ? "Cancel" : "Tune to");
}

void TuningBar::start() {
  const auto measure = static_cast<TuningGoal::Measure>(measure_->currentIndex());
  const TuningGoal goal =
      TuningGoal::of(measure, wanted_->value() / (measure == TuningGoal::Measure::win_rate ? 100 : 1));
  const Result<> started = form_.order().and_then([&](const StudyOrder& order) {
    return StudyForm::ranges_in(order).and_then([&](std::vector<TunedRange> ranges) {
      return bench_.tuning.start(*order.playtest, std::move(ranges), goal);
    });
  });
  started ? bench_.studies.forget() : show_error_(started.error());
}

PlotView::Content tuning_plot(const Tuner& tuner) {
  const bool is_rate = tuner.goal.measure == TuningGoal::Measure::win_rate;
  PlotView::Content content{.title = fmt::format("{} by {}, as tried", is_rate ? "Win rate" : "Seconds",
                                                 tuner.ranges.front().parameter.label()),
                            .is_share = is_rate};
  std::map<double, const Tuner::Trial*> in_order;
  for (const Tuner::Trial& trial : tuner.trials()) in_order[trial.position] = &trial;
  for (const auto& [position, trial] : in_order) {
    const std::string& value = trial->settings.front().second;
    if (content.labels.empty() || content.labels.back() != value) {
      const Rate estimate = tuner.sample_at(position).estimate(tuner.goal.measure);
      content.points.push_back(
          {static_cast<double>(content.points.size()), estimate.share, estimate.low, estimate.high});
      content.labels.push_back(value);
    }
    if (trial == &tuner.trials().back()) content.chosen = content.labels.size() - 1;
  }
  return content;
}

}  // namespace skulk
