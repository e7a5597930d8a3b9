#include <QComboBox>
#include <QHeaderView>
#include <QTimer>

#include "editors/qt/analysis/level_panel.h"
#include "editors/qt/analysis/stack_plot.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {

QIcon swatch_of(Colour colour) {
  QPixmap square(10, 10);
  square.fill(qt(colour));
  return square;
}

class ProfilerPanel final : public LevelPanel {
 public:
  explicit ProfilerPanel(Shell& shell) : LevelPanel(shell) {
    grouping_->setObjectName("profile-grouping");
    grouping_->addItems({"By system", "By archetype", "By node"});
    grouping_->setFocusPolicy(Qt::NoFocus);
    summary_->setObjectName("profile-summary");
    plot_->setObjectName("profile-plot");
    plot_->setToolTip("Click to go back to that moment.");
    rows_->setObjectName("profile-rows");
    rows_->setToolTip("Click a row to plot it alone, and again for all. Double-click a node to open it.");
    rows_->setRootIsDecorated(false);
    rows_->setSelectionMode(QAbstractItemView::NoSelection);
    rows_->setFocusPolicy(Qt::NoFocus);
    rows_->header()->setStretchLastSection(false);
    rows_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    rows_->header()->resizeSection(1, 68);
    rows_->header()->resizeSection(2, 42);

    plot_->setMinimumHeight(150);
    rows_->setMinimumHeight(150);
    auto* column = tight<QVBoxLayout>(this);
    column->addLayout(control_row({grouping_, nullptr}));
    column->addLayout(control_row({summary_}));
    column->addWidget(plot_, 1);
    column->addWidget(rows_, 1);

    connect(grouping_, &QComboBox::currentIndexChanged, this, [this] {
      alone_.reset();
      refresh();
    });
    connect(rows_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* row) {
      const Key key{series_of(*row).name, series_of(*row).source};
      alone_ = alone_ == key ? std::nullopt : std::optional(key);
      refresh();
    });
    connect(rows_, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* row) {
      if (const Handle node = series_of(*row).source; bench_.project.elements().find(node) != nullptr)
        shell_.reveal(node);
    });
    subscriptions_.push_back(plot_->chosen.subscribe([this](Step step) {
      if (bench_.level() != nullptr) bench_.level()->play.seek(step);
    }));
    pace_.setSingleShot(true);
    pace_.callOnTimeout([this] { refresh(); });
    follow_level();
  }

 private:
  using Key = std::pair<std::string, Handle>;

  void showEvent(QShowEvent* /*event*/) override { refresh(); }

  std::vector<Subscription> listen_to(OpenLevel& level) override {
    return {level.play.stepped.subscribe([this, &level] {
      if (!pace_.isActive()) pace_.start(level.play.state() == PlayState::playing ? 250 : 0);
    })};
  }

  [[nodiscard]] const Breakdown::Series& series_of(QTreeWidgetItem& row) const {
    return plot_->breakdown().series.at(static_cast<std::size_t>(rows_->indexOfTopLevelItem(&row)));
  }

  void refresh() override {
    if (!isVisible()) return;
    Breakdown costs = bench_.level() == nullptr
                          ? Breakdown()
                          : bench_.level()->play.profile().breakdown(
                                static_cast<Grouping>(grouping_->currentIndex()), bench_.project);
    summary_->setText(
        costs.steps.empty()
            ? QString()
            : qt(fmt::format("{} · {:.2f} ms a step\n{:.0f}% of a 60 Hz frame · slowest {:.2f} ms",
                             counted(costs.agents, "agent"), costs.mean, costs.mean / 10 * steps_per_second,
                             costs.slowest)));
    // The rows stay, so that one can be clicked while it plays.
    const int count = static_cast<int>(costs.series.size());
    while (rows_->topLevelItemCount() > count) delete rows_->topLevelItem(count);
    while (rows_->topLevelItemCount() < count) new QTreeWidgetItem(rows_);
    std::optional<std::size_t> singled_out;
    for (std::size_t index = 0; index < costs.series.size(); ++index) {
      const Breakdown::Series& series = costs.series[index];
      const bool is_alone = alone_ == Key(series.name, series.source);
      if (is_alone) singled_out = index;
      QTreeWidgetItem& row = *rows_->topLevelItem(static_cast<int>(index));
      QFont font = rows_->font();
      font.setBold(is_alone);
      row.setFont(0, font);
      row.setIcon(0, swatch_of(series_colour(index)));
      row.setText(0, qt(series.name));
      row.setText(1, qt(fmt::format("{:.3f} ms", series.mean)));
      row.setText(2, qt(fmt::format("{:.0f}%", 100 * series.mean / costs.mean)));
      for (const int column : {1, 2}) row.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    plot_->plot(std::move(costs), singled_out);
  }

  QComboBox* grouping_ = new QComboBox;
  QLabel* summary_ = status_label("dim", Qt::AlignLeft);
  StackPlot* plot_ = new StackPlot;
  ItemList* rows_ = new ItemList("", 3);
  std::optional<Key> alone_;
  QTimer pace_;
};

}  // namespace

QWidget* make_profiler_panel(Shell& shell) {
  return new ProfilerPanel(shell);
}

}  // namespace skulk
