#include "editors/qt/table/table_model.h"

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

std::string column_help(const PropertyDecl& column) {
  const PropertyFacts& facts = column.facts;
  std::string help(facts.help);
  if (column.is_quantity() && std::isfinite(facts.min))
    help += fmt::format("\nFrom {} to {} {}", facts.min, facts.max, facts.unit);
  return facts.default_value.empty() ? help : help + fmt::format("\nDefault: {}", facts.default_value);
}

}  // namespace

TableModel::TableModel(Workbench& bench, const TableType& type) : table(bench, type), bench_(bench) {
  subscriptions_ = {bench.history.changed.subscribe(
                        [this](const Changes& /*changes*/, ChangeCause /*cause*/) { refresh(); }),
                    bench.checked.subscribe([this] { refresh(); })};
  refresh();
}

void TableModel::refresh() {
  table.refresh();
  cells_.clear();
  // Row by row, so that the view keeps its selection and its place.
  const std::set<Handle> living(table.rows().begin(), table.rows().end());
  for (int index = rowCount(); index-- > 0;) {
    if (living.contains(row(index))) continue;
    beginRemoveRows({}, index, index);
    rows_.erase(rows_.begin() + index);
    endRemoveRows();
  }
  if (const auto count = static_cast<int>(table.columns().size()); count > column_count_) {
    beginInsertColumns({}, column_count_, count - 1);
    column_count_ = count;
    endInsertColumns();
  }
  for (int index = 0; const Handle wanted : table.rows()) {
    if (index == rowCount() || row(index) != wanted) {
      beginInsertRows({}, index, index);
      rows_.insert(rows_.begin() + index, wanted);
      endInsertRows();
    }
    ++index;
  }
  if (!rows_.empty()) Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, column_count_ - 1));
}

const RowTable::Cell& TableModel::cell(const QModelIndex& index) const {
  const Handle handle = row(index.row());
  const auto [entry, is_new] = cells_.try_emplace({handle, index.column()});
  if (is_new && bench_.project.elements().find(handle) != nullptr)
    entry->second = table.cell(handle, column(index.column()));
  return entry->second;
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  const auto& [text, giver, overrides, problem] = cell(index);
  const PropertyDecl& property = column(index.column());
  const bool is_own = giver == row(index.row());
  switch (role) {
    case Qt::DisplayRole:
      return qt(property.kind == PropertyKind::file && problem.empty() ? Path(text).filename().string()
                                                                       : text);
    case Qt::EditRole: return qt(text);
    case sort_role:
      return parse_number(trim(text)) ? QVariant(*parse_number(trim(text))) : QVariant(qt(lower_case(text)));
    case problem_role: return qt(problem);
    case override_role: return overrides;
    case Qt::ForegroundRole:
      return qt(!problem.empty() ? colours::error : is_own ? colours::text : colours::faint);
    case Qt::TextAlignmentRole:
      return static_cast<int>(Qt::AlignVCenter | (property.is_quantity() ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::DecorationRole:
      return property.kind == PropertyKind::colour && problem.empty() ? QVariant(QColor(qt(trim(text))))
                                                                      : QVariant();
    case Qt::ToolTipRole:
      if (!problem.empty() || is_own)
        return as_tooltip(!problem.empty() ? problem
                          : overrides      ? "Overrides its parent. Delete takes that back."
                                           : text);
      return as_tooltip(giver == Handle::none ? "The default."
                                              : fmt::format("From {}.", bench_.project[giver].id()));
    default: return {};
  }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical) {
    const Element* element = bench_.project.elements().find(row(section));
    return role == Qt::DisplayRole && element != nullptr ? QVariant(qt(element->id())) : QVariant();
  }
  const PropertyDecl& property = column(section);
  if (role == Qt::ToolTipRole) return as_tooltip(column_help(property));
  return role == Qt::DisplayRole ? QVariant(qt(property.label() + '\n' + std::string(property.facts.unit)))
                                 : QVariant();
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
  const Result<> result = table.set(row(index.row()), column(index.column()), value.toString().toStdString());
  if (!result) refused(result.error());
  return result.has_value();
}

}  // namespace skulk
