#include "editors/qt/common/script_edit.h"

#include <QAbstractTextDocumentLayout>
#include <QSyntaxHighlighter>
#include <QTimer>

#include "editors/compiler/brains/script_tokens.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"
#include "runtime/world/function_library.h"

namespace skulk {

namespace {

class ScriptHighlighter final : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& line) override {
    std::string text = line.toStdString();
    // A text that is still being typed has no end yet.
    if (std::ranges::count(text, '\'') % 2 == 1) text += '\'';
    const std::vector<Token> tokens = tokenise(text).value_or(std::vector<Token>());
    const auto column_of = [&](std::size_t offset) {
      return static_cast<int>(qt(std::string_view(text).substr(0, offset)).size());
    };
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
      const Token& token = tokens[index];
      const int start = column_of(token.offset);
      setFormat(start, column_of(tokens[index + 1].offset) - start,
                qt(colour_of_token(token, tokens[index + 1].spelling == "(")));
    }
  }

 private:
  static Colour colour_of_token(const Token& token, bool is_called) {
    constexpr Colour constant{0xf2b84b};
    constexpr Colour function{0x6fb1ff};
    if (token.kind == TokenKind::text) return Colour{0x8fd98a};
    if (token.kind == TokenKind::symbol) return colours::dim;
    if (is_called)
      return token.spelling == "In" || find_function(token.spelling) != nullptr ? function : colours::error;
    return token.kind == TokenKind::number || token.spelling == "true" || token.spelling == "false" ||
                   token.spelling == "self"
               ? constant
               : colours::text;
  }
};

}  // namespace

ScriptEdit::ScriptEdit(const PropertyBinding& binding, ShowResult show_result)
    : binding_(binding),
      show_result_(std::move(show_result)),
      completions_(new CompletionList(*this, binding, [this](int length, const QString& choice) {
        QTextCursor word = textCursor();
        word.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, length);
        word.insertText(choice);
        assist();
      })) {
  setObjectName(qt(binding.property.name));
  setAccessibleName(qt(binding.property.label()));
  setProperty("script", true);
  setTabChangesFocus(true);
  setMinimumWidth(30);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  document()->setDocumentMargin(2);
  new ScriptHighlighter(document());
  connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
          [this] { fit_height(); });
  fit_height();
}

void ScriptEdit::fit_height() {
  constexpr int most_lines = 12;
  // A plain text layout counts its height in lines.
  const int lines = std::clamp(qRound(document()->size().height()), 1, most_lines);
  setVerticalScrollBarPolicy(lines == most_lines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
  setFixedHeight(lines * (fontMetrics().lineSpacing() + 1) + 11);
}

void ScriptEdit::assist() {
  // A word that can still be finished is no mistake yet.
  show_result_(completions_->offer(toPlainText().left(textCursor().position()))
                   ? Result<>()
                   : binding_.check_typing(toPlainText().toStdString()));
}

void ScriptEdit::refresh() {
  if (has_typing() && window()->focusWidget() == this) return;
  const auto value = binding_.text();
  setPlaceholderText(!value ? "Mixed" : binding_.property.facts.required ? "Required" : "None");
  if (const QString shown = qt(value.value_or("")); shown != toPlainText()) setPlainText(shown);
  document()->setModified(false);
}

void ScriptEdit::commit() {
  if (!has_typing() || is_detached_) return;
  document()->setModified(false);
  const Result<> result = binding_.set(toPlainText().toStdString());
  show_result_(result);
  // A refused text stays, so that it can be mended.
  result ? refresh() : document()->setModified(true);
}

void ScriptEdit::begin_typing(std::function<void()> done) {
  setFocus();
  selectAll();
  done_ = std::move(done);
}

bool ScriptEdit::event(QEvent* event) {
  if (event->type() == QEvent::KeyPress && completions_->take_key(*static_cast<QKeyEvent*>(event)))
    return true;
  // With no typing to take back, undo belongs to the project.
  return (has_typing() || !asks_for_undo_keys(*event)) && QPlainTextEdit::event(event);
}

void ScriptEdit::keyPressEvent(QKeyEvent* event) {
  const bool is_enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (is_enter && event->modifiers().testFlag(Qt::ShiftModifier)) {
    insertPlainText("\n");
  } else if (is_enter) {
    commit();
    if (done_ && !has_typing()) QTimer::singleShot(0, this, std::exchange(done_, nullptr));
  } else if (event->key() == Qt::Key_Escape) {
    document()->setModified(false);
    refresh();
    show_result_({});
    clearFocus();
  } else {
    const QString before = toPlainText();
    QPlainTextEdit::keyPressEvent(event);
    if (toPlainText() != before) assist();
  }
}

void ScriptEdit::focusOutEvent(QFocusEvent* event) {
  completions_->hide();
  QPlainTextEdit::focusOutEvent(event);
  // Its own context menu, or a look at another window, is no end to the typing.
  if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason) commit();
}

}  // namespace skulk
