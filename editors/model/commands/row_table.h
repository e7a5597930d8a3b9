#pragma once

#include <deque>

#include "core/assets/csv_file.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

/// The archetypes, or a table of rules, as a grid of typed cells. Each change is one undo step.
class RowTable {
 public:
  struct Cell {
    std::string text;             ///< The cell's own value, or else the inherited one, or else the default.
    Handle giver = Handle::none;  ///< The row that the text comes from. Handle::none for the default.
    bool overrides = false;       ///< It has a value of its own, and its row has a parent.
    std::string problem;
  };

  /// Rows and columns as they are shown, which sorting and filtering decide.
  struct Block {
    std::vector<Handle> rows;
    std::vector<const PropertyDecl*> columns;
  };

  explicit RowTable(Workbench& bench, const TableType& type = archetype_table_type)
      : bench_(bench), type_(type) {
    refresh();
  }

  /// Updates the table after edits. Columns are only ever added.
  void refresh();
  [[nodiscard]] const std::vector<Handle>& rows() const { return rows_; }
  /// The built-in columns, followed by those for keys and those that the designer added.
  [[nodiscard]] const std::vector<const PropertyDecl*>& columns() const { return columns_; }
  [[nodiscard]] Cell cell(Handle row, const PropertyDecl& column) const;

  /// The columns that the attributes and the brains' declared keys could have, and do not have yet.
  [[nodiscard]] std::vector<std::string> unused_key_columns() const;
  /// The new column is written to the file only once one of its cells has a value.
  Result<> add_column(std::string_view heading);

  /// An invalid value is stored and its problem shown, except that an invalid id is refused.
  Result<> set(Handle row, const PropertyDecl& column, const std::string& text);
  /// Copies the first row's cells into those below.
  Result<> fill_down(const Block& block);
  /// Clears the cells so that they inherit again. Ids are left alone.
  void clear(const Block& block);

  [[nodiscard]] std::string copy(const Block& block, bool with_headings) const;
  /// If the first pasted row is a header with an id column, cells are matched by row id and column name.
  /// Otherwise a single cell fills `selected`, and a block starts at the first cell of `onward`. Rows are
  /// added as needed.
  Result<> paste(std::string_view text, const Block& selected, const Block& onward);

 private:
  struct Change {
    Handle row = Handle::none;
    const PropertyDecl* column = nullptr;
    std::string text;
    std::size_t new_row = 0;  ///< Which of the rows to be added is meant, if `row` is Handle::none.
  };

  const PropertyDecl& column_named(const std::string& name);
  [[nodiscard]] Result<> check_cell(Handle row, const PropertyDecl& column) const;
  [[nodiscard]] std::vector<Change> changes_by_heading(const Cells& cells);
  Result<> apply(const std::string& label, std::vector<Change> changes);

  Workbench& bench_;
  const TableType& type_;
  const prop::Id* id_column_ = type_.row.find<prop::Id>();
  std::vector<Handle> rows_;
  IdIndex ids_;
  std::vector<const PropertyDecl*> columns_;
  TypeDecl loose_{{}};  ///< Declares the columns that Skulk does not.
  std::deque<std::string> names_;
  std::deque<PropertyDecl> declarations_;
};

}  // namespace skulk
