#include "editors/window/welcome_page.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QPushButton>

#include "editors/common/qt_values.h"
#include "editors/common/theme.h"
#include "editors/common/widgets.h"
#include "editors/window/recent_projects.h"

namespace skulk {

QWidget* make_welcome_page(const Commands& commands, std::function<void(const Path&)> open_project) {
  auto* logo = new QLabel;
  logo->setPixmap(icon("skulk", colours::accent).pixmap(56));
  auto* title = new QHBoxLayout;
  title->addWidget(logo);
  title->addWidget(plain_label("Skulk", "title"), 1);

  auto* buttons = new QHBoxLayout;
  for (QAction* action : {commands["new-project"], commands["open-project"]}) {
    auto* button = new QPushButton(action->icon(), action->text());
    button->setDefault(buttons->isEmpty());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    buttons->addWidget(button);
  }
  buttons->addStretch();

  auto* recent = new ItemList("The projects that you open will be listed here.", 2);
  recent->setObjectName("recent");
  recent->setRootIsDecorated(false);
  recent->setFixedHeight(220);
  recent->header()->resizeSection(0, 180);
  for (const QString& folder : recent_projects()) {
    auto* item = new QTreeWidgetItem(recent, {QFileInfo(folder).fileName(), folder});
    item->setIcon(0, icon("folder"));
    item->setForeground(1, qt(colours::faint));
  }
  const auto open = [open_project = std::move(open_project)](QTreeWidgetItem* item) {
    open_project(to_path(item->text(1)));
  };
  QObject::connect(recent, &QTreeWidget::itemClicked, open);
  QObject::connect(recent, &QTreeWidget::itemActivated, open);

  auto* column = new QWidget;
  column->setFixedWidth(560);
  auto* layout = new QVBoxLayout(column);
  layout->setSpacing(14);
  layout->addLayout(title);
  layout->addWidget(paragraph("Draw an encounter, graph its brains, and press Play."));
  layout->addLayout(buttons);
  layout->addSpacing(16);
  layout->addWidget(plain_label("Recent", "heading"));
  layout->addWidget(recent);
  auto* page = new QWidget;
  (new QVBoxLayout(page))->addWidget(column, 0, Qt::AlignCenter);
  return page;
}

}  // namespace skulk
