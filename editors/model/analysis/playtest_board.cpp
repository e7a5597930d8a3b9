#include "editors/model/analysis/playtest_board.h"

namespace skulk {

PlaytestBoard::PlaytestBoard(const Project& project, const History& history, ModelLibrary& models,
                             const NodeLibrary& library)
    : project_(project),
      models_(models),
      library_(library),
      subscription_(history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
        if (cause == ChangeCause::preview || cause == ChangeCause::cancel) return;
        was_edited_ = true;
        for (auto& [playtest, entry] : entries_) entry.is_outdated = true;
        if (!entries_.empty()) changed();
      })) {}

void PlaytestBoard::run(std::span<const Document* const> playtests) {
  for (const Document* playtest : playtests) {
    if (!is_waiting(*playtest)) waiting_.push_back(playtest);
  }
  changed();
}

void PlaytestBoard::cancel() {
  job_.cancel();
  waiting_.clear();
  changed();
}

const PlaytestBoard::Entry* PlaytestBoard::entry_of(const Document& playtest) const {
  const auto found = entries_.find(&playtest);
  return found == entries_.end() ? nullptr : &found->second;
}

void PlaytestBoard::finish(Entry entry) {
  entries_[waiting_.front()] = std::move(entry);
  waiting_.pop_front();
  changed();
}

void PlaytestBoard::start(const Document& playtest) {
  Report report(project_);
  auto prepared = PreparedLevel::of_playtest(report, playtest, library_, models_);
  // Which may have set its models loading.
  if (models_.loading()) return;
  if (!prepared)
    return finish(
        {.error = to_string(*std::ranges::find(report.diagnostics, Severity::error, &Diagnostic::severity))});
  was_edited_ = false;
  job_.start([&library = library_, prepared = std::move(*prepared)](Progress& progress) {
    ParallelFor alone;
    return LevelLoader(library, alone).load(prepared).map([&](const PlayablePtr& level) {
      PlaytestRun run(*level, level->playtest->seed);
      while (!run.is_over() && !progress.cancelled) run.step();
      return run.result();
    });
  });
}

void PlaytestBoard::poll() {
  if (const auto finished = job_.poll()) {
    const Result<PlaytestResult>& result = *finished;
    finish(result ? Entry{*result, "", was_edited_} : Entry{.error = result.error()});
  }
  if (!job_.is_running() && !waiting_.empty() && !models_.loading()) start(*waiting_.front());
}

}  // namespace skulk
