#include "editors/qt/playtest/playtest_pane.h"

#include <QHeaderView>
#include <QVBoxLayout>

#include "core/assets/lookup.h"
#include "core/assets/playtest_types.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

namespace {

std::pair<std::string, Colour> verdict_on(const PlaytestBoard& board, const Document& playtest) {
  const PlaytestBoard::Entry* entry = board.entry_of(playtest);
  if (board.is_waiting(playtest)) return {"running…", colours::accent};
  if (entry == nullptr) return {"not run", colours::faint};
  const std::string verdict = entry->has_passed() ? "passed" : entry->error.empty() ? "failed" : "cannot run";
  if (entry->is_outdated) return {verdict + " before", colours::dim};
  return {verdict, entry->has_passed() ? colours::success : colours::error};
}

std::string when_a_cue_comes(const Element& cue, const CueType& type) {
  if (cue.given(type.at)) return fmt::format("at {} s", format_number(cue[type.at] + cue[type.after]));
  return cue[type.after] > 0 ? fmt::format("{} s later", format_number(cue[type.after])) : "then";
}

class PlaytestPanel final : public QWidget {
 public:
  explicit PlaytestPanel(Shell& shell) : shell_(shell) {
    auto* bar = new QToolBar;
    bar->setOrientation(Qt::Vertical);
    bar->setIconSize({16, 16});
    bar->addActions({shell.commands["run-playtests"], shell.commands["cancel-playtests"],
                     shell.commands["new-playtest"]});
    list_->setObjectName("playtests");
    list_->setRootIsDecorated(false);
    list_->header()->resizeSection(0, 200);
    list_->header()->resizeSection(1, 100);
    auto* row = tight<QHBoxLayout>(this);
    row->addWidget(bar);
    row->addWidget(list_, 1);
    connect(list_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
      if (const Document* playtest =
              shell_.bench.project.document(item->data(0, Qt::UserRole).toString().toStdString()))
        shell_.open(*playtest);
    });
    const auto later = [this] { refresh_later_.request(); };
    subscriptions_ = {shell.bench.playtests.changed.subscribe(later),
                      shell.bench.documents_changed.subscribe(later)};
    later();
  }

 private:
  void refresh() {
    const Project& project = shell_.bench.project;
    int rows = 0;
    for (const Document& playtest : project.documents()) {
      if (playtest.kind != DocumentKind::playtest) continue;
      QTreeWidgetItem* item =
          rows < list_->topLevelItemCount() ? list_->topLevelItem(rows) : new QTreeWidgetItem(list_);
      ++rows;
      const auto [verdict, colour] = verdict_on(shell_.bench.playtests, playtest);
      const PlaytestBoard::Entry* entry = shell_.bench.playtests.entry_of(playtest);
      std::string detail = entry != nullptr && !entry->error.empty() ? entry->error
                           : playtest.error                          ? ""
                                            : project[playtest.root()][playtest_type.shows];
      if (entry != nullptr && !entry->result.failures.empty() &&
          project.elements().find(entry->result.failures[0].element) != nullptr)
        detail = diagnose_failure(project, entry->result.failures[0], entry->result.seed).message;
      item->setIcon(0, icon("playtest", colour));
      item->setText(0, qt(playtest.name()));
      item->setData(0, Qt::UserRole, qt(playtest.path));
      item->setText(1, qt(verdict));
      item->setForeground(1, qt(colour));
      item->setText(2, qt(detail));
      item->setToolTip(2, as_tooltip(detail));
    }
    while (list_->topLevelItemCount() > rows) delete list_->topLevelItem(rows);
    shell_.commands.refresh();
  }

  Shell& shell_;
  ItemList* list_ = new ItemList(
      "A playtest plays a level and checks what happens. Add one with the button on the left.", 3);
  Deferred refresh_later_{[this] { refresh(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace

PlaytestPane::PlaytestPane(Shell& shell, const Document& document) : ListPane(shell, document) {
  bar_->addActions(
      {shell.commands["run-playtest"], shell.commands["watch-playtest"], shell.commands["record-playtest"]});
  bar_->addSeparator();
  const auto is_cue = [](const TypeDecl& type) { return dynamic_cast<const CueType*>(&type) != nullptr; };
  add_menu_of("Check", std::not_fn(is_cue));
  add_menu_of("Input", is_cue);
  footer_->setText(
      "Add what must always, never or eventually hold. Script the inputs, or press Record and play.");
  subscriptions_.push_back(shell.bench.playtests.changed.subscribe([this] { refresh_soon(); }));
}

std::string PlaytestPane::heading() const {
  const Project& project = shell_.bench.project;
  return project[root]
      .given(playtest_type.shows)
      .value_or(fmt::format("Play {} for {} s", playtest_level(project, root),
                            format_number(project[root][playtest_type.seconds])));
}

ListPane::Remark PlaytestPane::remark_on(Handle element) const {
  const Project& project = shell_.bench.project;
  const PlaytestBoard::Entry* entry = shell_.bench.playtests.entry_of(document);
  const bool is_current = entry != nullptr && !entry->is_outdated && entry->error.empty();
  if (is_current) {
    const auto failure = std::ranges::find(entry->result.failures, element, &PlaytestFailure::element);
    if (failure != entry->result.failures.end())
      return {fmt::format("failed at {:.2f} s", seconds_in(failure->step)), colours::error,
              (element == root ? "" : "It ") + failure->what};
  }
  if (element == root) {
    const auto [verdict, colour] = verdict_on(shell_.bench.playtests, document);
    return {verdict, colour, entry != nullptr && !entry->is_outdated ? entry->error : ""};
  }
  if (const auto* cue = dynamic_cast<const CueType*>(project.type_of(element)))
    return {when_a_cue_comes(project[element], *cue), colours::dim,
            project[element].given(cue->when) ? "when " + project[element][cue->when] : ""};
  if (!is_current || dynamic_cast<const AssertionType*>(project.type_of(element)) == nullptr) return {};
  const auto met = entry->result.met.find(element);
  return {met == entry->result.met.end() ? "held" : fmt::format("true at {:.2f} s", seconds_in(met->second)),
          colours::success};
}

QWidget* make_playtest_panel(Shell& shell) {
  return new PlaytestPanel(shell);
}

}  // namespace skulk
