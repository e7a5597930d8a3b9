// Model files that come to the window: chosen, dropped, or changed at their source.

#include <QDialogButtonBox>
#include <QDropEvent>

#include "editors/qt/animation/animation_pane.h"
#include "editors/qt/animation/character_dialog.h"
#include "editors/qt/common/model_files.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/level/import_dialog.h"
#include "editors/qt/window/workspace.h"

namespace skulk {
namespace {

/// It takes no focus, since a source can change at any moment.
QDialog* show_reimport_list(Workspace& workspace, const std::vector<ReimportReport>& reports) {
  auto* dialog = new QDialog(&workspace, Qt::Tool | Qt::WindowDoesNotAcceptFocus);
  dialog->setObjectName("reimported");
  dialog->setWindowTitle("Reimported");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAttribute(Qt::WA_ShowWithoutActivating);
  auto* list = new ItemList("", 1);
  list->setWordWrap(true);
  list->setSelectionMode(QAbstractItemView::NoSelection);
  for (const auto& [file, changes] : reports) {
    QTreeWidgetItem* heading = list->add_heading(qt(file));
    for (const std::string& line :
         changes.value_or(std::vector{"Not reimported: " + (changes ? "" : changes.error())})) {
      auto* row = new QTreeWidgetItem(heading, {qt(line)});
      row->setToolTip(0, as_tooltip(line));
      if (!changes) row->setIcon(0, icon("error", colours::error));
    }
  }
  list->expandAll();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(list);
  column->addWidget(buttons);
  dialog->resize(600, 260);
  dialog->move(workspace.mapToGlobal(workspace.rect().bottomRight()) - QPoint(630, 340));
  dialog->show();
  return dialog;
}

}  // namespace

void Workspace::follow_imports() {
  setAcceptDrops(true);
  ImportController& imports = bench.imports;
  subscriptions_.push_back(imports.reimported.subscribe([this](const std::vector<ReimportReport>& reports) {
    delete reimport_list_;
    reimport_list_ = show_reimport_list(*this, reports);
  }));
  subscriptions_.push_back(
      imports.outdated.subscribe([this, &imports](const std::vector<std::string>& files) {
        std::map<std::string, Path> models;
        for (const std::string& file : files) models[file];
        ask_which(*this,
                  files.size() == 1
                      ? fmt::format("The source of {} has changed", files[0])
                      : fmt::format("The sources of {} have changed", counted(files.size(), "model")),
                  "Reimporting keeps your settings and markers, lists what has changed, and can be undone.",
                  {{"Reimport", [&imports, models] { imports.reimport(models); }}});
      }));
  subscriptions_.push_back(imports.failed.subscribe(
      [this](const std::string& reason) { tell(*this, "A model's files cannot be changed", reason); }));
}

void Workspace::import_models(const std::vector<Path>& files, Vec3 position) {
  offer_reimport(*this, *this, files, [this, position](const std::vector<Path>& fresh) {
    show_level();
    (new ImportDialog(*this, *this, fresh, position))->open();
  });
}

void Workspace::import_character(const Path& file) {
  show_character_dialog(*this, *this, file);
}

void Workspace::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(!bench.is_loose() && !model_files_in(*event->mimeData()).empty());
}

void Workspace::dropEvent(QDropEvent* event) {
  // A file manager may offer to move the file, and would then delete it.
  event->setDropAction(Qt::CopyAction);
  event->accept();
  const std::vector<Path> files = model_files_in(*event->mimeData());
  const auto* animation = dynamic_cast<AnimationPane*>(panes->active());
  if (animation != nullptr &&
      animation->rect().contains(animation->mapFrom(this, event->position().toPoint()))) {
    show_clips_dialog(*this, *this, animation->root, files);
  } else {
    import_models(files, {});
  }
}

}  // namespace skulk
