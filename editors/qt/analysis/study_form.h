#pragma once

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include "editors/qt/common/shell.h"

namespace skulk {

/// What to run many times: a playtest, seeds, an expression, and up to two values to vary.
class StudyForm final : public QWidget {
 public:
  /// `submit` is called for Enter.
  StudyForm(Workbench& bench, const std::function<void()>& submit);

  /// Offers the playtests and rows that the project has now.
  void refresh();
  [[nodiscard]] Result<StudyOrder> order() const;
  /// Each sweep as a range, from its first value to its last.
  [[nodiscard]] static Result<std::vector<TunedRange>> ranges_in(const StudyOrder& order);

 private:
  struct SweepFields {
    QComboBox* row = new QComboBox;
    QComboBox* column = new QComboBox;
    QLineEdit* values = new QLineEdit;
  };

  [[nodiscard]] const Document* chosen_playtest() const;
  [[nodiscard]] const Element* chosen_row(const SweepFields& fields) const;
  void offer_rows();
  void offer_columns(const SweepFields& fields);
  void suggest_values(const SweepFields& fields);

  Workbench& bench_;
  QFormLayout* form_ = new QFormLayout(this);
  QComboBox* playtest_ = new QComboBox;
  QLineEdit* seeds_ = new QLineEdit("1..100");
  QLineEdit* plot_ = new QLineEdit;
  std::array<SweepFields, Sweep::most_sweeps> sweeps_;
};

}  // namespace skulk
