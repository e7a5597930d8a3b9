#include "editors/model/analysis/tuning_controller.h"

namespace skulk {

TuningController::TuningController(const Project& project, History& history, ModelLibrary& models,
                                   const NodeLibrary& library)
    : project_(project),
      history_(history),
      models_(models),
      library_(library),
      subscription_(history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
        if (cause == ChangeCause::preview || cause == ChangeCause::cancel || !tuner_) return;
        is_outdated_ = true;
        is_busy() ? stop("the project was edited, so the search was stopped; start it again") : changed();
      })) {}

Result<> TuningController::start(const Document& playtest, std::vector<TunedRange> ranges, TuningGoal goal) {
  forget();
  return checked_ranges(project_, playtest, std::move(ranges), goal)
      .map([&](std::vector<TunedRange> checked) {
        playtest_ = &playtest;
        tuner_.emplace(std::move(checked), goal);
        player_ = std::make_unique<Player>(library_);
        is_outdated_ = false;
        changed();
      });
}

void TuningController::forget() {
  stop("");
}

void TuningController::stop(std::string why) {
  job_.cancel();
  tuner_.reset();
  player_.reset();
  error_ = std::move(why);
  changed();
}

void TuningController::play_next() {
  const Tuner::Trial& trial = *tuner_->next();
  auto variant = prepare_variant(project_, history_, *playtest_, trial.settings, library_, models_);
  if (!variant) return stop(variant.error());
  // Which may have set its models loading.
  if (models_.loading()) return;
  if (!variant->level)
    return stop(to_string(*std::ranges::find(variant->problems, Severity::error, &Diagnostic::severity)));
  job_.start([prepared = std::make_shared<PreparedLevel>(std::move(*variant->level)), seeds = trial.seeds,
              measure = tuner_->goal.measure, &player = *player_](Progress& progress) {
    progress.total = seeds.count;
    return player.loader.load(std::move(*prepared)).map([&](const PlayablePtr& level) {
      return measure_runs(*level, seeds, measure, player.threads, progress);
    });
  });
}

void TuningController::poll() {
  if (const auto sample = job_.poll()) {
    if (!*sample) return stop(sample->error());
    tuner_->take(**sample);
    changed();
  }
  if (is_busy() && !job_.is_running() && !models_.loading()) play_next();
}

void TuningController::apply() {
  if (!can_apply()) return;
  history_.apply("Tune", [&](Transaction& edit) {
    // The same settings have been written for every trial.
    std::ignore = write_settings(edit, *playtest_, tuner_->result().settings);
  });
}

}  // namespace skulk
