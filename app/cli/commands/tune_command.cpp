#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.h"
#include "core/threads/thread_pool.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

namespace {

TuningGoal goal_of(const TuneOptions& options) {
  TuningGoal goal = options.win_rate ? TuningGoal::of(TuningGoal::Measure::win_rate, *options.win_rate / 100)
                                     : TuningGoal::of(TuningGoal::Measure::duration, *options.seconds);
  if (options.within) goal.within = options.win_rate ? *options.within / 100 : *options.within;
  return goal;
}

nlohmann::ordered_json trial_json(const Tuner::Trial& trial, TuningGoal::Measure measure) {
  nlohmann::ordered_json values = nlohmann::ordered_json::object();
  for (const auto& [parameter, value] : trial.settings)
    values[fmt::format("{}.{}", parameter.table, parameter.label())] = parse_number(value).value_or(0);
  const Rate estimate = trial.sample.estimate(measure);
  return {{"values", values},          {"first_seed", trial.seeds.first},
          {"runs", trial.sample.runs}, {"mean", estimate.share},
          {"low", estimate.low},       {"high", estimate.high}};
}

void print_json(const Tuner& tuner, bool is_applied, Console console) {
  nlohmann::ordered_json json{{"met", tuner.is_met()},
                              {"applied", is_applied},
                              {"text", tuner.verdict()},
                              {"runs", tuner.runs()},
                              {"result", trial_json(tuner.result(), tuner.goal.measure)}};
  for (const Tuner::Trial& trial : tuner.trials())
    json["trials"].push_back(trial_json(trial, tuner.goal.measure));
  console.out << json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

}  // namespace

int run_tune(const TuneOptions& options, Console console) {
  const auto batch = Batch::open(options.path, console);
  if (!batch) return exit_problem;
  if (batch->named.size() != 1 || batch->named.front()->kind != DocumentKind::playtest)
    return print_error(options.path,
                       "that is no playtest; name one, such as a playtest that holds only a bot", console);
  const Document& playtest = *batch->named.front();
  const TuningGoal goal = goal_of(options);
  auto ranges = checked_ranges(batch->project, playtest, options.ranges, goal);
  if (!ranges) return print_error(options.path, ranges.error(), console);

  History history(batch->project);
  ThreadPool threads(options.threads);
  LevelLoader loader(batch->library, threads);
  Tuner tuner(std::move(*ranges), goal, options.first_seed);
  while (const Tuner::Trial* trial = tuner.next()) {
    auto variant =
        prepare_variant(batch->project, history, playtest, trial->settings, batch->library, batch->models);
    if (!variant) return print_error(options.path, variant.error(), console);
    if (!variant->level) {
      print_diagnostics(variant->problems, batch->project.folder(), console);
      return exit_problem;
    }
    const auto level = loader.load(std::move(*variant->level));
    if (!level) return print_error(options.path, level.error(), console);
    Progress progress;
    const Measurement sample = measure_runs(**level, trial->seeds, goal.measure, threads, progress);
    if (!options.json)
      console.out << fmt::format("{}  {}: {} in {} runs\n", trial->confirms ? "confirm" : "try    ",
                                 variant->label, estimate_text(sample, goal.measure), sample.runs)
                  << std::flush;
    tuner.take(sample);
  }
  const bool applies = options.applies && tuner.is_met();
  if (applies) {
    history.apply("Tune", [&](Transaction& edit) {
      std::ignore = write_settings(edit, playtest, tuner.result().settings);
    });
    if (!print_diagnostics(batch->project.save(), batch->project.folder(), console)) return exit_problem;
  }
  if (options.json) {
    print_json(tuner, applies, console);
  } else {
    console.out << fmt::format("{} The search took {} runs.{}\n", tuner.verdict(), tuner.runs(),
                               applies ? " The project now has that." : "");
  }
  return tuner.is_met() ? exit_fine : exit_problem;
}

}  // namespace skulk
