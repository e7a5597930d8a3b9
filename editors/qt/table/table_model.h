#pragma once

#include <QAbstractTableModel>

#include "editors/model/commands/row_table.h"

namespace skulk {

/// A table, for Qt's views. It follows every edit.
class TableModel final : public QAbstractTableModel {
 public:
  static constexpr int sort_role = Qt::UserRole;
  static constexpr int problem_role = Qt::UserRole + 1;
  static constexpr int override_role = Qt::UserRole + 2;

  TableModel(Workbench& bench, const TableType& type);

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : column_count_;
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
  }
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

  [[nodiscard]] Handle row(int index) const { return rows_[static_cast<std::size_t>(index)]; }
  [[nodiscard]] const PropertyDecl& column(int index) const {
    return *table.columns()[static_cast<std::size_t>(index)];
  }
  void refresh();

  RowTable table;
  Signal<const std::string&> refused;

 private:
  [[nodiscard]] const RowTable::Cell& cell(const QModelIndex& index) const;

  Workbench& bench_;
  std::vector<Handle> rows_;
  int column_count_ = 0;
  mutable std::map<std::pair<Handle, int>, RowTable::Cell> cells_;  ///< A cache, cleared by each edit.
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
