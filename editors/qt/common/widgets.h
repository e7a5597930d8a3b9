#pragma once

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QTreeWidget>
#include <functional>
#include <string_view>

namespace skulk {

// Small parts that every panel uses.

/// Shows text as it is, never as markup. `tone` picks a style from theme.qss.
QLabel* plain_label(std::string_view text, const char* tone = "");
QLabel* paragraph(std::string_view text, const char* tone = "dim");
/// A label that fills the rest of a row without widening it. Text that does not fit is in its tooltip.
QLabel* status_label(const char* tone = "dim", Qt::Alignment side = Qt::AlignRight);
void set_tone(QLabel& label, const char* tone);
QToolButton* icon_button(std::string_view icon_name, std::string_view tip, std::function<void()> clicked);
/// Without a unit, it takes whole numbers.
QDoubleSpinBox* number_box(const char* name, double value, double least, double most, const QString& unit);
QLineEdit* search_box(const QString& placeholder);
/// Shows scroll bars where there is too little room, so that `contents` does not widen the window.
QWidget* scrolling(QWidget* contents);
/// A button that shows a command and follows it.
QToolButton* command_button(QAction* action);
/// Starts dragging a text out of a widget.
void drag_out(QWidget& source, const char* mime_type, const QString& text, const QIcon& picture);
/// Whether an event is Qt's shortcut override for the undo or redo keys.
bool asks_for_undo_keys(const QEvent& event);

/// A layout without margins or spacing.
template <class Layout>
Layout* tight(QWidget* owner = nullptr) {
  auto* layout = new Layout(owner);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  return layout;
}

/// Whether each word of the query occurs in the text, in any case.
bool matches_search(const QString& text, const QString& query);

/// A list or tree that says how to fill it while it is empty.
class ItemList : public QTreeWidget {
 public:
  explicit ItemList(QString empty_hint, int columns = 1);
  using QTreeWidget::indexFromItem;

  /// Lets the rows that have a text in `drag_role` be dragged out, with that text as their data.
  void drag_as(const char* mime_type);
  static constexpr int drag_role = Qt::UserRole + 1;
  /// More words that `filter` finds a row by.
  static constexpr int search_role = Qt::UserRole + 8;
  /// An open group that cannot be selected.
  QTreeWidgetItem* add_heading(const QString& text);
  /// Hides the rows that do not match, unless one above or below them does.
  void filter(const QString& query);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void startDrag(Qt::DropActions actions) override;

 private:
  QString empty_hint_;
  const char* mime_type_ = nullptr;
};

/// Fills a panel with a list, and above it the box that filters it.
void lay_out_with_search(QWidget& panel, QLineEdit& search, ItemList& list);

}  // namespace skulk
