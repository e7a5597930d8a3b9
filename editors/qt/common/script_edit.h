#pragma once

#include <QPlainTextEdit>

#include "editors/qt/common/completion_list.h"
#include "editors/qt/common/typed_field.h"

namespace skulk {

/// A script, highlighted, in a field that grows with it. Enter or leaving it commits, Shift+Enter starts a
/// new line, and Escape takes the typing back.
class ScriptEdit final : public QPlainTextEdit, public TypedField {
 public:
  using ShowResult = std::function<void(const Result<>&)>;
  ScriptEdit(const PropertyBinding& binding, ShowResult show_result);

  /// Shows the current value, unless the user is typing.
  void refresh();
  /// For when the binding is about to go. It then commits nothing.
  void detach() { is_detached_ = true; }
  [[nodiscard]] bool has_typing() const override { return document()->isModified(); }
  void commit() override;
  void begin_typing(std::function<void()> done) override;

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void assist();
  void fit_height();

  const PropertyBinding& binding_;
  ShowResult show_result_;
  CompletionList* completions_;
  std::function<void()> done_;
  bool is_detached_ = false;
};

}  // namespace skulk
