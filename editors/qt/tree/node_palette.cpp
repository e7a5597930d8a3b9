#include "editors/qt/tree/node_palette.h"

#include <QLineEdit>

#include "editors/compiler/project/node_text.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/tree/tree_painter.h"

namespace skulk {

namespace {

class NodePalette final : public QWidget {
 public:
  NodePalette(Shell& shell, std::function<void(const NodeChoice&)> chosen) : shell_(shell) {
    list_->setObjectName("node-palette");
    list_->drag_as(node_mime_type);
    lay_out_with_search(*this, *search_, *list_);
    connect(list_, &QTreeWidget::itemActivated, this,
            [this, chosen = std::move(chosen)](QTreeWidgetItem* item) {
              const auto found = std::ranges::find(
                  choices_, item->data(0, ItemList::drag_role).toString().toStdString(), &NodeChoice::key);
              if (found != choices_.end()) chosen(NodeChoice(*found));
            });
    const auto later = [this] { fill_later_.request(); };
    subscriptions_ = {shell.graph_shown.subscribe(later), shell.bench.checked.subscribe(later)};
    later();
  }

 private:
  void fill() {
    const Project& project = shell_.bench.project;
    const Handle graph = shell_.shown_graph();
    std::vector<NodeChoice> choices =
        node_choices(project, shell_.bench.library,
                     graph != Handle::none && project.type_of(graph) == &tree_type ? graph : Handle::none);
    const bool are_same = std::ranges::equal(choices, choices_, {}, &NodeChoice::key, &NodeChoice::key);
    choices_ = std::move(choices);
    if (are_same) return;
    list_->clear();
    QTreeWidgetItem* group = nullptr;
    for (const NodeChoice& choice : choices_) {
      const QString heading = qt(name_of(choice.kind)) + 's';
      if (group == nullptr || group->text(0) != heading) group = list_->add_heading(heading);
      auto* item = new QTreeWidgetItem(group, {qt(choice.id)});
      item->setIcon(0, icon(choice.icon(), colour_of(choice.kind)));
      item->setToolTip(
          0, as_tooltip(choice.help(project) +
                        "\nDrag it onto the tree, or double-click to add it to the selected node."));
      item->setData(0, ItemList::search_role, qt(choice.search_words(project)));
      item->setData(0, ItemList::drag_role, qt(choice.key()));
    }
    list_->filter(search_->text());
  }

  Shell& shell_;
  ItemList* list_ = new ItemList("");
  QLineEdit* search_ = search_box("Search by name or by what it does");
  std::vector<NodeChoice> choices_;
  Deferred fill_later_{[this] { fill(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace

QWidget* make_node_palette(Shell& shell, std::function<void(const NodeChoice&)> chosen) {
  return new NodePalette(shell, std::move(chosen));
}

}  // namespace skulk
