#pragma once

#include <QHBoxLayout>
#include <QLabel>

#include "editors/model/commands/property_binding.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/value_edit.h"

namespace skulk {

/// One row of the inspector: a label, the controls that suit the property's kind, and room for an error.
class PropertyField final : public QWidget {
 public:
  PropertyField(Shell& shell, PropertyBinding binding);
  ~PropertyField() override;

  void refresh();
  /// Leaves only the controls that set the value, for a cell of a table.
  void make_bare();

 private:
  ValueEdit* make_edit(std::optional<int> axis = {});
  void add_script();
  void add_check_box();
  void add_choices();
  void add_colour();
  void add_reference();
  void add_revert();
  void set(const QString& text);
  void show_result(const Result<>& result);

  Shell& shell_;
  PropertyBinding binding_;
  QLabel* label_;
  QLabel* error_;
  QHBoxLayout* controls_ = new QHBoxLayout;
  std::vector<std::function<void()>> refreshers_;
};

}  // namespace skulk
