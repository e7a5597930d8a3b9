#pragma once

#include <QSortFilterProxyModel>
#include <QTableView>

#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/table/table_model.h"

namespace skulk {

/// The tab for a table.
class TablePane final : public Pane {
 public:
  TablePane(Shell& shell, const Document& document);
  ~TablePane() override { delete view_; }

  [[nodiscard]] std::string hint() const override;
  void frame() override { view_->scrollTo(view_->currentIndex()); }
  void select_all() override { view_->selectAll(); }
  [[nodiscard]] bool has_own_selection() const override { return view_->selectionModel()->hasSelection(); }
  /// Whole rows are copied with the column headings.
  [[nodiscard]] std::string copy() const override;
  /// Removes wholly selected rows, and clears other selected cells.
  void erase() override;
  Result<> paste(std::string_view text) override;

  void fill_down();
  void add_column();
  /// Offers the values that the current cell can take.
  void pick();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// The rows and the columns that have a selected cell.
  [[nodiscard]] RowTable::Block selected() const;
  [[nodiscard]] bool selects_whole_rows() const {
    return selected().columns.size() == model_.table.columns().size();
  }
  void follow_selection();
  void say(const Result<>& result);

  Shell& shell_;
  TableModel model_;
  QSortFilterProxyModel shown_;
  QTableView* view_ = new QTableView;
  QLabel* message_ = paragraph("", "error");
  bool is_selecting_ = false;  ///< Set while the view's selection and the editor's are being synchronised.
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
