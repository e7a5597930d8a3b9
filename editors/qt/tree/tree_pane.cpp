#include "editors/qt/tree/tree_pane.h"

#include <QHeaderView>

#include "editors/compiler/project/node_text.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/tree/tree_canvas.h"

namespace skulk {

TreePane::TreePane(Shell& shell, const Document& document)
    : GraphPane(shell, document),
      trees_in_strip_(strip_->addWidget(trees_)),
      history_subscription_(
          shell.bench.history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
            if (cause != ChangeCause::preview) follow_trees();
          })) {
  trees_->setObjectName("trees");
  trees_->setFocusPolicy(Qt::NoFocus);
  trees_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  connect(trees_, &QComboBox::activated, this, [this] { show_tree(to_handle(trees_->currentData())); });
  fill_strip({"add-node", "frame", "turn-tree"});
  follow_trees();
  if (canvas() == nullptr) show_page(make_contents_list());
}

void TreePane::follow_trees() {
  const Project& project = shell_.bench.project;
  if (project.elements().find(root) == nullptr) return;
  const std::vector<Handle> trees = children_of(project, root, tree_type);
  trees_->clear();
  for (const Handle tree : trees) trees_->addItem(qt(node_title(project[tree])), qt(tree));
  trees_in_strip_->setVisible(trees.size() > 1);
  const Handle shown = canvas() != nullptr ? canvas()->graph : Handle::none;
  if (trees.empty()) {
    if (canvas() != nullptr) show_page(make_contents_list());
    return;
  }
  const Handle wanted =
      std::ranges::count(trees, shown) > 0 ? shown : main_tree(project, root).value_or(Handle::none);
  show_tree(std::ranges::count(trees, wanted) > 0 ? wanted : trees.front());
}

void TreePane::show_tree(Handle tree) {
  trees_->setCurrentIndex(trees_->findData(qt(tree)));
  if (canvas() == nullptr || canvas()->graph != tree) show_page(new TreeCanvas(shell_, tree));
}

void TreePane::frame() {
  const Selection& selection = shell_.bench.selection;
  const Handle tree =
      selection.empty() ? Handle::none : graph_of(shell_.bench.project, selection.handles().back());
  if (tree != Handle::none && shell_.bench.project[tree].parent == root) show_tree(tree);
  GraphPane::frame();
}

QWidget* TreePane::make_contents_list() {
  const Project& project = shell_.bench.project;
  const TreeCatalogue catalogue(project, document);
  auto* list = new ItemList("This file has no tree. Behaviour ▸ Tree ▸ New tree in this file adds one.", 2);
  list->header()->resizeSection(0, 300);
  for (const auto& [title, entries] :
       {std::pair{"Included trees", &catalogue.trees}, {"Node models", &catalogue.models}}) {
    QTreeWidgetItem* group = entries->empty() ? nullptr : list->add_heading(title);
    for (const auto& [id, element] : *entries) {
      const bool is_tree = project.type_of(element) == &tree_type;
      auto* item = new QTreeWidgetItem(
          group, {qt(id), qt(is_tree ? project.document_of(element).path : project[element].tag)});
      item->setIcon(0, icon(is_tree ? "tree" : is_games_model(project, element) ? "game" : "unknown"));
      item->setData(0, Qt::UserRole, qt(is_tree ? element : Handle::none));
      for (const Handle port : is_tree ? std::vector<Handle>() : project[element].children)
        new QTreeWidgetItem(item, {qt(id_of(project, port)),
                                   qt(fmt::format("{}  {}", project[port].tag,
                                                  trim(project[port].text(content_name).value_or(""))))});
    }
  }
  connect(list, &QTreeWidget::itemClicked, this,
          [this](QTreeWidgetItem* item) { shell_.reveal(to_handle(item->data(0, Qt::UserRole))); });
  return list;
}

}  // namespace skulk
