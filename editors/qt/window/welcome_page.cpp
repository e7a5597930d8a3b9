#include "editors/qt/window/welcome_page.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>

#include "editors/compiler/project/project_files.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/window/new_project_dialog.h"
#include "editors/qt/window/recent_projects.h"

namespace skulk {

namespace {

constexpr QSize card_picture(192, 108);

/// It opens the designer's own copy, which is made the first time.
QWidget* make_sample_card(const Sample& sample, const std::function<void(const Path&)>& open_project) {
  auto* card = new QWidget;
  const Path folder = place_for_copy_of(sample.name);
  auto* button = new QToolButton;
  button->setObjectName("sample:" + qt(sample.name));
  button->setIcon(QIcon(qt(sample.picture.string())));
  button->setIconSize(card_picture);
  button->setCursor(Qt::PointingHandCursor);
  button->setToolTip(as_tooltip("Opens your copy, in " + folder.string()));
  QObject::connect(button, &QToolButton::clicked, card, [card, sample, open_project] {
    const Result<Path> copy = own_copy_of(sample.name);
    copy ? open_project(*copy) : tell(*card, "The sample cannot be opened", copy.error());
  });
  auto* column = tight<QVBoxLayout>(card);
  column->setSpacing(3);
  column->addWidget(button);
  for (QLabel* label : {plain_label(with_capital(sample.name), "heading"), paragraph(sample.summary)}) {
    label->setContentsMargins(4, 0, 4, 0);
    column->addWidget(label);
  }
  column->addStretch();
  card->setFixedWidth(button->sizeHint().width());
  return card;
}

QWidget* make_recent_list(const QStringList& folders, const std::function<void(const Path&)>& open_project) {
  auto* list = new ItemList("", 2);
  list->setObjectName("recent");
  list->setRootIsDecorated(false);
  list->header()->resizeSection(0, 180);
  for (const QString& folder : folders) {
    auto* item = new QTreeWidgetItem(list, {QFileInfo(folder).fileName(), folder});
    item->setIcon(0, icon("folder"));
    item->setForeground(1, qt(colours::faint));
  }
  list->setFixedHeight(list->topLevelItemCount() * list->sizeHintForRow(0) + 8);
  const auto open = [open_project](QTreeWidgetItem* item) { open_project(to_path(item->text(1))); };
  QObject::connect(list, &QTreeWidget::itemClicked, open);
  QObject::connect(list, &QTreeWidget::itemActivated, open);
  return list;
}

/// Puts as many cards in a row as fit, and scrolls if the window is low.
class WelcomePage final : public QScrollArea {
 public:
  QGridLayout* const grid = new QGridLayout;
  std::vector<QWidget*> cards;

 protected:
  void resizeEvent(QResizeEvent* event) override {
    constexpr int margins = 64;
    for (int index = 0; QWidget * card : cards) {
      const int columns = std::max(1, (width() - margins) / (card->width() + grid->horizontalSpacing()));
      grid->removeWidget(card);
      grid->addWidget(card, index / columns, index % columns);
      ++index;
    }
    QScrollArea::resizeEvent(event);
  }
};

}  // namespace

QWidget* make_welcome_page(const Commands& commands, const std::function<void(const Path&)>& open_project) {
  auto* logo = new QLabel;
  logo->setPixmap(icon("skulk", colours::accent).pixmap(56));
  auto* title = new QHBoxLayout;
  title->addWidget(logo);
  title->addWidget(plain_label("Skulk", "title"), 1);

  auto* buttons = new QHBoxLayout;
  for (QAction* action : {commands["new-project"], commands["open-project"]}) {
    auto* button = new QPushButton(action->icon(), action->text());
    button->setDefault(buttons->count() == 0);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    buttons->addWidget(button);
  }
  buttons->addStretch();

  auto* page = new WelcomePage;
  page->grid->setSpacing(12);
  for (const Sample& sample : installed_samples())
    page->grid->addWidget(page->cards.emplace_back(make_sample_card(sample, open_project)));

  auto* column = new QWidget;
  column->setMinimumWidth(560);
  auto* layout = new QVBoxLayout(column);
  layout->setSpacing(14);
  layout->addLayout(title);
  layout->addWidget(paragraph("Draw an encounter, graph its brains, and press Play."));
  layout->addLayout(buttons);
  layout->addSpacing(8);
  if (const QStringList folders = recent_projects(); !folders.empty()) {
    layout->addWidget(plain_label("Recent", "heading"));
    layout->addWidget(make_recent_list(folders, open_project));
  }
  layout->addWidget(plain_label("Samples", "heading"));
  layout->addLayout(page->grid);
  page->setWidget(new QWidget);
  page->setWidgetResizable(true);
  page->setFrameShape(QFrame::NoFrame);
  (new QVBoxLayout(page->widget()))->addWidget(column, 0, Qt::AlignCenter);
  return page;
}

}  // namespace skulk
