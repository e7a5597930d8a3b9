#include "editors/qt/window/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QQuickWidget>
#include <QScreen>
#include <QSettings>
#include <QTimer>

#include <fmt/format.h>

#include "editors/compiler/project/project_files.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/window/manual.h"
#include "editors/qt/window/new_project_dialog.h"
#include "editors/qt/window/recent_projects.h"
#include "editors/qt/window/shipping_dialogs.h"
#include "editors/qt/window/shortcuts_dialog.h"
#include "editors/qt/window/welcome_page.h"

namespace skulk {

namespace {
constexpr auto geometry_setting = "window/geometry";

constexpr auto controls_help =
    "In a level: hold the right mouse button to look about, and fly with W, A, S, D, Q and E. Alt and the "
    "left button orbit, the middle button pans, the wheel zooms, and F frames the selection.\n\n"
    "In a tree: type a name or press Space to add a node. The arrow keys walk, Enter edits or steps in, and "
    "dragging a node gives it another place.\n\n"
    "In a chart: double-click to add a state, and drag from its outline to make a transition.\n\n"
    "Everywhere: the status bar says what the mouse will do, Escape cancels, and Ctrl+P finds any command.";
}  // namespace

MainWindow::MainWindow() {
  // Qt makes a window anew when its first 3D view appears, unless it has had one from the start.
  (new QQuickWidget(this))->hide();
  setContextMenuPolicy(Qt::PreventContextMenu);
  resize(QSize(1600, 1000).boundedTo(screen()->availableSize() - QSize(2, 28)));
  restoreGeometry(QSettings().value(geometry_setting).toByteArray());
  show_project(nullptr);
}

MainWindow::~MainWindow() {
  delete takeCentralWidget();
}

void MainWindow::show_project(std::unique_ptr<Workbench> bench) {
  autosave_.reset();
  workspace_ = nullptr;
  delete takeCentralWidget();
  qDeleteAll(menuBar()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  bench_ = std::move(bench);
  commands_ = std::make_unique<Commands>();

  const QString name = bench_ ? qt(bench_->project.folder().filename().string()) : "";
  setWindowTitle(bench_ ? QString(name).replace("[*]", "[*][*]") + "[*] – Skulk" : "Skulk[*]");
  setWindowModified(false);
  add_file_menu(*menuBar()->addMenu("&File"));
  if (bench_) workspace_ = new Workspace(*bench_, *commands_, *menuBar());
  if (bench_) autosave_ = std::make_unique<Autosave>(*workspace_);
  add_help_menu(*menuBar()->addMenu("&Help"));
  setCentralWidget(bench_ ? workspace_ : make_welcome_page(*commands_, [this](const Path& folder) {
    open_project(folder);
  }));
  if (bench_ && workspace_->panes->active() != nullptr) workspace_->panes->active()->setFocus();
  commands_->refresh();
}

Result<> MainWindow::load_project(const Path& path) {
  std::error_code error;
  const std::optional<Path> folder = find_project_folder(path);
  if (!exists(path, error)) return failure("there is no such file or folder; {}", advice_on_missing(path));
  if (const auto kind = document_kind(path.string()); !folder && kind && is_behaviour(*kind)) {
    show_project(std::make_unique<Workbench>(resolved(path).parent_path(), Workbench::Loose()));
    return open_file(absolute_path(path));
  }
  if (!folder)
    return failure("there is no {} here; choose a project's folder, or make a new project", project_file);
  if (const auto shipped = shipped_project_at(*folder))
    return own_copy_of(*shipped).and_then(
        [&](const Path& copy) { return load_project(copy / relative_to(*folder, path)); });
  remember_project(*folder);
  show_project(std::make_unique<Workbench>(resolved(*folder)));
  return is_directory(path, error) || path.filename() == project_file ? Result<>() : open_file(path);
}

Result<> MainWindow::open_file(const Path& file) {
  std::error_code error;
  const Project& project = bench_->project;
  for (const Path& path : {file.lexically_normal(), relative_to(project.folder(), file)}) {
    if (const Document* document = project.document(path.generic_string())) {
      workspace_->open(*document);
      return {};
    }
  }
  if (!exists(file, error))
    return failure("the project has no such level, behaviour or table; check its name");
  return bench_->open_behaviour(file).map([this](const Document* document) { workspace_->open(*document); });
}

void MainWindow::open_project(const Path& path) {
  leave_project([this, path] {
    if (const Result<> loaded = load_project(path); !loaded)
      tell(*this, path.string() + " cannot be opened", loaded.error());
  });
}

void MainWindow::leave_project(const std::function<void()>& next) {
  Workspace::commit_typing();
  const auto go_on = [this, next] { QTimer::singleShot(0, this, next); };
  if (!bench_ || !bench_->has_unsaved_edits()) {
    go_on();
    return;
  }
  ask_which(*this, "Save your changes?", "They will be lost otherwise.",
            {{"Save", [this, go_on] { autosave_->save(go_on); }}, {"Discard", go_on}});
}

void MainWindow::add_document_commands(QMenu& menu) {
  const auto add_new = [&](DocumentKind kind, const char* id, const QString& title) {
    const auto create = [this, kind](const std::string& name) {
      return bench_->create(kind, name).map([this](const Document* document) {
        workspace_->open(*document);
      });
    };
    commands_->add(menu,
                   {.id = id,
                    .text = title + "…",
                    .icon = icon(root_type(kind).facts.icon),
                    .run = [this, title, create] { ask_for_name(*this, title, "Create", "", create); }});
  };
  add_new(DocumentKind::level, "new-level", "New level");
  add_new(DocumentKind::prefab, "new-prefab", "New prefab");
  add_new(DocumentKind::tree, "new-tree", "New behaviour tree");
  add_new(DocumentKind::chart, "new-chart", "New state chart");
  add_new(DocumentKind::query, "new-query", "New spatial query");
  add_new(DocumentKind::playtest, "new-playtest", "New playtest");
  menu.addSeparator();
  commands_->add(menu, {.id = "save",
                        .text = "Save",
                        .icon = icon("save"),
                        .shortcut = "Ctrl+S",
                        .help = "Writes every file that has been edited.",
                        .run = [this] { autosave_->save([this] { workspace_->show_hint("Saved."); }); }});
  commands_->add(menu, {.id = "reload",
                        .text = "Read changed files",
                        .shortcut = "Ctrl+R",
                        .help = "Takes in what other programs have changed or added.",
                        .run = [this] { autosave_->read_changed_files(); }});
  add_shipping_commands(menu);
  commands_->add(menu, {.id = "close-project", .text = "Close project", .run = [this] {
                          leave_project([this] { show_project(nullptr); });
                        }});
  menu.addSeparator();
}

void MainWindow::add_shipping_commands(QMenu& menu) {
  const SaveThen save_then = [this](const std::function<void()>& next) { autosave_->save(next); };
  const auto is_project = [this] { return !bench_->is_loose(); };
  menu.addSeparator();
  commands_->add(menu,
                 {.id = "pack",
                  .text = "Pack for a game…",
                  .icon = icon("game"),
                  .help = "Saves, and writes every level to one file for a game that links Skulk's runtime.",
                  .run = [this, save_then] { show_pack_dialog(*workspace_, save_then); },
                  .enabled = is_project});
  commands_->add(
      menu, {.id = "export",
             .text = "Export…",
             .icon = icon("export"),
             .help = "Writes markup, blockout and navmeshes for Unreal, Unity, Godot or your own engine.",
             .run = [this, save_then] { show_export_dialog(*workspace_, save_then); },
             .enabled = is_project});
  menu.addSeparator();
}

void MainWindow::add_file_menu(QMenu& menu) {
  const auto open = [this](const Path& path) { open_project(path); };
  commands_->add(menu, {.id = "new-project",
                        .text = "New project…",
                        .icon = icon("add"),
                        .shortcut = "Ctrl+N",
                        .run = [this, open] { show_new_project_dialog(*this, open); }});
  commands_->add(
      menu, {.id = "open-project",
             .text = "Open project…",
             .icon = icon("open"),
             .shortcut = "Ctrl+O",
             .run = [this, open] { choose_file(*this, "Open project", "Skulk projects (*.skulk)", open); }});
  commands_->add(menu, {.id = "open-behaviour",
                        .text = "Open a tree or chart…",
                        .icon = icon("tree"),
                        .help = "From anywhere: BehaviorTree.CPP, Groot or SCXML files.",
                        .run = [this] {
                          choose_file(
                              *this, "Open a tree or chart", "Trees and charts (*.xml *.btproj *.scxml)",
                              [this](const Path& file) {
                                if (const Result<> opened = bench_ ? open_file(file) : load_project(file);
                                    !opened)
                                  tell(*this, file.string() + " cannot be opened", opened.error());
                              });
                        }});
  QMenu* recent = menu.addMenu("Open recent");
  for (const QString& folder : recent_projects()) {
    commands_->add(*recent, {.id = "recent:" + folder,
                             .text = as_caption(folder.toStdString()),
                             .run = [open, folder] { open(to_path(folder)); }});
  }
  recent->setEnabled(!recent->isEmpty());
  menu.addSeparator();
  if (bench_) add_document_commands(menu);
  commands_->add(menu, {.id = "shortcuts", .text = "Keyboard shortcuts…", .icon = icon("key"), .run = [this] {
                          show_shortcuts_dialog(*this, *commands_);
                        }});
  commands_->add(menu, {.id = "quit", .text = "Quit", .shortcut = "Ctrl+Q", .run = [this] { close(); }});
}

void MainWindow::add_help_menu(QMenu& menu) {
  commands_->add(menu, {.id = "palette",
                        .text = "Find a command…",
                        .icon = icon("search"),
                        .shortcut = "Ctrl+P; Ctrl+Shift+P",
                        .run = [this] { commands_->show_palette(*this); }});
  commands_->add(menu, {.id = "manual",
                        .text = "Manual",
                        .shortcut = "F1",
                        .help = "Opens the page about the tab or panel that you are working in.",
                        .run = [this] { show_manual(*this, page_for(workspace_)); }});
  commands_->add(
      menu, {.id = "tutorial", .text = "Tutorial", .run = [this] { show_manual(*this, "tutorial.md"); }});
  commands_->add(menu, {.id = "controls", .text = "Mouse and keys", .shortcut = "Shift+F1", .run = [this] {
                          inform(*this, "Mouse and keys", controls_help);
                        }});
  commands_->add(menu, {.id = "about", .text = "About Skulk", .run = [this] {
                          inform(
                              *this, "Skulk " + QApplication::applicationVersion().toStdString(),
                              "An editor for levels and game AI.\nBuilt on Qt, Recast, Detour and Bullet.");
                        }});
}

void MainWindow::closeEvent(QCloseEvent* event) {
  Workspace::commit_typing();
  QSettings().setValue(geometry_setting, saveGeometry());
  if (may_close_ || !bench_ || !bench_->has_unsaved_edits()) return;
  event->ignore();
  leave_project([this] {
    may_close_ = true;
    close();
  });
}

void MainWindow::changeEvent(QEvent* event) {
  if (event->type() == QEvent::ActivationChange && isActiveWindow() && workspace_ != nullptr)
    QTimer::singleShot(0, workspace_, [this] { autosave_->read_changed_files(); });
  QMainWindow::changeEvent(event);
}

}  // namespace skulk
