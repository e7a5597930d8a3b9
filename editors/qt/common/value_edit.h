#pragma once

#include <QCompleter>
#include <QLineEdit>
#include <functional>

#include "editors/model/commands/property_binding.h"

namespace skulk {

/// The text of a property, or of one component. Enter or leaving it commits, and Escape takes the typing
/// back. A number can also be dragged sideways.
class ValueEdit final : public QLineEdit {
 public:
  using ShowResult = std::function<void(const Result<>&)>;
  ValueEdit(const PropertyBinding& binding, ShowResult show_result, std::optional<int> axis = {});

  /// Shows the current value, unless the user is typing.
  void refresh();
  void commit();

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] bool is_number() const { return axis_ || binding_.property.is_quantity(); }

  /// Checks what has been typed so far, and offers ways to finish its last word.
  void assist();
  void complete(const QString& choice);

  const PropertyBinding& binding_;
  QCompleter* completer_ = nullptr;
  int completion_start_ = 0;
  ShowResult show_result_;
  std::optional<int> axis_;
  bool focused_by_click_ = false;
  std::optional<double> pressed_x_;  ///< While the click that gave it focus is held.
  bool scrubbing_ = false;
};

}  // namespace skulk
