#include "editors/qt/common/completion_list.h"

#include <QKeyEvent>
#include <QScreen>

#include "editors/qt/common/qt_values.h"

namespace skulk {

CompletionList::CompletionList(QWidget& field, const PropertyBinding& binding, Complete complete)
    : QListWidget(&field), field_(field), binding_(binding), complete_(std::move(complete)) {
  setObjectName("completions");
  setWindowFlags(Qt::ToolTip | Qt::WindowDoesNotAcceptFocus);
  setAttribute(Qt::WA_ShowWithoutActivating);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(this, &QListWidget::itemPressed, this, [this](const QListWidgetItem* item) { choose(*item); });
}

bool CompletionList::offer(const QString& typed) {
  constexpr int most_rows = 8;
  const std::optional<Vocabulary> words = typed.isEmpty() ? std::nullopt : binding_.vocabulary();
  const std::string text = typed.toStdString();
  const auto [start, choices] =
      words ? words->complete(binding_.bench.project, binding_.property, binding_.handles().front(), text)
            : Vocabulary::Completion();
  length_ = static_cast<int>(qt(std::string_view(text).substr(start)).size());
  clear();
  for (const std::string& choice : choices) addItem(qt(choice));
  if (count() > 0) {
    QRect area(field_.mapToGlobal(QPoint(0, field_.height())),
               QSize(field_.width(), sizeHintForRow(0) * std::min(count(), most_rows) + 4));
    if (area.bottom() > field_.screen()->availableGeometry().bottom())
      area.moveBottom(area.top() - field_.height());
    setGeometry(area);
  }
  setVisible(count() > 0);
  return count() > 0;
}

void CompletionList::choose(const QListWidgetItem& item) {
  hide();
  complete_(length_, item.text());
}

bool CompletionList::take_key(const QKeyEvent& key) {
  if (!isVisible()) return false;
  const bool is_enter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
  if (key.key() == Qt::Key_Down || key.key() == Qt::Key_Up) {
    setCurrentRow(std::clamp(currentRow() + (key.key() == Qt::Key_Down ? 1 : -1), 0, count() - 1));
  } else if (key.key() == Qt::Key_Tab || (is_enter && currentItem() != nullptr)) {
    choose(*item(std::max(currentRow(), 0)));
  } else {
    // Its choices are for the caret where it was.
    if (key.key() != Qt::Key_Shift) hide();
    return key.key() == Qt::Key_Escape;
  }
  return true;
}

}  // namespace skulk
