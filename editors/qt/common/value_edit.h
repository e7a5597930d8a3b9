#pragma once

#include <QLineEdit>
#include <functional>

#include "editors/qt/common/completion_list.h"
#include "editors/qt/common/typed_field.h"

namespace skulk {

/// The text of a property, or of one component. Enter or leaving it commits, and Escape takes the typing
/// back. A number can also be dragged sideways.
class ValueEdit final : public QLineEdit, public TypedField {
 public:
  using ShowResult = std::function<void(const Result<>&)>;
  ValueEdit(const PropertyBinding& binding, ShowResult show_result, std::optional<int> axis = {});

  /// Shows the current value, unless the user is typing.
  void refresh();
  [[nodiscard]] bool has_typing() const override { return isModified(); }
  void commit() override;
  void begin_typing(std::function<void()> done) override;

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] bool is_number() const { return axis_ || binding_.property.is_quantity(); }

  /// Checks what has been typed so far, and offers ways to finish its last word.
  void assist();

  const PropertyBinding& binding_;
  CompletionList* completions_ = nullptr;  ///< Made when first needed.
  ShowResult show_result_;
  std::optional<int> axis_;
  bool focused_by_click_ = false;
  std::optional<double> pressed_x_;  ///< While the click that gave it focus is held.
  bool scrubbing_ = false;
};

}  // namespace skulk
