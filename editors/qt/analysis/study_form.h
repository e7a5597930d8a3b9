#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "editors/qt/common/shell.h"

namespace skulk {

/// What to run many times: a playtest, seeds, an expression, and a table's cell to sweep.
class StudyForm final : public QWidget {
 public:
  /// `submit` is called for Enter.
  StudyForm(Workbench& bench, const std::function<void()>& submit);

  /// Offers the playtests and rows that the project has now.
  void refresh();
  [[nodiscard]] Result<StudyOrder> order() const;

 private:
  [[nodiscard]] const Element* chosen_row() const;
  void offer_columns();
  void suggest_values();

  Workbench& bench_;
  QComboBox* playtest_ = new QComboBox;
  QLineEdit* seeds_ = new QLineEdit("1..100");
  QLineEdit* plot_ = new QLineEdit;
  QComboBox* row_ = new QComboBox;
  QComboBox* column_ = new QComboBox;
  QLineEdit* values_ = new QLineEdit;
};

}  // namespace skulk
