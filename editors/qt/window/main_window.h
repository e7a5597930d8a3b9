#pragma once

#include <QMainWindow>

#include "editors/qt/window/autosave.h"
#include "editors/qt/window/workspace.h"

namespace skulk {

/// The editor's window. It opens, saves and closes projects; all else is the workspace's.
class MainWindow final : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  /// Drops the open project, saved or not. `path` is a project's folder, or a file in it that is then shown.
  Result<> load_project(const Path& path);
  /// Shows one of the open project's files. A relative path may start from the project or the current folder.
  Result<> open_file(const Path& file);
  /// Null while no project is open.
  [[nodiscard]] Workspace* workspace() const { return workspace_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  void show_project(std::unique_ptr<Workbench> bench);
  void add_file_menu(QMenu& menu);
  void add_document_commands(QMenu& menu);
  void add_shipping_commands(QMenu& menu);
  void add_help_menu(QMenu& menu);
  void open_project(const Path& path);
  /// Asks about unsaved edits, and goes on from the event loop unless the user cancels.
  void leave_project(const std::function<void()>& next);

  std::unique_ptr<Commands> commands_;
  std::unique_ptr<Workbench> bench_;
  Workspace* workspace_ = nullptr;
  std::unique_ptr<Autosave> autosave_;
  bool may_close_ = false;
};

}  // namespace skulk
