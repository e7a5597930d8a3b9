#include "editors/qt/common/value_edit.h"

#include <QKeyEvent>
#include <QPainter>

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
  if (completions_ == nullptr) {
    completions_ = new CompletionList(*this, binding_, [this](int length, const QString& choice) {
      setSelection(cursorPosition() - length, length);
      insert(choice);
    });
  }
  // A word that can still be finished is no mistake yet.
  show_result_(completions_->offer(text().left(cursorPosition()))
                   ? Result<>()
                   : binding_.check_typing(text().toStdString()));
}

void ValueEdit::begin_typing(std::function<void()> done) {
  setFocus();
  selectAll();
  connect(
      this, &QLineEdit::returnPressed, this,
      [this, done = std::move(done)] {
        if (!isModified()) done();
      },
      static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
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
  // Before Tab moves the focus, and before Down opens the field's own list.
  const bool is_completing = completions_ != nullptr && completions_->isVisible();
  if (is_completing && event->type() == QEvent::ShortcutOverride &&
      static_cast<QKeyEvent*>(event)->key() == Qt::Key_Down) {
    event->accept();
    return true;
  }
  if (is_completing && event->type() == QEvent::KeyPress &&
      completions_->take_key(*static_cast<QKeyEvent*>(event)))
    return true;
  // With no typing to take back, undo belongs to the project.
  return (isModified() || !asks_for_undo_keys(*event)) && QLineEdit::event(event);
}

void ValueEdit::keyPressEvent(QKeyEvent* event) {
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

void ValueEdit::focusOutEvent(QFocusEvent* event) {
  if (completions_ != nullptr) completions_->hide();
  QLineEdit::focusOutEvent(event);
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
