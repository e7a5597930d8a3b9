#pragma once

#include <QTimer>

#include "core/editing/journal.h"
#include "editors/qt/window/workspace.h"

namespace skulk {

/// Protects an open project's edits: journals them, offers to recover those of an editor that crashed, and
/// watches for other programs changing the files.
class Autosave final : public QObject {
 public:
  explicit Autosave(Workspace& workspace);

  /// Reloads changed files that have no unsaved edits. For those that have, asks the user once for each
  /// change.
  void read_changed_files();
  /// Saves, after asking about edited files that have also changed on disk. `next` runs only if everything
  /// was saved.
  void save(const std::function<void()>& next);

 private:
  void greet();
  void offer(const LostWork& work);
  void watch_files();
  void warn_if_unprotected();

  Workspace& workspace_;
  Workbench& bench_;
  Path home_;
  JournalSurvey survey_;  ///< From before this editor's own journal began.
  Journal journal_;
  bool has_warned_ = false;
  /// The modification time of each document's file when last checked.
  std::map<std::string, std::filesystem::file_time_type> times_;
  std::map<std::string, std::filesystem::file_time_type> asked_;
  bool files_have_changed_ = false;
  QTimer watch_timer_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
