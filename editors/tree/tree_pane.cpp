#include "editors/tree/tree_pane.h"

#include <QToolBar>

#include "core/assets/lookup.h"
#include "core/assets/tree_types.h"
#include "editors/common/qt_values.h"
#include "editors/workbench/tree/node_text.h"

namespace skulk {

TreePane::TreePane(Shell& shell, const Document& document) : Pane(document), shell_(shell) {
  const Project& project = shell.bench.project;
  const std::vector<Handle> trees = children_of(project, root, tree_type);
  for (const Handle tree : trees) trees_->addItem(qt(node_title(project[tree])), qt(tree));
  connect(trees_, &QComboBox::activated, this, [this] { show_tree(to_handle(trees_->currentData())); });

  auto* strip = new QToolBar;
  strip->setIconSize({16, 16});
  strip->addWidget(trees_)->setVisible(trees.size() > 1);
  strip->addAction(shell.commands["add-node"]);
  static_cast<QToolButton*>(strip->widgetForAction(shell.commands["add-node"]))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  strip->addAction(shell.commands["frame"]);
  strip->addWidget(stretching_gap());
  watching_->setObjectName("watching");
  strip->addWidget(watching_);
  tight<QVBoxLayout>(this)->addWidget(strip);

  show_tree(main_tree(project, root).value_or(trees.front()));
  subscriptions_.push_back(shell.bench.level_opened.subscribe([this] { follow_play(); }));
  follow_play();
}

void TreePane::show_tree(Handle tree) {
  if (canvas_ != nullptr && canvas_->controller.tree == tree) return;
  delete canvas_;
  canvas_ = new TreeCanvas(shell_, tree);
  trees_->setCurrentIndex(trees_->findData(qt(tree)));
  layout()->addWidget(canvas_);
  setFocusProxy(canvas_);
  subscriptions_.push_back(canvas_->controller.layout_changed.subscribe([this] { show_activity(); }));
  show_activity();
}

void TreePane::frame() {
  const Project& project = shell_.bench.project;
  for (const Handle tree : children_of(project, root, tree_type)) {
    const Selection& selection = shell_.bench.selection;
    if (!selection.empty() && project.elements().is_within(selection.handles().back(), tree)) show_tree(tree);
  }
  canvas_->frame();
}

void TreePane::select_all() {
  std::vector<Handle> nodes = shell_.bench.project.elements().subtree(canvas_->controller.tree);
  std::erase(nodes, canvas_->controller.tree);
  shell_.bench.selection.set(nodes);
}

void TreePane::follow_play() {
  OpenLevel* level = shell_.bench.level();
  play_subscription_ =
      level != nullptr ? level->play.stepped.subscribe([this] { show_activity(); }) : nullptr;
}

void TreePane::show_activity() {
  const OpenLevel* level = shell_.bench.level();
  const PlaySession* play = level != nullptr ? level->play.session() : nullptr;
  const Handle agent = play != nullptr ? level->play.watched() : Handle::none;
  if (canvas_->show_activity(play, agent)) {
    watching_->setText("Watching " + qt(shell_.bench.project[agent].id()));
  } else {
    watching_->setText(play != nullptr ? "Select an agent that runs this tree" : "");
  }
}

}  // namespace skulk
