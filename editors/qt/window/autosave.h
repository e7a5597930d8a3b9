#pragma once

#include <QTimer>

#include "core/editing/journal.h"
#include "editors/qt/window/workspace.h"

namespace skulk {

/// Looks after an open project's edits: it journals them, offers back those of an editor that died, and
/// follows what other programs do to the files.
class Autosave final : public QObject {
 public:
  explicit Autosave(Workspace& workspace);

  /// Reads the changed files that have no edits, and asks about those that have, once for each change.
  void read_changed_files();
  /// Asks first about files that have changed on disk too. `next` runs only if all is saved.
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
  std::map<std::string, std::filesystem::file_time_type>
      times_;  ///< Of each document's file, at the last look.
  std::map<std::string, std::filesystem::file_time_type> asked_;
  bool files_have_changed_ = false;
  QTimer watch_timer_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
