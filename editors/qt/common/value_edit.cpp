#include "editors/qt/common/value_edit.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QPainter>
#include <QStringListModel>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

ValueEdit::ValueEdit(const PropertyBinding& binding, ShowResult show_result, std::optional<int> axis)
    : binding_(binding), show_result_(std::move(show_result)), axis_(axis) {
  setObjectName(qt(binding.property.name) + (axis ? QString('.') + "xyz"[*axis] : QString()));
  setAccessibleName(qt(binding.property.label()));
  setMinimumWidth(30);
  if (axis) setTextMargins(2, 0, 0, 0);
  connect(this, &QLineEdit::editingFinished, this, [this] { commit(); });
  if (!axis) connect(this, &QLineEdit::textEdited, this, [this] { assist(); });
}

void ValueEdit::assist() {
  const std::optional<Vocabulary> words = binding_.vocabulary();
  if (!words) return;
  if (completer_ == nullptr) {
    completer_ = new QCompleter(QStringList(), this);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_->popup()->setObjectName("completions");
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& choice) { complete(choice); });
  }
  const std::string typed = text().left(cursorPosition()).toStdString();
  const auto [start, choices] =
      words->complete(binding_.bench.project, binding_.property, binding_.handles().front(), typed);
  completion_start_ = static_cast<int>(qt(std::string_view(typed).substr(0, start)).size());
  QStringList offered;
  for (const std::string& choice : choices) offered += qt(choice);
  static_cast<QStringListModel*>(completer_->model())->setStringList(offered);
  if (offered.empty() || typed.empty()) {
    completer_->popup()->hide();
    show_result_(binding_.check_typing(text().toStdString()));
    return;
  }
  // A word that can still be finished is no mistake yet.
  show_result_({});
  completer_->complete();
  completer_->popup()->setCurrentIndex({});
}

void ValueEdit::complete(const QString& choice) {
  setSelection(completion_start_, cursorPosition() - completion_start_);
  insert(choice);
}

void ValueEdit::refresh() {
  if (isModified() && hasFocus()) return;
  const auto value = binding_.text(axis_);
  const QString hint = binding_.property.facts.required ? "Required" : "None";
  setPlaceholderText(value ? hint : "Mixed");
  const QString shown = qt(value.value_or(""));
  if (shown != text() || isModified()) setText(shown);
  if (!hasFocus()) setCursorPosition(0);
}

void ValueEdit::commit() {
  if (!isModified()) return;
  setModified(false);
  const Result<> result = binding_.set(text().toStdString(), axis_);
  show_result_(result);
  // A refused text stays, so that it can be mended.
  if (result) {
    refresh();
  } else {
    setModified(true);
  }
}

bool ValueEdit::event(QEvent* event) {
  if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab &&
      completer_ != nullptr && completer_->popup()->isVisible()) {
    keyPressEvent(static_cast<QKeyEvent*>(event));
    return true;
  }
  // With no typing to take back, undo belongs to the project.
  return (isModified() || !asks_for_undo_keys(*event)) && QLineEdit::event(event);
}

void ValueEdit::keyPressEvent(QKeyEvent* event) {
  // The list of completions offers its keys here first.
  if (completer_ != nullptr && completer_->popup()->isVisible()) {
    const bool is_enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const QModelIndex chosen = completer_->popup()->currentIndex();
    if (is_enter || event->key() == Qt::Key_Escape || event->key() == Qt::Key_Tab)
      completer_->popup()->hide();
    if (event->key() == Qt::Key_Escape) return;
    if (event->key() == Qt::Key_Tab || (is_enter && chosen.isValid())) {
      complete((chosen.isValid() ? chosen : completer_->model()->index(0, 0)).data().toString());
      return;
    }
  }
  if (event->key() != Qt::Key_Escape) {
    QLineEdit::keyPressEvent(event);
    return;
  }
  if (std::exchange(scrubbing_, false)) binding_.bench.history.cancel_preview();
  pressed_x_.reset();
  setModified(false);
  refresh();
  show_result_({});
  clearFocus();
}

void ValueEdit::focusInEvent(QFocusEvent* event) {
  focused_by_click_ = event->reason() == Qt::MouseFocusReason;
  QLineEdit::focusInEvent(event);
}

void ValueEdit::mousePressEvent(QMouseEvent* event) {
  if (std::exchange(focused_by_click_, false) && event->button() == Qt::LeftButton) {
    pressed_x_ = event->position().x();
  } else {
    QLineEdit::mousePressEvent(event);
  }
}

void ValueEdit::mouseMoveEvent(QMouseEvent* event) {
  if (!pressed_x_) {
    QLineEdit::mouseMoveEvent(event);
    return;
  }
  constexpr double pixels_per_step = 4;
  const double steps = std::trunc((event->position().x() - *pressed_x_) / pixels_per_step);
  scrubbing_ = is_number() && (scrubbing_ || steps != 0);
  if (!scrubbing_) return;
  const PropertyDecl& property = binding_.property;
  const bool is_coarse = property.kind == PropertyKind::integer || property.facts.unit.starts_with("°");
  binding_.preview_offset(
      steps * (is_coarse ? 1 : 0.05) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1), axis_);
}

void ValueEdit::mouseReleaseEvent(QMouseEvent* event) {
  if (!std::exchange(pressed_x_, std::nullopt)) {
    QLineEdit::mouseReleaseEvent(event);
  } else if (std::exchange(scrubbing_, false)) {
    binding_.bench.history.commit_preview();
    clearFocus();
  } else {
    selectAll();
  }
}

void ValueEdit::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  QPainter painter(this);
  if (axis_) {
    painter.fillRect(QRect(1, 3, 2, height() - 6), qt(colours::axes.at(*axis_)));
    return;
  }
  const QString unit = qt(binding_.property.facts.unit);
  const bool has_list_button = !actions().isEmpty();
  if (!parse_number(text().toStdString()) || has_list_button ||
      fontMetrics().horizontalAdvance(text() + unit) + 24 > width())
    return;
  painter.setPen(qt(colours::faint));
  painter.drawText(rect().adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter, unit);
}

}  // namespace skulk
