#pragma once

#include <map>

#include "core/editing/history.h"

namespace skulk {

/// Keeps a project's unsaved edits on disk, up to the last finished gesture, for as long as it lives. Only a
/// journal whose program has died outlasts it.
///
/// Each gesture appends one checksummed record, so a cut-off file loses at most the gesture that was being
/// written. The file is locked, which tells a running editor's journal from a dead one's.
class Journal {
 public:
  /// It is kept in the local folder of `home`.
  Journal(const Project& project, History& history, const Path& home);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// Call it after documents are saved or read again. Gestures are noted by themselves.
  void catch_up();
  /// Why the edits are not safe just now. Each gesture tries again.
  [[nodiscard]] const Result<>& status() const { return status_; }

 private:
  void note(std::span<const Document* const> documents);
  Result<> append(std::FILE* file, std::string_view record);
  Result<> start_over();

  const Project& project_;
  const History& history_;
  Path path_;
  OpenFile file_{nullptr, std::fclose};
  std::size_t size_ = 0;
  std::map<std::string, Draft> drafts_;  ///< What the file adds up to.
  Result<> status_;
  Subscription subscription_;
};

/// What a dead editor had not saved.
struct LostWork {
  Path journal;
  std::vector<Draft> drafts;
};

struct JournalSurvey {
  std::size_t running = 0;     ///< Editors that have the project open.
  std::vector<LostWork> lost;  ///< The latest first.
};

/// It removes the dead journals that hold nothing new.
JournalSurvey survey_journals(const Project& project, const Path& home);

}  // namespace skulk
