#include "editors/level/outliner.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "editors/common/qt_values.h"
#include "editors/common/theme.h"

namespace skulk {

Outliner::Outliner(Shell& shell) : bench_(shell.bench) {
  list_->setObjectName("outliner");
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->setExpandsOnDoubleClick(false);
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->resizeSection(1, 72);
  lay_out_with_search(*this, *search_, *list_);
  connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] { take_selection(); });
  connect(list_, &QTreeWidget::itemActivated, this,
          [&shell](QTreeWidgetItem* item) { shell.reveal(to_handle(item->data(0, Qt::UserRole))); });
  connect(list_, &QWidget::customContextMenuRequested, this,
          [this, &shell](QPoint position) { shell.show_selection_menu(list_->mapToGlobal(position)); });
  subscriptions_ = {bench_.level_opened.subscribe([this] { rebuild(); }),
                    bench_.selection.changed.subscribe([this] { show_selection(); }),
                    bench_.history.changed.subscribe([this](const Changes& changes, ChangeCause cause) {
                      if (cause != ChangeCause::preview) follow(changes);
                    })};
  rebuild();
}

void Outliner::rebuild() {
  const QScopedValueRollback guard(syncing_, true);
  list_->clear();
  items_.clear();
  if (bench_.level() == nullptr) return;
  const Handle root = bench_.level()->session.root;
  items_[root] = list_->invisibleRootItem();
  sync_children(root);
  list_->filter(search_->text());
}

void Outliner::follow(const Changes& changes) {
  {
    const QScopedValueRollback guard(syncing_, true);
    for (const Change& change : changes) {
      if (!change.after || !items_.contains(change.handle)) continue;
      if (!change.before || change.before->children != change.after->children) sync_children(change.handle);
      if (change.after->parent != Handle::none) describe(change.handle);
    }
    if (!search_->text().isEmpty()) list_->filter(search_->text());
  }
  show_selection();
}

void Outliner::forget(QTreeWidgetItem& item) {
  const auto entry = items_.find(to_handle(item.data(0, Qt::UserRole)));
  if (entry != items_.end() && entry->second == &item) items_.erase(entry);
  for (int i = 0; i < item.childCount(); ++i) forget(*item.child(i));
}

void Outliner::sync_children(Handle parent) {
  QTreeWidgetItem& holder = *items_.at(parent);
  const std::vector<Handle>& wanted = bench_.project[parent].children;
  const std::unordered_set<Handle> members(wanted.begin(), wanted.end());
  const auto handle_at = [&](int row) {
    return row < holder.childCount() ? to_handle(holder.child(row)->data(0, Qt::UserRole)) : Handle::none;
  };
  const auto drop = [&](QTreeWidgetItem* item) {
    forget(*item);
    delete item;
  };
  for (int row = holder.childCount() - 1; row >= 0; --row) {
    if (!members.contains(handle_at(row))) drop(holder.child(row));
  }
  for (int row = 0; row < std::ssize(wanted); ++row) {
    const Handle child = wanted[row];
    if (handle_at(row) == child) continue;
    if (const auto elsewhere = items_.find(child); elsewhere != items_.end()) drop(elsewhere->second);
    auto* item = items_[child] = new QTreeWidgetItem;
    item->setData(0, Qt::UserRole, qt(child));
    item->setForeground(1, qt(colours::faint));
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    describe(child);
    holder.insertChild(row, item);
    sync_children(child);
  }
  // Those without an id are known by their number.
  for (const Handle child : wanted) {
    if (bench_.project[child].id().empty()) describe(child);
  }
}

void Outliner::describe(Handle handle) {
  const Project& project = bench_.project;
  const Element& element = project[handle];
  const TypeDecl* type = project.type_of(handle);
  QTreeWidgetItem& item = *items_.at(handle);
  const bool has_id = !element.id().empty();
  item.setText(
      0, qt(has_id ? std::string(element.id())
                   : fmt::format("{} {}", element.tag, project.elements().index_in_parent(handle) + 1)));
  item.setText(
      1, qt(element.text(agent_type.archetype.name).value_or(has_id ? std::string_view(element.tag) : "")));
  item.setIcon(0, type != nullptr ? icon(type->facts.icon, type->facts.colour) : icon("unknown"));
}

void Outliner::show_selection() {
  if (syncing_) return;
  const QScopedValueRollback guard(syncing_, true);
  QItemSelection rows;
  QTreeWidgetItem* last = nullptr;
  for (const Handle handle : bench_.selection.handles()) {
    const auto found = items_.find(handle);
    if (found == items_.end() || found->second == list_->invisibleRootItem()) continue;
    last = found->second;
    rows.select(list_->indexFromItem(last, 0), list_->indexFromItem(last, 1));
  }
  if (last != nullptr) list_->setCurrentItem(last, 0, QItemSelectionModel::NoUpdate);
  list_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void Outliner::take_selection() {
  if (syncing_) return;
  const QScopedValueRollback guard(syncing_, true);
  std::vector<Handle> handles;
  for (const QTreeWidgetItem* item : list_->selectedItems())
    handles.push_back(to_handle(item->data(0, Qt::UserRole)));
  bench_.selection.set(handles);
}

}  // namespace skulk
