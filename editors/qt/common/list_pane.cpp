#include "editors/qt/common/list_pane.h"

#include <QHeaderView>
#include <QMenu>
#include <QVBoxLayout>

#include "editors/compiler/project/node_text.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

ListPane::ListPane(Shell& shell, const Document& document) : Pane(document), shell_(shell) {
  bar_->setIconSize({16, 16});
  bar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  list_->setObjectName("steps");
  list_->setRootIsDecorated(false);
  list_->setItemsExpandable(false);
  list_->setWordWrap(true);
  list_->setUniformRowHeights(false);
  list_->setIndentation(14);
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->resizeSection(1, 110);
  list_->setContextMenuPolicy(Qt::ActionsContextMenu);
  list_->addAction(icon("up"), "Move up", QKeySequence("Ctrl+Up"), this, [this] { shift_selected(-1); })
      ->setShortcutContext(Qt::WidgetShortcut);
  list_->addAction(icon("down"), "Move down", QKeySequence("Ctrl+Down"), this, [this] { shift_selected(1); })
      ->setShortcutContext(Qt::WidgetShortcut);
  list_->addActions({shell.commands["duplicate"], shell.commands["delete"]});
  footer_->setObjectName("summary");
  footer_->setContentsMargins(8, 5, 8, 5);
  auto* column = tight<QVBoxLayout>(this);
  column->addWidget(bar_);
  column->addWidget(list_, 1);
  column->addWidget(footer_);
  setFocusProxy(list_);

  connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] {
    std::vector<Handle> handles;
    for (const QTreeWidgetItem* item : list_->selectedItems())
      handles.push_back(to_handle(item->data(0, Qt::UserRole)));
    if (!is_refreshing_) shell_.bench.selection.set(handles);
  });
  connect(list_->header(), &QHeaderView::sectionResized, list_, &QTreeWidget::doItemsLayout);
  subscriptions_ = {shell.bench.history.changed.subscribe(
                        [this](const Changes& /*changes*/, ChangeCause /*cause*/) { refresh_soon(); }),
                    shell.bench.selection.changed.subscribe([this] { refresh_soon(); }),
                    shell.bench.problems_changed.subscribe([this] { refresh_soon(); })};
  refresh_soon();
}

std::string ListPane::hint() const {
  return "Select a row to edit it in the inspector. Ctrl+Up and Ctrl+Down move it.";
}

void ListPane::add_menu_of(const QString& title, const std::function<bool(const TypeDecl&)>& belongs) {
  auto* button = new QToolButton;
  auto* menu = new QMenu(button);
  menu->setToolTipsVisible(true);
  for (const TypeDecl* type : shell_.bench.project.type_of(root)->facts.children) {
    if (belongs(*type))
      menu->addAction(icon(type->facts.icon, type->facts.colour), qt(type->label()), this,
                      [this, type] { add(*type); })
          ->setToolTip(as_tooltip(type->facts.help));
  }
  button->setObjectName("add:" + title);
  button->setText(title);
  button->setIcon(icon("add"));
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(menu);
  bar_->addWidget(button);
}

void ListPane::add(const TypeDecl& type) {
  Workbench& bench = shell_.bench;
  const std::vector<Handle> selected = bench.selection.topmost_in(root);
  Handle added = Handle::none;
  bench.history.apply("Add " + lower_case(type.label()), [&](Transaction& edit) {
    added = edit.insert(root,
                        selected.empty() ? Transaction::at_end
                                         : bench.project.elements().index_in_parent(selected.back()) + 1,
                        type.facts.tag);
  });
  bench.selection.set({added});
  const auto needed = std::ranges::find_if(
      type.properties(), [](const PropertyDecl* property) { return property->facts.required; });
  if (needed != type.properties().end()) shell_.begin_editing((*needed)->name);
}

void ListPane::shift_selected(int places) {
  Workbench& bench = shell_.bench;
  const std::vector<Handle> selected = bench.selection.topmost_in(root);
  if (selected.size() != 1) return;
  const auto index =
      static_cast<std::ptrdiff_t>(bench.project.elements().index_in_parent(selected[0])) + places;
  if (index >= 0 && index < std::ssize(bench.project[root].children))
    bench.history.apply(
        "Reorder", [&](Transaction& edit) { edit.move(selected[0], root, static_cast<std::size_t>(index)); });
}

void ListPane::refresh() {
  const Workbench& bench = shell_.bench;
  if (bench.project.elements().find(root) == nullptr) return;
  is_refreshing_ = true;
  std::vector<Handle> rows = bench.project[root].children;
  rows.insert(rows.begin(), root);
  while (list_->topLevelItemCount() > std::ssize(rows))
    delete list_->topLevelItem(list_->topLevelItemCount() - 1);
  for (int index = 0; const Handle handle : rows) {
    QTreeWidgetItem* item =
        index < list_->topLevelItemCount() ? list_->topLevelItem(index) : new QTreeWidgetItem(list_);
    ++index;
    const TypeDecl* type = bench.project.type_of(handle);
    const auto problem = std::ranges::find(bench.problems(), handle, &Diagnostic::element);
    const bool is_wrong = problem != bench.problems().end() && problem->severity == Severity::error;
    const Remark remark = is_wrong ? Remark{"error", colours::error, problem->message} : remark_on(handle);
    QString sentence = qt(handle == root ? heading() : sentence_of(bench.project, handle));
    if (!sentence.isEmpty()) sentence[0] = sentence[0].toUpper();
    QFont font = list_->font();
    font.setBold(handle == root);
    item->setFont(0, font);
    item->setText(0, remark.detail.empty() ? sentence : sentence + '\n' + qt(remark.detail));
    item->setIcon(0, type != nullptr ? icon(type->facts.icon, type->facts.colour) : icon("unknown"));
    item->setData(0, Qt::UserRole, qt(handle));
    item->setText(1, qt(remark.text));
    item->setForeground(1, qt(remark.colour));
    item->setSelected(bench.selection.contains(handle));
  }
  is_refreshing_ = false;
}

}  // namespace skulk
