#include "editors/qt/window/manual.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDialog>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "editors/compiler/project/resources.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {
namespace {

constexpr int page_width = 860;

/// As GitHub makes them.
QString anchor_of(const QString& heading) {
  return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

QUrl url_of_page(const QString& page) {
  return QUrl::fromLocalFile(qt((resource_folder().parent_path() / "doc/skulk/docs/").string()))
      .resolved(QUrl(page));
}

/// Markdown, with the anchors of headings and the margins that Qt leaves out.
class ManualPage final : public QTextBrowser {
 public:
  ManualPage() {
    setObjectName("manual");
    document()->setDocumentMargin(20);
    setOpenExternalLinks(true);
  }

  QVariant loadResource(int type, const QUrl& name) override {
    if (type != QTextDocument::ImageResource) return QTextBrowser::loadResource(type, name);
    QImage picture(source().resolved(name).toLocalFile());
    const int width = std::min(picture.width(), page_width - 80);
    picture = picture.scaledToWidth(static_cast<int>(width * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
    return picture;
  }

 protected:
  void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override {
    QTextBrowser::doSetSource(url, type);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      QTextCursor cursor(block);
      QTextBlockFormat format = block.blockFormat();
      const bool is_code = format.hasProperty(QTextFormat::BlockCodeLanguage);
      format.setTopMargin(format.headingLevel() > 0 ? 18 : 0);
      format.setBottomMargin(is_code || cursor.currentTable() != nullptr ? 0 : 8);
      cursor.setBlockFormat(format);
      if (format.headingLevel() == 0) continue;
      QTextCharFormat anchor;
      anchor.setAnchor(true);
      anchor.setAnchorNames({anchor_of(block.text())});
      cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
      cursor.mergeCharFormat(anchor);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
      auto* table = qobject_cast<QTextTable*>(frame);
      if (table == nullptr) continue;
      QTextTableFormat format = table->format();
      format.setCellPadding(5);
      format.setBottomMargin(10);
      format.setBorderCollapse(true);
      format.setBorderBrush(palette().mid());
      table->setFormat(format);
    }
    if (url.hasFragment()) scrollToAnchor(url.fragment());
  }
};

ManualPage* make_manual_window(QWidget& window) {
  auto* dialog = new QDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Skulk's manual");
  dialog->resize(page_width, std::min(800, window.height()));
  auto* page = new ManualPage;
  QLineEdit* search = search_box("Find on this page");
  QObject::connect(search, &QLineEdit::returnPressed, page, [page, search] {
    if (page->find(search->text())) return;
    page->moveCursor(QTextCursor::Start);
    page->find(search->text());
  });
  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(8, 6, 8, 6);
  bar->addWidget(icon_button("back", "Back", [page] { page->backward(); }));
  bar->addWidget(icon_button("bookmark", "Contents", [page] { page->setSource(url_of_page("index.md")); }));
  bar->addWidget(search, 1);
  auto* layout = tight<QVBoxLayout>(dialog);
  layout->addLayout(bar);
  layout->addWidget(page);
  return page;
}

QString page_for_panel(const QString& name) {
  static const QHash<QString, QString> pages{{"Project", "files.md"},
                                             {"Outliner", "editor.md#selecting-and-moving"},
                                             {"Nodes", "trees.md#the-graph"},
                                             {"Blackboard", "trees.md#the-blackboard"},
                                             {"Problems", "editor.md#problems-and-play"},
                                             {"History", "reliability.md"},
                                             {"Assets", "editor.md#models-and-prefabs"},
                                             {"Waves", "encounters.md#spawners-and-waves"},
                                             {"Timeline", "set-pieces.md"},
                                             {"Rewind", "asking.md#rewind"},
                                             {"Events", "editor.md#problems-and-play"},
                                             {"Debugger", "debugging.md"},
                                             {"Playtests", "playtests.md"},
                                             {"Runs", "analysis.md#many-runs"},
                                             {"Stealth", "analysis.md#exposure-map"},
                                             {"Islands", "navigation.md#islands"},
                                             {"Why", "asking.md#why-and-why-not"},
                                             {"Profiler", "asking.md#where-the-time-goes"}};
  return pages.value(name);
}

}  // namespace

QString page_for(const Workspace* workspace) {
  if (workspace == nullptr) return "tutorial.md";
  for (const QDockWidget* dock : workspace->docks()) {
    if (!dock->isAncestorOf(QApplication::focusWidget())) continue;
    if (const QString page = page_for_panel(dock->objectName()); !page.isEmpty()) return page;
    const std::span<const Handle> selected = workspace->bench.selection.handles();
    const TypeDecl* type = selected.empty() ? nullptr : workspace->bench.project.type_of(selected[0]);
    if (type != nullptr)
      return "reference.md#" + anchor_of(qt(fmt::format("{} {}", type->facts.label, type->facts.tag)));
  }
  const Pane* pane = workspace->panes->active();
  switch (pane == nullptr ? DocumentKind::level : pane->document.kind) {
    case DocumentKind::tree: return "trees.md";
    case DocumentKind::chart: return "charts.md";
    case DocumentKind::animation: return "animation.md";
    case DocumentKind::table: return "tables.md";
    case DocumentKind::query: return "queries.md";
    case DocumentKind::playtest: return "playtests.md";
    case DocumentKind::prefab: return "editor.md#models-and-prefabs";
    case DocumentKind::project:
    case DocumentKind::level: break;
  }
  return "editor.md";
}

void show_manual(QWidget& window, const QString& page) {
  auto* browser = window.findChild<QTextBrowser*>("manual");
  if (browser == nullptr) browser = make_manual_window(window);
  browser->window()->show();
  browser->window()->activateWindow();
  browser->setSource(url_of_page(page));
  browser->setFocus();
}

}  // namespace skulk
