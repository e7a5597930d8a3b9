#include "editors/qt/table/table_pane.h"

#include <QColorDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QToolBar>

#include "core/assets/project_types.h"
#include "editors/model/commands/property_binding.h"
#include "editors/model/commands/selection_commands.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/search_popup.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

constexpr int picker_width = 22;

bool has_picker(const PropertyDecl& column) {
  return !column.is_quantity() && column.kind != PropertyKind::text && column.kind != PropertyKind::curve &&
         column.kind != PropertyKind::id;
}

/// Marks problems and overrides, and the current cell's list of choices.
class CellDelegate final : public QStyledItemDelegate {
 public:
  CellDelegate(QTableView& view, const TableModel& model)
      : QStyledItemDelegate(&view), view_(view), model_(model) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const QRect box = option.rect;
    if (index.data(TableModel::override_role).toBool())
      painter->fillRect(QRect(box.left(), box.top() + 3, 2, box.height() - 6), qt(colours::accent));
    const bool is_wrong = !index.data(TableModel::problem_role).toString().isEmpty();
    const bool is_current = index == view_.currentIndex();
    if (is_current && has_picker(model_.column(index.column()))) {
      const QRect button = box.adjusted(box.width() - picker_width, 0, 0, 0);
      painter->fillRect(button, qt(colours::raised));
      icon("down").paint(painter, button.adjusted(3, 3, -3, -3));
    }
    if (!is_wrong && !is_current) return;
    painter->setPen(qt(is_wrong ? colours::error : colours::accent));
    painter->setBrush(qt(colours::error, is_wrong ? 0.12F : 0));
    painter->drawRect(box.adjusted(0, 0, -1, -1));
  }

 private:
  const QTableView& view_;
  const TableModel& model_;
};

}  // namespace

TablePane::TablePane(Shell& shell, const Document& document)
    : Pane(document),
      shell_(shell),
      model_(shell.bench, static_cast<const TableType&>(root_type(document.kind, document.path))) {
  shown_.setSourceModel(&model_);
  shown_.setSortRole(TableModel::sort_role);
  shown_.setFilterKeyColumn(-1);
  shown_.setFilterCaseSensitivity(Qt::CaseInsensitive);
  // A row that moved as it was edited would leave the cursor behind.
  shown_.setDynamicSortFilter(false);
  view_->setObjectName("table");
  view_->setModel(&shown_);
  view_->setItemDelegate(new CellDelegate(*view_, model_));
  view_->setWordWrap(false);
  view_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  view_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  view_->horizontalHeader()->setSortIndicatorClearable(true);
  view_->setSortingEnabled(true);
  view_->verticalHeader()->setDefaultSectionSize(26);
  view_->verticalHeader()->setMaximumWidth(140);
  view_->resizeColumnsToContents();
  for (int column = 0; column < model_.columnCount(); ++column)
    view_->setColumnWidth(column, std::clamp(view_->columnWidth(column) + 4, 56, 170));
  view_->installEventFilter(this);
  view_->viewport()->installEventFilter(this);

  auto* bar = new QToolBar;
  bar->setIconSize({16, 16});
  bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  QLineEdit* filter = search_box("Filter rows");
  filter->setObjectName("table-filter");
  filter->setMaximumWidth(220);
  bar->addWidget(filter);
  for (const char* id :
       {document.path == archetype_file ? "new-archetype" : "new-row", "add-column", "fill-down"})
    bar->addAction(shell.commands[id]);
  message_->setObjectName("cell-problem");
  message_->setContentsMargins(8, 5, 8, 5);
  auto* column = tight<QVBoxLayout>(this);
  column->addWidget(bar);
  column->addWidget(view_, 1);
  column->addWidget(message_);
  setFocusProxy(view_);

  const auto show_problem = [this] {
    message_->setText(view_->currentIndex().data(TableModel::problem_role).toString());
  };
  connect(filter, &QLineEdit::textChanged, &shown_, &QSortFilterProxyModel::setFilterFixedString);
  connect(&model_, &QAbstractItemModel::dataChanged, this, show_problem);
  connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, show_problem);
  connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
    if (std::exchange(is_selecting_, true)) return;
    shell_.bench.selection.set(selected().rows);
    shell_.commands.refresh();
    is_selecting_ = false;
  });
  subscriptions_ = {shell.bench.selection.changed.subscribe([this] { follow_selection(); }),
                    model_.refused.subscribe([this](const std::string& why) {
                      // After the cursor has moved on, which shows that cell's problem.
                      QTimer::singleShot(0, this, [this, why] { message_->setText(qt(why)); });
                    })};
  follow_selection();
}

std::string TablePane::hint() const {
  return "Type in a cell, or press Alt+Down for its choices. Grey values are inherited, and Delete inherits "
         "again. Copy and paste work with spreadsheets.";
}

void TablePane::follow_selection() {
  if (is_selecting_ || selected().rows == shell_.bench.selection.handles()) return;
  is_selecting_ = true;
  model_.refresh();
  view_->clearSelection();
  for (int row = 0; row < shown_.rowCount(); ++row) {
    const QModelIndex first = shown_.index(row, 0);
    if (shell_.bench.selection.contains(model_.row(shown_.mapToSource(first).row())))
      view_->selectionModel()->setCurrentIndex(first,
                                               QItemSelectionModel::Select | QItemSelectionModel::Rows);
  }
  is_selecting_ = false;
  shell_.commands.refresh();
}

RowTable::Block TablePane::selected() const {
  std::set<int> rows;
  std::set<int> columns;
  for (const QModelIndex& index : view_->selectionModel()->selectedIndexes()) {
    rows.insert(index.row());
    columns.insert(index.column());
  }
  RowTable::Block block;
  for (const int row : rows) block.rows.push_back(model_.row(shown_.mapToSource(shown_.index(row, 0)).row()));
  for (const int column : columns) block.columns.push_back(&model_.column(column));
  return block;
}

void TablePane::say(const Result<>& result) {
  if (!result) message_->setText(qt(result.error()));
}

std::string TablePane::copy() const {
  return model_.table.copy(selected(), selects_whole_rows());
}

void TablePane::erase() {
  if (selects_whole_rows()) return delete_selection(shell_.bench);
  const RowTable::Block block = selected();
  if (std::ssize(block.rows) * std::ssize(block.columns) != view_->selectionModel()->selectedIndexes().size())
    return say(failure("these cells are not a block; select the same columns in each row"));
  model_.table.clear(block);
}

Result<> TablePane::paste(std::string_view text) {
  const QModelIndexList cells = view_->selectionModel()->selectedIndexes();
  const QModelIndex first = cells.empty() ? QModelIndex() : *std::ranges::min_element(cells, std::less());
  RowTable::Block onward;
  for (int row = first.isValid() ? first.row() : shown_.rowCount(); row < shown_.rowCount(); ++row)
    onward.rows.push_back(model_.row(shown_.mapToSource(shown_.index(row, 0)).row()));
  for (int column = std::max(first.column(), 0); column < model_.columnCount(); ++column)
    onward.columns.push_back(&model_.column(column));
  Result<> result = model_.table.paste(text, selected(), onward);
  model_.refresh();
  return result;
}

void TablePane::fill_down() {
  say(model_.table.fill_down(selected()));
}

void TablePane::add_column() {
  const auto add = [this](const std::string& name) {
    return model_.table.add_column(name).map([this] {
      model_.refresh();
      view_->setCurrentIndex(
          shown_.index(std::max(view_->currentIndex().row(), 0), model_.columnCount() - 1));
    });
  };
  std::vector<SearchChoice> choices;
  for (const std::string& name : model_.table.unused_key_columns())
    choices.push_back({icon("key"), qt(name), "",
                       name.starts_with(key_override_prefix) ? "The first value of this key of a brain."
                                                             : "Each archetype's most of this attribute.",
                       [this, add, name] { say(add(name)); }});
  choices.push_back({icon("table"), "A column of your own…", "", "Skulk keeps it, and does not read it.",
                     [this, add] { ask_for_name(*this, "Add column", "Add", "", add); }});
  show_wide_search_popup(*window(), "Column", std::move(choices));
}

void TablePane::pick() {
  const QModelIndex index = shown_.mapToSource(view_->currentIndex());
  if (!index.isValid() || !has_picker(model_.column(index.column()))) return;
  const PropertyBinding binding(shell_.bench, {model_.row(index.row())}, model_.column(index.column()));
  const auto set = [this, rows = selected().rows, &column = binding.property](const std::string& text) {
    say(PropertyBinding(shell_.bench, rows, column).set(text));
  };
  if (binding.property.kind == PropertyKind::colour) {
    auto* dialog = new QColorDialog(QColor(index.data(Qt::EditRole).toString()), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this,
            [set](const QColor& colour) { set(colour.name().toStdString()); });
    return dialog->open();
  }
  std::vector<SearchChoice> choices;
  for (const std::string& option : binding.options())
    choices.push_back({.icon = binding.is_among_several(option) ? icon("check") : QIcon(),
                       .text = qt(option),
                       .choose = [set, text = binding.after_choosing(option)] { set(text); }});
  choices.push_back({.text = "(inherit)", .choose = [set] { set(""); }});
  const int height = std::min(340, 110 + 24 * static_cast<int>(choices.size()));
  show_search_popup(*view_,
                    {view_->viewport()->mapToGlobal(view_->visualRect(view_->currentIndex()).bottomLeft()),
                     QSize(280, height)},
                    "Search", std::move(choices));
}

bool TablePane::eventFilter(QObject* watched, QEvent* event) {
  const bool is_key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  if (const auto* key = is_key && watched == view_ ? static_cast<QKeyEvent*>(event) : nullptr) {
    // As in a spreadsheet, and not as the level's tools and Duplicate.
    const bool fills = key->keyCombination() == QKeyCombination(Qt::ControlModifier, Qt::Key_D) &&
                       selected().rows.size() > 1 && !selects_whole_rows();
    const bool types = (key->modifiers() & ~(Qt::ShiftModifier | Qt::KeypadModifier)) == Qt::NoModifier &&
                       !key->text().isEmpty() && key->text()[0].isPrint();
    if (event->type() == QEvent::ShortcutOverride &&
        (fills || types || key->key() == Qt::Key_F2 || key->key() == Qt::Key_End))
      event->accept();
    if (event->type() == QEvent::KeyPress && fills) fill_down();
    return event->type() == QEvent::ShortcutOverride || fills;
  }
  if (event->type() == QEvent::MouseButtonPress && watched == view_->viewport()) {
    const QPoint point = static_cast<QMouseEvent*>(event)->position().toPoint();
    const QRect box = view_->visualRect(view_->currentIndex());
    const bool is_on_picker = box.contains(point) && point.x() > box.right() - picker_width &&
                              has_picker(model_.column(view_->currentIndex().column()));
    if (is_on_picker) pick();
    return is_on_picker;
  }
  if (event->type() != QEvent::ContextMenu) return false;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const char* id : {"cut", "copy", "paste", "delete", "fill-down", "pick-value", "new-archetype",
                         "derive-archetype", "duplicate", "open-tree", "open-animation", "find-usages"})
    menu->addAction(shell_.commands[id]);
  menu->popup(static_cast<QContextMenuEvent*>(event)->globalPos());
  return true;
}

}  // namespace skulk
