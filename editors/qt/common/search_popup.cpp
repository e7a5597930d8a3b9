#include "editors/qt/common/search_popup.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScreen>
#include <QTimer>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

namespace {

class SearchPopup final : public QFrame {
 public:
  SearchPopup(QWidget& parent, const QString& placeholder, std::vector<SearchChoice> choices)
      : QFrame(&parent, Qt::Popup), choices_(std::move(choices)), query_(search_box(placeholder)) {
    setObjectName("search-popup");
    setAttribute(Qt::WA_DeleteOnClose);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    help_->setMinimumHeight(2 * fontMetrics().height());
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(query_);
    layout->addWidget(list_, 1);
    layout->addWidget(help_);
    connect(query_, &QLineEdit::textChanged, this, [this] { fill(); });
    connect(list_, &QTreeWidget::itemClicked, this, [this] { choose(); });
    connect(list_, &QTreeWidget::currentItemChanged, this,
            [this] { help_->setText(current() != nullptr ? current()->help : ""); });
    fill();
    query_->setFocus();
  }

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
      choose();
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
      QTreeWidgetItem* item = list_->currentItem();
      if (item != nullptr) item = key == Qt::Key_Up ? list_->itemAbove(item) : list_->itemBelow(item);
      if (item != nullptr) list_->setCurrentItem(item);
    } else {
      QFrame::keyPressEvent(event);
    }
  }

 private:
  /// Lower is better.
  static std::optional<int> rank(const SearchChoice& choice, const QString& query) {
    const QString name = choice.text.section(": ", -1);
    if (query.isEmpty() || name.compare(query, Qt::CaseInsensitive) == 0) return 0;
    if (choice.other_name.compare(query, Qt::CaseInsensitive) == 0) return 1;
    // "Door" means "Add door" before "Add doorway".
    if (name.section(' ', 1).compare(query, Qt::CaseInsensitive) == 0) return 1;
    if (name.startsWith(query, Qt::CaseInsensitive)) return 2;
    if (matches_search(choice.text, query)) return 3;
    return matches_search(choice.text + ' ' + choice.note + ' ' + choice.help + ' ' + choice.keywords, query)
               ? std::optional(4)
               : std::nullopt;
  }

  void fill() {
    list_->clear();
    std::multimap<int, const SearchChoice*> ranked;
    for (const SearchChoice& choice : choices_) {
      if (const auto place = rank(choice, query_->text().trimmed())) ranked.emplace(*place, &choice);
    }
    shown_.clear();
    for (const auto& [place, choice] : ranked) {
      constexpr std::size_t most_shown = 400;
      if (shown_.size() == most_shown) break;
      shown_.push_back(choice);
      auto* item = new QTreeWidgetItem(list_, {choice->text, choice->note});
      QPixmap blank(16, 16);
      blank.fill(Qt::transparent);
      item->setIcon(0, choice->icon.isNull() ? blank : choice->icon);
      item->setForeground(1, qt(colours::dim));
      item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
  }

  [[nodiscard]] const SearchChoice* current() const {
    const int row = list_->indexOfTopLevelItem(list_->currentItem());
    return row < 0 ? nullptr : shown_[row];
  }

  void choose() {
    if (current() == nullptr) return;
    // From the event loop, because the choice may destroy this popup's parent.
    QTimer::singleShot(0, parentWidget(), current()->choose);
    close();
  }

  std::vector<SearchChoice> choices_;
  std::vector<const SearchChoice*> shown_;
  QLineEdit* query_;
  ItemList* list_ = new ItemList("Nothing matches.", 2);
  QLabel* help_ = paragraph("");
};

}  // namespace

void show_search_popup(QWidget& parent, QRect area, const QString& placeholder,
                       std::vector<SearchChoice> choices, const QString& typed) {
  const QRect screen = parent.screen()->availableGeometry();
  area.moveRight(std::min(area.right(), screen.right()));
  area.moveBottom(std::min(area.bottom(), screen.bottom()));
  auto* popup = new SearchPopup(parent, placeholder, std::move(choices));
  popup->setGeometry(area);
  popup->findChild<QLineEdit*>()->setText(typed);
  popup->show();
}

void show_wide_search_popup(QWidget& window, const QString& placeholder, std::vector<SearchChoice> choices) {
  constexpr int width = 640;
  show_search_popup(window, {window.mapToGlobal(QPoint((window.width() - width) / 2, 50)), QSize(width, 420)},
                    placeholder, std::move(choices));
}

}  // namespace skulk
