#include "editors/qt/graph/debug_panel.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QSplitter>
#include <QToolBar>

#include "editors/compiler/brains/built_in_events.h"
#include "editors/compiler/project/node_text.h"
#include "editors/model/tree/tree_edits.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/search_popup.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/graph/graph_marks.h"
#include "editors/qt/graph/readings_view.h"

namespace skulk {

namespace {

class DebugPanel final : public QWidget {
 public:
  explicit DebugPanel(Shell& shell)
      : shell_(shell), debugger_(shell.bench.debugger), project_(shell.bench.project) {
    auto* lists = new QSplitter;
    set_up(*log_, "debug-log", {}, 64);
    set_up(*breakpoints_, "breakpoints", {"Breakpoint", "Only if"}, 170);
    set_up(*stubs_, "stubs", {"Stub", "Results"}, 120);
    lists->addWidget(log_);
    lists->addWidget(make_readings_view(shell));
    lists->addWidget(make_stops());
    lists->addWidget(stubs_);
    stubs_->setMinimumWidth(210);
    lists->setSizes({3400, 4800, 2400, 2000});
    stubs_->setToolTip("S succeeds, F fails, R runs on and K is skipped. A stub cycles through its letters.");
    auto* layout = tight<QVBoxLayout>(this);
    layout->addWidget(make_strip());
    layout->addWidget(lists, 1);
    connect(breakpoints_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
      answer(debugger_.breakpoints.set_condition(to_handle(item->data(0, Qt::UserRole)),
                                                 item->text(1).toStdString()));
    });
    connect(stubs_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
      answer(debugger_.set_stub(item->text(0).toStdString(), item->text(1).toStdString()));
    });
    const auto later = [this] { fill_later_.request(); };
    subscriptions_ = {debugger_.changed.subscribe([this] { refresh(); }),
                      debugger_.breakpoints.changed.subscribe(later), shell.bench.checked.subscribe(later),
                      debugger_.logged.subscribe([this](const Debugger::LogLine& line) { add_line(line); }),
                      debugger_.log_cleared.subscribe([this, later] {
                        log_->clear();
                        later();
                      })};
    refresh();
  }

 private:
  void set_up(ItemList& list, const char* name, const QStringList& headings, int first_width) {
    list.setObjectName(name);
    list.setRootIsDecorated(false);
    list.setHeaderHidden(headings.empty());
    list.setHeaderLabels(headings);
    list.header()->resizeSection(0, first_width);
    connect(&list, &QTreeWidget::itemClicked, this, [this, &list](QTreeWidgetItem* item, int column) {
      column == 1 && item->flags().testFlag(Qt::ItemIsEditable)
          ? list.editItem(item, 1)
          : shell_.reveal(to_handle(item->data(0, Qt::UserRole)));
    });
  }

  QToolBar* make_strip() {
    auto* strip = new QToolBar;
    strip->setIconSize({16, 16});
    agent_ = icon_button("agent", "Choose the agent to watch", [this] { offer_agents(); });
    agent_->setObjectName("watched-agent");
    agent_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    strip->addWidget(agent_);
    for (const char* id : {"dry-run", "think", "pass-second", "restart-dry-run"}) {
      strip->addAction(shell_.commands[id]);
      static_cast<QToolButton*>(strip->widgetForAction(shell_.commands[id]))
          ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    strip->addSeparator();
    event_->setObjectName("event-to-send");
    event_->setEditable(true);
    event_->setInsertPolicy(QComboBox::NoInsert);
    event_->setFixedWidth(150);
    event_->lineEdit()->setPlaceholderText("Event");
    strip->addWidget(event_);
    const auto send = [this] {
      answer(debugger_.session() != nullptr ? debugger_.send_event(event_->currentText().toStdString())
                                            : Result<>());
    };
    connect(event_->lineEdit(), &QLineEdit::returnPressed, this, send);
    send_ = icon_button("event", "Send the event to the watched agent's chart", send);
    send_->setObjectName("send-event");
    send_->setText("Send");
    send_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    strip->addWidget(send_);
    return strip;
  }

  QWidget* make_stops() {
    auto* stops = new QWidget;
    auto* layout = tight<QVBoxLayout>(stops);
    state_->setObjectName("debug-state");
    state_->setContentsMargins(6, 4, 6, 4);
    layout->addWidget(state_);
    layout->addWidget(breakpoints_, 1);
    return stops;
  }

  void answer(const Result<>& result) {
    if (!result) tell(*this, "That cannot be done", result.error());
    fill_later_.request();
  }

  [[nodiscard]] std::string name_of_part(Handle element) const {
    return is_node(project_, element) ? node_caption(project_, element) : describe(project_, element);
  }

  void offer_agents() {
    PlayControl& play = shell_.bench.level()->play;
    const World& world = play.session()->world();
    std::vector<SearchChoice> choices;
    for (Index agent = 0; agent < world.state().identities.size(); ++agent) {
      const Identity& identity = world.state().identities[agent];
      const ArchetypeDef& archetype = world.definitions().archetypes[identity.archetype];
      if (identity.alive != 0)
        choices.push_back({icon("agent", archetype.colour), qt(name_of(world.definitions(), identity)),
                           qt(archetype.id), "", [&play, agent] { play.watch(agent); }});
    }
    show_search_popup(*this, {agent_->mapToGlobal(QPoint(0, -300)), QSize(280, 300)}, "Watch",
                      std::move(choices));
  }

  void refresh() {
    const bool runs = debugger_.session() != nullptr;
    const bool is_in_play = runs && debugger_.dry_run() == nullptr;
    agent_->setEnabled(is_in_play);
    agent_->setText(is_in_play ? as_caption(debugger_.agent_name()) : "No agent");
    const bool is_stopped = runs && project_.elements().find(debugger_.hit()) != nullptr;
    state_->setText(qt(
        !runs ? ""
              : fmt::format("{}{:.2f} s",
                            is_stopped ? fmt::format("Stopped at {} · ", name_of_part(debugger_.hit())) : "",
                            debugger_.seconds())));
    state_->setVisible(runs);
    set_tone(*state_, is_stopped ? "error" : "dim");
    stubs_->setVisible(debugger_.dry_run() != nullptr);
    const BrainSources* brain = runs ? &debugger_.brain() : nullptr;
    send_->setEnabled(runs && brain->recipe.chart != Handle::none);
    event_->setEnabled(send_->isEnabled());
    if (std::exchange(listed_brain_, brain) == brain || !runs) return;
    const QString typed = event_->currentText();
    event_->clear();
    // The chart's own results go last.
    for (const bool is_result : {false, true}) {
      for (const std::string& name : brain->events) {
        if (name.starts_with("done.") == is_result) event_->addItem(qt(name));
      }
    }
    for (const std::string& name : built_in_events(project_)) {
      if (!brain->events.contains(name)) event_->addItem(qt(name));
    }
    event_->setCurrentText(typed.isEmpty() ? event_->itemText(0) : typed);
  }

  void fill_lists() {
    const auto add = [](ItemList& list, const std::string& name, const std::string& value) {
      auto* item = new QTreeWidgetItem({qt(name), qt(value)});
      item->setFlags(item->flags() | Qt::ItemIsEditable);
      item->setToolTip(0, as_tooltip(name));
      list.addTopLevelItem(item);
      return item;
    };
    const QSignalBlocker quiet_breakpoints(breakpoints_);
    breakpoints_->clear();
    for (const auto& [element, condition] : debugger_.breakpoints.all()) {
      if (project_.elements().find(element) == nullptr) continue;
      QTreeWidgetItem* item = add(*breakpoints_, name_of_part(element), condition);
      item->setIcon(0, icon("breakpoint", colours::error));
      item->setData(0, Qt::UserRole, qt(element));
    }
    stubs_->clear();
    for (const auto& [id, letters] : debugger_.stubs()) add(*stubs_, id, letters);
  }

  void add_line(const Debugger::LogLine& line) {
    constexpr int most_kept = 2000;
    const bool follows = log_->verticalScrollBar()->value() == log_->verticalScrollBar()->maximum();
    auto* item = new QTreeWidgetItem(log_, {qt(fmt::format("{:.2f} s", line.seconds)), qt(line.text)});
    item->setData(0, Qt::UserRole, qt(line.element));
    item->setForeground(0, qt(colours::dim));
    item->setIcon(1, icon("breakpoint", colour_of(line.status)));
    item->setToolTip(1, as_tooltip(line.text));
    if (log_->topLevelItemCount() > most_kept) delete log_->topLevelItem(0);
    if (follows) scroll_later_.request();
  }

  Shell& shell_;
  Debugger& debugger_;
  const Project& project_;
  ItemList* log_ = new ItemList("Press Play, or start a dry run, to see what a brain does.", 2);
  ItemList* breakpoints_ = new ItemList("F9 puts a breakpoint on the selected node, state or transition.", 2);
  ItemList* stubs_ = new ItemList("Nothing needs a stub.", 2);
  QToolButton* agent_ = nullptr;
  QToolButton* send_ = nullptr;
  QComboBox* event_ = new QComboBox;
  QLabel* state_ = status_label("dim", Qt::AlignLeft);
  const BrainSources* listed_brain_ = nullptr;
  Deferred fill_later_{[this] { fill_lists(); }};
  Deferred scroll_later_{[this] { log_->scrollToBottom(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace

QWidget* make_debug_panel(Shell& shell) {
  return new DebugPanel(shell);
}

}  // namespace skulk
