#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include "editors/model/commands/analysis_commands.h"
#include "editors/qt/analysis/heat_grid.h"
#include "editors/qt/analysis/level_panel.h"
#include "editors/qt/analysis/study_form.h"
#include "editors/qt/analysis/tuning_bar.h"
#include "editors/qt/common/plot_view.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

bool has_results(std::span<const Tally> tallies) {
  return std::ranges::any_of(tallies, [](const Tally& each) { return each.won + each.lost > 0; });
}

PlotView::Content outcome_plot(const StudyFindings& findings, std::size_t chosen) {
  const bool is_a_game = has_a_win(findings.tallies);
  const Sweep* sweep = findings.order.sweeps.empty() ? nullptr : findings.order.sweeps.data();
  PlotView::Content content{fmt::format("{}{}", is_a_game ? "Win rate" : "Pass rate",
                                        sweep != nullptr ? " by " + sweep->parameter.label() : ""),
                            {},
                            sweep != nullptr ? sweep->values : std::vector<std::string>{""},
                            true,
                            chosen};
  for (const Tally& tally : findings.tallies) {
    const Rate rate = is_a_game ? tally.win_rate() : tally.pass_rate();
    content.points.push_back({static_cast<double>(content.points.size()), rate.share, rate.low, rate.high});
  }
  return content;
}

HeatGrid::Content outcome_grid(const StudyFindings& findings, std::size_t chosen) {
  const PlotView::Content line = outcome_plot(findings, chosen);
  const Sweep& down = findings.order.sweeps[1];
  HeatGrid::Content content{fmt::format("{} across, and {} down", line.title, down.parameter.label()),
                            line.labels,
                            down.values,
                            {},
                            chosen};
  std::ranges::transform(line.points, std::back_inserter(content.shares), &PlotView::Point::value);
  return content;
}

PlotView::Content expression_plot(const Tally& tally) {
  const Tally::Plot& plot = tally.plots.front();
  PlotView::Content content{plot.expression + ": mean and range"};
  for (std::size_t time = 0; time < plot.bands.size(); ++time) {
    if (const Tally::Band& band = plot.bands[time]; band.count > 0)
      content.points.push_back({seconds_in(tally.steps) * static_cast<double>(time) / Tally::plot_intervals,
                                band.mean(), static_cast<double>(band.least) / Tally::units_in_one,
                                static_cast<double>(band.most) / Tally::units_in_one});
  }
  if (content.points.empty()) content.title = plot.expression + " never had a value.";
  return content;
}

class RunsPanel final : public LevelPanel {
 public:
  explicit RunsPanel(Shell& shell)
      : LevelPanel(shell),
        form_(new StudyForm(shell.bench, [this] { start(); })),
        tuning_bar_(new TuningBar(shell.bench, *form_, [this](const std::string& why) { show_error(why); })) {
    grid_->setObjectName("study-grid");
    apply_->setObjectName("tune-apply");
    apply_->setToolTip("Writes the values into the project, as one undo step.");
    connect(apply_, &QPushButton::clicked, this, [this] { bench_.tuning.apply(); });
    summary_->setObjectName("study-summary");
    run_->setObjectName("study-run");
    outcomes_->setObjectName("study-outcomes");
    values_->setObjectName("study-values-plot");
    list_->setObjectName("study-list");
    heat_->setObjectName("study-heat");
    heat_->addItems({"No heat map", "Detections", "Deaths", "Stuck agents"});
    bar_->setTextVisible(false);
    connect(run_, &QPushButton::clicked, this,
            [this] { bench_.studies.is_busy() ? bench_.studies.cancel() : start(); });
    connect(heat_, &QComboBox::activated, this, [this] { choose(bench_.studies.chosen()); });
    connect(list_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) { open(*item); });
    ticker_.callOnTimeout([this] { show_progress(); });

    auto* left = new QWidget;
    auto* settings = tight<QVBoxLayout>(left);
    settings->addWidget(scrolling(form_), 1);
    settings->addLayout(control_row({run_, bar_}));
    settings->addWidget(tuning_bar_);
    left->setFixedWidth(290);
    // The form scrolls by itself, so that the buttons and the results stay in view.
    left->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    left->setMinimumHeight(120);
    auto* views = tight<QHBoxLayout>();
    views->setSpacing(2);
    for (QWidget* view : std::initializer_list<QWidget*>{outcomes_, grid_, values_, list_})
      views->addWidget(view, 1);
    auto* results = tight<QVBoxLayout>();
    QHBoxLayout* heading = control_row({summary_, apply_, heat_});
    heading->setStretch(0, 1);
    results->addLayout(heading);
    results->addLayout(views, 1);
    auto* row = tight<QHBoxLayout>(this);
    row->addWidget(left);
    row->addLayout(results, 1);

    subscriptions_.push_back(refresh_on(bench_.studies.changed));
    subscriptions_.push_back(bench_.documents_changed.subscribe([this] { form_->refresh(); }));
    subscriptions_.push_back(outcomes_->chosen.subscribe([this](std::size_t tally) { choose(tally); }));
    subscriptions_.push_back(grid_->chosen.subscribe([this](std::size_t tally) { choose(tally); }));
    subscriptions_.push_back(refresh_on(bench_.tuning.changed));
    follow_level();
  }

 private:
  std::vector<Subscription> listen_to(OpenLevel& /*level*/) override { return {}; }
  void showEvent(QShowEvent* /*event*/) override { form_->refresh(); }

  [[nodiscard]] const StudyFindings* findings() const {
    const auto& found = bench_.studies.findings();
    return found && *found ? &**found : nullptr;
  }

  void start() {
    const auto order = form_->order();
    if (!order) return show_error(order.error());
    bench_.tuning.forget();
    bench_.studies.start(*order);
  }

  /// After the refresh that a failed start may have asked for.
  void show_error(const std::string& why) {
    QTimer::singleShot(0, this, [this, why] { say(with_capital(why) + '.', "error"); });
  }

  void choose(std::size_t tally) {
    if (findings() == nullptr) return;
    bench_.studies.choose(tally, heat_->currentIndex() == 0
                                     ? std::nullopt
                                     : std::optional(static_cast<HeatKind>(heat_->currentIndex() - 1)));
  }

  void open(const QTreeWidgetItem& item) {
    if (const QVariant part = item.data(0, element_role); part.isValid()) shell_.reveal(to_handle(part));
    const QVariant failure = item.data(0, failure_role);
    if (!failure.isValid() || findings() == nullptr) return;
    const std::size_t tally = bench_.studies.chosen();
    show_failed_run(bench_, tally, findings()->tallies[tally].failures.at(failure.toUInt()));
    if (bench_.level() != nullptr) shell_.open(bench_.level()->document);
  }

  void say(const std::string& text, const char* tone) {
    summary_->setText(qt(text));
    set_tone(*summary_, tone);
  }

  void show_progress() {
    const Tuner* tuner = bench_.tuning.is_busy() ? bench_.tuning.tuner() : nullptr;
    const Progress* progress = tuner != nullptr ? bench_.tuning.progress() : bench_.studies.progress();
    bar_->setRange(0, progress != nullptr ? static_cast<int>(progress->total) : 0);
    bar_->setValue(progress != nullptr ? static_cast<int>(progress->done) : 0);
    if (progress == nullptr) return;
    const std::string doing =
        tuner == nullptr
            ? ""
            : fmt::format("{} {} = {}: ", tuner->next()->confirms ? "Confirming" : "Trying",
                          tuner->ranges.front().parameter.label(), tuner->next()->settings.front().second);
    say(fmt::format("{}{} of {} runs…", doing, progress->done.load(), progress->total.load()), "dim");
  }

  void show_tuning(const Tuner& tuner) {
    outcomes_->plot(tuning_plot(tuner));
    if (tuner.next() == nullptr)
      say(fmt::format("{} The search took {} runs.", tuner.verdict(), tuner.runs()),
          tuner.is_met() ? "" : "warning");
  }

  void refresh() override {
    const StudyController& controller = bench_.studies;
    run_->setText(controller.is_busy() ? "Cancel" : "Run");
    const Tuner* tuner = bench_.tuning.tuner();
    const bool is_busy = controller.is_busy() || bench_.tuning.is_busy();
    const bool has_grid = findings() != nullptr && findings()->order.sweeps.size() == 2;
    tuning_bar_->refresh();
    bar_->setVisible(is_busy);
    is_busy ? ticker_.start(100) : ticker_.stop();
    apply_->setVisible(bench_.tuning.can_apply());
    outcomes_->setVisible(!has_grid);
    grid_->setVisible(has_grid);
    list_->setVisible(tuner == nullptr);
    heat_->setVisible(tuner == nullptr);
    list_->clear();
    values_->setVisible(findings() != nullptr && !findings()->order.plots.empty());
    if (tuner != nullptr) return show_tuning(*tuner);
    if (findings() == nullptr) {
      outcomes_->plot(
          {"Run a playtest on many seeds, to see how often it is won, where it goes wrong, and what never "
           "runs."});
      if (!bench_.tuning.error().empty()) return say(with_capital(bench_.tuning.error()) + '.', "error");
      return say(controller.findings() && !controller.is_busy()
                     ? with_capital(controller.findings()->error()) + '.'
                     : "",
                 "error");
    }
    const Tally& tally = findings()->tallies[controller.chosen()];
    say(fmt::format("{}{}{}: {}passed {}, with 95% confidence.",
                    controller.is_outdated() ? "Before the last edit. " : "", counted(tally.runs, "run"),
                    tally.variant.empty() ? "" : " with " + tally.variant,
                    has_results(findings()->tallies) ? fmt::format("won {}, ", tally.win_rate().text()) : "",
                    tally.pass_rate().text()),
        controller.is_outdated() ? "dim" : "");
    has_grid ? grid_->plot(outcome_grid(*findings(), controller.chosen()))
             : outcomes_->plot(outcome_plot(*findings(), controller.chosen()));
    if (!tally.plots.empty()) values_->plot(expression_plot(tally));
    list(tally);
  }

  void list(const Tally& tally) {
    QTreeWidgetItem* failed =
        list_->add_heading(qt(fmt::format("Failed runs ({})", tally.runs - tally.passed)));
    for (uint index = 0; index < tally.failures.size(); ++index) {
      const Tally::Failure& failure = tally.failures[index];
      auto* item = new QTreeWidgetItem(
          failed, {qt(fmt::format("Seed {}, at {:.2f} s", failure.seed, seconds_in(failure.step)))});
      item->setIcon(0, icon("play", colours::error));
      item->setToolTip(
          0, as_tooltip(failure.problems.front().message + "\nClick to open the run at that moment."));
      item->setData(0, failure_role, index);
    }
    const std::vector<Tally::Coverage> unused = never_ran({&tally, 1});
    QTreeWidgetItem* idle =
        list_->add_heading(qt(fmt::format("Never ran ({} of {})", unused.size(), tally.coverage.size())));
    for (const Tally::Coverage& part : unused) {
      auto* item = new QTreeWidgetItem(
          idle, {qt(fmt::format("{}: {}", Path(part.file).filename().string(), part.name))});
      item->setToolTip(0, as_tooltip(fmt::format("{}:{}: {}", part.file, part.line, part.name)));
      item->setData(0, element_role, qt(part.element));
    }
  }

  static constexpr int failure_role = Qt::UserRole + 2;
  static constexpr int element_role = Qt::UserRole + 3;

  StudyForm* form_;
  TuningBar* tuning_bar_;
  QPushButton* apply_ = new QPushButton("Apply");
  HeatGrid* grid_ = new HeatGrid;
  QPushButton* run_ = new QPushButton("Run");
  QProgressBar* bar_ = new QProgressBar;
  QLabel* summary_ = paragraph("", "");
  QComboBox* heat_ = new QComboBox;
  PlotView* outcomes_ = new PlotView;
  PlotView* values_ = new PlotView;
  ItemList* list_ = new ItemList("The failed runs, and the parts that never ran, are listed here.");
  QTimer ticker_;
};

}  // namespace

QWidget* make_runs_panel(Shell& shell) {
  return new RunsPanel(shell);
}

}  // namespace skulk
