#include "editors/tree/node_palette.h"

#include "editors/common/qt_values.h"
#include "editors/common/shell.h"
#include "editors/common/theme.h"
#include "editors/common/widgets.h"
#include "editors/tree/node_card.h"

namespace skulk {

std::string_view name_of(NodeKind kind) {
  constexpr std::array names{"Control", "Decorator", "Action", "Condition"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<const NodeType*> sorted_node_types(const NodeLibrary& library) {
  std::vector<const NodeType*> types;
  for (const auto& type : library.types()) types.push_back(type.get());
  std::ranges::sort(types, {}, [](const NodeType* type) { return std::pair(type->kind, type->label()); });
  return types;
}

QWidget* make_node_palette(const NodeLibrary& library, std::function<void(const NodeType&)> chosen) {
  auto* list = new ItemList("");
  list->setObjectName("node-palette");
  list->drag_as(node_mime_type);
  QTreeWidgetItem* group = nullptr;
  for (const NodeType* type : sorted_node_types(library)) {
    const QString heading = qt(name_of(type->kind)) + 's';
    if (group == nullptr || group->text(0) != heading) group = list->add_heading(heading);
    auto* item = new QTreeWidgetItem(group, {qt(type->label())});
    item->setIcon(0, icon(type->facts.icon, colour_of(type->kind)));
    item->setToolTip(0, as_tooltip(fmt::format(
                            "{}\nDrag it onto the tree, or double-click to add it to the selected node.",
                            type->facts.help)));
    item->setData(0, ItemList::drag_role, qt(type->facts.tag));
  }
  QObject::connect(
      list, &QTreeWidget::itemActivated, [&library, chosen = std::move(chosen)](QTreeWidgetItem* item) {
        if (const NodeType* type = library.find(item->data(0, ItemList::drag_role).toString().toStdString()))
          chosen(*type);
      });
  auto* panel = new QWidget;
  lay_out_with_search(*panel, *search_box("Search nodes"), *list);
  return panel;
}

}  // namespace skulk
