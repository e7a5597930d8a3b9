#include "editors/qt/graph/graph_pane.h"

#include "editors/qt/common/commands.h"

namespace skulk {

GraphPane::GraphPane(Shell& shell, const Document& document)
    : Pane(document),
      shell_(shell),
      subscription_(shell.bench.debugger.changed.subscribe([this] { show_watched(); })) {
  strip_->setIconSize({16, 16});
  tight<QVBoxLayout>(this)->addWidget(strip_);
}

void GraphPane::fill_strip(std::initializer_list<const char*> commands) {
  if (document.kind == DocumentKind::tree) strip_->addAction(shell_.commands["step-out"]);
  for (const char* id : commands) {
    // Its own action, since a command is enabled only for the tab that was last used.
    const QAction& command = *shell_.commands[id];
    QAction* action = strip_->addAction(command.icon(), command.iconText(), this, [this, id] {
      setFocus();
      shell_.commands[id]->trigger();
    });
    action->setToolTip(command.toolTip());
    auto* button = static_cast<QToolButton*>(strip_->widgetForAction(action));
    button->setObjectName(QString("strip:") + id);
    if (id == *commands.begin()) button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  }
  strip_->addSeparator();
  strip_->addActions(
      {shell_.commands["toggle-breakpoint"], shell_.commands["follow-running"], shell_.commands["dry-run"]});
  static_cast<QToolButton*>(strip_->widgetForAction(shell_.commands["dry-run"]))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  watching_->setObjectName("watching");
  strip_->addWidget(watching_);
}

void GraphPane::show_page(QWidget* page) {
  const bool had_focus = hasFocus();
  // The old page may be the one whose click asked for this.
  if (page_ != nullptr) {
    page_->hide();
    page_->deleteLater();
  }
  page_ = page;
  canvas_ = dynamic_cast<GraphCanvas*>(page);
  layout()->addWidget(page);
  setFocusProxy(page);
  if (isVisible()) {
    page->show();
    layout()->activate();
  }
  if (had_focus) setFocus();
  show_watched();
  shell_.graph_shown();
}

void GraphPane::frame() {
  if (canvas_ != nullptr) canvas_->frame();
}

void GraphPane::reveal_selection() {
  if (canvas_ == nullptr || !canvas_->shows_selection()) frame();
}

void GraphPane::select_all() {
  if (canvas_ != nullptr) canvas_->select_all();
}

void GraphPane::show_watched() {
  const Debugger& debugger = shell_.bench.debugger;
  if (debugger.session() == nullptr || canvas_ == nullptr) {
    watching_->clear();
  } else if (std::ranges::count(debugger.brain().graphs, canvas_->graph) == 0) {
    watching_->setText(debugger.dry_run() != nullptr ? "The dry run does not run this"
                                                     : "Select an agent that runs this");
  } else {
    watching_->setText(debugger.dry_run() != nullptr ? "Dry run" : "Watching " + qt(debugger.agent_name()));
  }
}

}  // namespace skulk
