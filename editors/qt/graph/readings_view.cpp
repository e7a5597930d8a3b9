#include "editors/qt/graph/readings_view.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QSplitter>

#include "editors/analysis/why/readings.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/plot_view.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

namespace {

class ReadingsView final : public QSplitter {
 public:
  explicit ReadingsView(Shell& shell) : shell_(shell), debugger_(shell.bench.debugger) {
    list_->setObjectName("readings");
    list_->setIndentation(6);
    list_->setMinimumWidth(200);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->header()->resizeSection(0, 100);
    plot_->setObjectName("reading-plot");
    addWidget(list_);
    addWidget(plot_);
    setSizes({1000, 1000});
    connect(list_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
      plotted_ = item->data(0, Qt::UserRole).toString().toStdString();
      refresh();
    });
    connect(list_, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
      if (const Handle element = to_handle(item->data(1, Qt::UserRole));
          shell_.bench.project.elements().find(element) != nullptr)
        shell_.reveal(element);
    });
    subscriptions_ = {debugger_.changed.subscribe([this] { refresh_later_.request(); }),
                      debugger_.log_cleared.subscribe([this] { history_.clear(); })};
  }

 protected:
  void showEvent(QShowEvent* event) override {
    QSplitter::showEvent(event);
    refresh();
  }

 private:
  void refresh() {
    if (!isVisible()) return;
    PlaySession* run = debugger_.session();
    const std::vector<Reading> readings =
        run != nullptr ? readings_of(*run->level(), run->world(), debugger_.agent()) : std::vector<Reading>();
    if (!std::ranges::equal(readings, ids_, {}, &Reading::id)) rebuild(readings);
    for (std::size_t index = 0; index < readings.size(); ++index) {
      items_[index]->setText(1, qt(readings[index].text));
      items_[index]->setToolTip(1, as_tooltip(readings[index].text));
    }

    // A dry run has no recording to look back in.
    const bool can_plot = run != nullptr && debugger_.dry_run() == nullptr;
    plot_->setVisible(can_plot);
    if (!can_plot) return;
    const auto now = std::ranges::find(readings, plotted_, &Reading::id);
    if (!plotted_.empty())
      history_.follow(run->recording(), run->now(), debugger_.agent_name(), plotted_,
                      now == readings.end() ? std::nullopt : now->number);
    PlotView::Content content{plotted_};
    for (const auto& [step, value] : history_.values())
      content.points.push_back({seconds_in(step), value, value, value});
    if (plotted_.empty() || content.points.empty()) content = {"Click a number to plot it over time."};
    plot_->plot(std::move(content));
  }

  void rebuild(std::span<const Reading> readings) {
    const int scrolled = list_->verticalScrollBar()->value();
    list_->clear();
    ids_.clear();
    items_.clear();
    QTreeWidgetItem* group = nullptr;
    for (const Reading& reading : readings) {
      if (group == nullptr || group->text(0) != qt(reading.group))
        group = list_->add_heading(qt(reading.group));
      auto* item = items_.emplace_back(new QTreeWidgetItem(group, {qt(reading.name)}));
      item->setData(0, Qt::UserRole, qt(ids_.emplace_back(reading.id())));
      item->setData(1, Qt::UserRole, qt(reading.element));
      item->setToolTip(0, as_tooltip(reading.name));
      item->setForeground(1, qt(colours::hot));
      if (ids_.back() == plotted_) item->setSelected(true);
    }
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
  }

  Shell& shell_;
  Debugger& debugger_;
  ItemList* list_ = new ItemList(
      "In Play, the watched agent's attributes, effects, squad keys, claims and scores show here.", 2);
  PlotView* plot_ = new PlotView;
  std::vector<std::string> ids_;
  std::vector<QTreeWidgetItem*> items_;
  std::string plotted_;
  ReadingPlot history_;
  Deferred refresh_later_{[this] { refresh(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace

QWidget* make_readings_view(Shell& shell) {
  return new ReadingsView(shell);
}

}  // namespace skulk
