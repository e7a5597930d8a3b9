#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>

#include "editors/qt/analysis/study_form.h"
#include "editors/qt/common/plot_view.h"

namespace skulk {

/// The goal of a search for values, and the button that starts or cancels it.
class TuningBar final : public QWidget {
 public:
  using ShowError = std::function<void(const std::string&)>;
  TuningBar(Workbench& bench, const StudyForm& form, ShowError show_error);

  void refresh();

 private:
  void start();

  Workbench& bench_;
  const StudyForm& form_;
  ShowError show_error_;
  QPushButton* tune_ = new QPushButton;
  QComboBox* measure_ = new QComboBox;
  QDoubleSpinBox* wanted_;
};

/// The values that a search has tried, in order, with what each gave.
PlotView::Content tuning_plot(const Tuner& tuner);

}  // namespace skulk
