#include "editors/qt/common/widgets.h"

#include <QDrag>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScrollArea>
#include <QStyle>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

/// Leaves undo and redo to the project.
class SearchBox final : public QLineEdit {
 protected:
  bool event(QEvent* event) override { return !asks_for_undo_keys(*event) && QLineEdit::event(event); }
};

class StatusLabel final : public QLabel {
 public:
  [[nodiscard]] QSize sizeHint() const override {
    return QSize(0, fontMetrics().height()).grownBy(contentsMargins());
  }
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width());
    setToolTip(shown == text() ? QString() : as_tooltip(text().toStdString()));
    QPainter painter(this);
    style()->drawItemText(&painter, contentsRect(), static_cast<int>(alignment()), palette(), isEnabled(),
                          shown, foregroundRole());
  }
};

bool filter_item(QTreeWidgetItem& item, const QString& query, bool parent_matches) {
  const bool matches = parent_matches || matches_search(item.text(0) + ' ' + item.text(1) + ' ' +
                                                            item.data(0, ItemList::search_role).toString(),
                                                        query);
  bool holds_match = false;
  for (int i = 0; i < item.childCount(); ++i) holds_match |= filter_item(*item.child(i), query, matches);
  item.setHidden(!matches && !holds_match);
  if (holds_match && !matches) item.setExpanded(true);
  return !item.isHidden();
}

}  // namespace

QLabel* plain_label(std::string_view text, const char* tone) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(qt(text));
  label->setProperty("tone", tone);
  return label;
}

QLabel* status_label(const char* tone, Qt::Alignment side) {
  auto* label = new StatusLabel;
  label->setTextFormat(Qt::PlainText);
  label->setProperty("tone", tone);
  label->setAlignment(side | Qt::AlignVCenter);
  label->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  return label;
}

QLabel* paragraph(std::string_view text, const char* tone) {
  QLabel* label = plain_label(text, tone);
  label->setWordWrap(true);
  label->setMinimumWidth(40);
  return label;
}

void set_tone(QLabel& label, const char* tone) {
  if (label.property("tone") == tone) return;
  label.setProperty("tone", tone);
  label.style()->polish(&label);
}

QToolButton* icon_button(std::string_view icon_name, std::string_view tip, std::function<void()> clicked) {
  auto* button = new QToolButton;
  button->setObjectName(qt(icon_name));
  button->setIcon(icon(icon_name));
  button->setToolTip(as_tooltip(tip));
  button->setAccessibleName(qt(tip));
  button->setFocusPolicy(Qt::NoFocus);
  QObject::connect(button, &QToolButton::clicked, std::move(clicked));
  return button;
}

QDoubleSpinBox* number_box(const char* name, double value, double least, double most, const QString& unit) {
  auto* box = new QDoubleSpinBox;
  box->setObjectName(name);
  box->setButtonSymbols(QAbstractSpinBox::NoButtons);
  box->setDecimals(unit.isEmpty() ? 0 : 2);
  box->setRange(least, most);
  box->setSuffix(unit);
  box->setValue(value);
  return box;
}

QLineEdit* search_box(const QString& placeholder) {
  auto* box = new SearchBox;
  box->setPlaceholderText(placeholder);
  box->addAction(icon("search", colours::faint), QLineEdit::LeadingPosition);
  box->setClearButtonEnabled(true);
  return box;
}

bool asks_for_undo_keys(const QEvent& event) {
  if (event.type() != QEvent::ShortcutOverride) return false;
  const auto& key = static_cast<const QKeyEvent&>(event);
  return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

bool matches_search(const QString& text, const QString& query) {
  return std::ranges::all_of(query.split(' ', Qt::SkipEmptyParts),
                             [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

ItemList::ItemList(QString empty_hint, int columns) : empty_hint_(std::move(empty_hint)) {
  setColumnCount(columns);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(16);
  setIconSize({16, 16});
  setEditTriggers(NoEditTriggers);
}

void ItemList::drag_as(const char* mime_type) {
  mime_type_ = mime_type;
  setDragEnabled(true);
}

void ItemList::startDrag(Qt::DropActions actions) {
  if (mime_type_ == nullptr) {
    QTreeWidget::startDrag(actions);
    return;
  }
  const QString text = currentItem()->data(0, drag_role).toString();
  if (!text.isEmpty()) drag_out(*this, mime_type_, text, currentItem()->icon(0));
}

void drag_out(QWidget& source, const char* mime_type, const QString& text, const QIcon& picture) {
  auto* data = new QMimeData;
  data->setData(mime_type, text.toUtf8());
  auto* drag = new QDrag(&source);
  drag->setMimeData(data);
  drag->setPixmap(picture.pixmap(20));
  drag->setHotSpot({-14, 0});
  drag->exec(Qt::CopyAction);
}

QWidget* scrolling(QWidget* contents) {
  auto* area = new QScrollArea;
  area->setWidget(contents);
  area->setWidgetResizable(true);
  return area;
}

QToolButton* command_button(QAction* action) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setFocusPolicy(Qt::NoFocus);
  button->setProperty("raised", true);
  button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  return button;
}

QTreeWidgetItem* ItemList::add_heading(const QString& text) {
  auto* item = new QTreeWidgetItem(this, {text});
  item->setFlags(Qt::ItemIsEnabled);
  item->setForeground(0, qt(colours::dim));
  item->setExpanded(true);
  return item;
}

void lay_out_with_search(QWidget& panel, QLineEdit& search, ItemList& list) {
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 6, 6, 4);
  row->addWidget(&search);
  auto* layout = tight<QVBoxLayout>(&panel);
  layout->addLayout(row);
  layout->addWidget(&list);
  QObject::connect(&search, &QLineEdit::textChanged, &list, &ItemList::filter);
}

void ItemList::filter(const QString& query) {
  for (int i = 0; i < topLevelItemCount(); ++i) filter_item(*topLevelItem(i), query, false);
}

void ItemList::paintEvent(QPaintEvent* event) {
  QTreeWidget::paintEvent(event);
  if (itemAt(1, 1) != nullptr) return;
  QPainter painter(viewport());
  painter.setPen(qt(colours::dim));
  painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                   topLevelItemCount() == 0 ? empty_hint_ : "Nothing matches.");
}

}  // namespace skulk
