#include "editors/qt/window/unreadable_pane.h"

#include <QDesktopServices>
#include <QPushButton>
#include <QUrl>
#include <QVBoxLayout>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

UnreadablePane::UnreadablePane(Shell& shell, const Document& document) : Pane(document) {
  const ReadError& error = document.error.value();
  auto* edit = new QPushButton("Open in a text editor");
  auto* reload = new QPushButton("Read it again");
  connect(edit, &QPushButton::clicked, this, [file = shell.bench.project.folder() / document.path] {
    QDesktopServices::openUrl(QUrl::fromLocalFile(qt(file.string())));
  });
  connect(reload, &QPushButton::clicked, shell.commands["reload"], &QAction::trigger, Qt::QueuedConnection);
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(edit);
  buttons->addWidget(reload);
  buttons->addStretch();

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(48, 48, 48, 48);
  layout->setSpacing(12);
  layout->addStretch(1);
  layout->addWidget(paragraph(fmt::format("{} cannot be opened", document.path), "heading"));
  layout->addWidget(paragraph(fmt::format("Line {}: {}.", error.line, error.message), "error"));
  layout->addWidget(paragraph("Skulk leaves the file as it is, and opens it once it is mended."));
  layout->addLayout(buttons);
  layout->addStretch(2);
}

}  // namespace skulk
