#pragma once

#include "core/threads/thread_pool.h"
#include "editors/analysis/study/tuner.h"

namespace skulk {

/// Runs a Tuner's trials in the background, one after another, and applies what it finds.
class TuningController {
 public:
  TuningController(const Project& project, History& history, ModelLibrary& models,
                   const NodeLibrary& library);

  /// Replaces any search that is under way.
  Result<> start(const Document& playtest, std::vector<TunedRange> ranges, TuningGoal goal);
  /// Drops the search, finished or not.
  void forget();
  void poll();

  [[nodiscard]] bool is_busy() const { return tuner_ && tuner_->next() != nullptr; }
  /// Null unless a search is under way or has finished.
  [[nodiscard]] const Tuner* tuner() const { return tuner_ ? &*tuner_ : nullptr; }
  /// Of the trial in hand. It may be null.
  [[nodiscard]] const Progress* progress() const { return job_.progress(); }
  /// Why the last search stopped early, if it did.
  [[nodiscard]] const std::string& error() const { return error_; }

  [[nodiscard]] bool can_apply() const { return tuner_ && !is_busy() && tuner_->is_met() && !is_outdated_; }
  /// Writes the values that were found, as one undo step.
  void apply();

  Signal<> changed;

 private:
  /// All trials share one bake.
  struct Player {
    explicit Player(const NodeLibrary& library) : loader(library, threads) {}
    ThreadPool threads;
    LevelLoader loader;
  };

  void stop(std::string why);
  void play_next();

  const Project& project_;
  History& history_;
  ModelLibrary& models_;
  const NodeLibrary& library_;
  const Document* playtest_ = nullptr;
  std::optional<Tuner> tuner_;
  std::unique_ptr<Player> player_;
  std::string error_;
  bool is_outdated_ = false;
  Subscription subscription_;
  Job<Result<Measurement>> job_;
};

}  // namespace skulk
