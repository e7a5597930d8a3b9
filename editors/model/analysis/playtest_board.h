#pragma once

#include <deque>

#include "core/editing/history.h"
#include "core/threads/job.h"
#include "editors/analysis/playtest/playtest_run.h"
#include "editors/compiler/models/model_library.h"

namespace skulk {

/// Runs playtests in the background, and keeps their results for the panels.
class PlaytestBoard {
 public:
  struct Entry {
    PlaytestResult result;
    std::string error;  ///< Why it could not run.
    bool is_outdated = false;

    [[nodiscard]] bool has_passed() const { return error.empty() && result.failures.empty(); }
  };

  PlaytestBoard(const Project& project, const History& history, ModelLibrary& models,
                const NodeLibrary& library);

  /// Queues playtests behind those that are already waiting.
  void run(std::span<const Document* const> playtests);
  void cancel();
  void poll();

  [[nodiscard]] bool is_busy() const { return !waiting_.empty(); }
  [[nodiscard]] bool is_waiting(const Document& playtest) const {
    return std::ranges::count(waiting_, &playtest) > 0;
  }
  /// Null if the playtest has not been run.
  [[nodiscard]] const Entry* entry_of(const Document& playtest) const;

  Signal<> changed;

 private:
  void start(const Document& playtest);
  void finish(Entry entry);

  const Project& project_;
  ModelLibrary& models_;
  const NodeLibrary& library_;
  std::deque<const Document*> waiting_;  ///< The first is the running playtest.
  std::map<const Document*, Entry> entries_;
  bool was_edited_ = false;  ///< Whether the project was edited since the running playtest started.
  Subscription subscription_;
  Job<Result<PlaytestResult>> job_;
};

}  // namespace skulk
