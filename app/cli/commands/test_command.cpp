#include "app/cli/commands/commands.h"
#include "core/threads/thread_pool.h"
#include "editors/analysis/study/study_report.h"
#include "editors/compiler/pack/batch.h"
#include "runtime/pack/build_id.h"

namespace skulk {

namespace {

void print_tally(const Tally& tally, bool has_seeds, const Path& folder, Console console) {
  constexpr std::size_t most_listed = 20;
  if (!tally.errors.empty()) console.out << fmt::format("ERROR {}\n", tally.title());
  if (tally.runs == 0) return;
  console.out << fmt::format("{}  {}", tally.passed == tally.runs ? "pass" : "FAIL", tally.title());
  if (has_seeds)
    console.out << fmt::format(": {} of {} passed, {}", tally.passed, tally.runs, tally.pass_rate().text());
  if (has_seeds && tally.won + tally.lost > 0)
    console.out << fmt::format("; won {}", tally.win_rate().text());
  console.out << '\n';
  for (const Tally::Plot& plot : tally.plots) {
    const Tally::Band& last = plot.bands.back();
    console.out << fmt::format(
        "      {} at the end: {}\n", plot.expression,
        last.count == 0 ? "no value"
                        : fmt::format("mean {}, from {} to {}", format_number(last.mean()),
                                      format_number(static_cast<double>(last.least) / Tally::units_in_one),
                                      format_number(static_cast<double>(last.most) / Tally::units_in_one)));
  }
  console.out << std::flush;
  for (const Tally::Failure& failure :
       std::span(tally.failures).first(std::min(most_listed, tally.failures.size())))
    print_diagnostics(failure.problems, folder, console);
  if (tally.runs - tally.passed > most_listed)
    console.errors << fmt::format("{} more failed; --junit and --report list them.\n",
                                  tally.runs - tally.passed - most_listed);
}

void print_grid(std::span<const Tally> tallies, std::span<const Sweep> sweeps, Console console) {
  const bool is_a_game = has_a_win(tallies);
  console.out << fmt::format("{} of {}, with {} across and {} down:\n{:>10}",
                             is_a_game ? "Win rate" : "Pass rate", tallies.front().playtest,
                             sweeps[0].parameter.label(), sweeps[1].parameter.label(), "");
  for (const std::string& value : sweeps[0].values) console.out << fmt::format(" {:>7}", value);
  const std::size_t width = sweeps[0].values.size();
  for (std::size_t index = 0; index < tallies.size(); ++index) {
    const Tally& tally = tallies[index];
    if (index % width == 0) console.out << fmt::format("\n{:>10}", sweeps[1].values[index / width]);
    console.out << fmt::format(
        " {:>7}",
        tally.runs == 0
            ? "-"
            : fmt::format("{:.0f}%", 100 * (is_a_game ? tally.win_rate() : tally.pass_rate()).share));
  }
  console.out << '\n';
}

int conclude(const StudyReport& report, const TestOutputs& outputs, Console console) {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  for (const Tally& tally : report.tallies) {
    passed += tally.passed;
    failed += tally.runs - tally.passed + (tally.errors.empty() ? 0 : 1);
  }
  for (const Tally::Coverage& part :
       outputs.lists_unused ? never_ran(report.tallies) : std::vector<Tally::Coverage>())
    console.out << fmt::format("never ran  {}:{}: {}\n", part.file, part.line, part.name);
  console.out << fmt::format("{} passed, {} failed.\n", passed, failed);
  for (const auto& [file, write] :
       {std::pair{outputs.junit, &StudyReport::junit}, {outputs.report, &StudyReport::json}}) {
    if (const Result<> written = file.empty() ? Result<>() : write_file(file, (report.*write)()); !written)
      return print_error(file, written.error(), console);
  }
  return failed == 0 ? exit_fine : exit_problem;
}

class TestRun {
 public:
  TestRun(Batch& batch, const TestOptions& options, Console console)
      : report{std::string(build_id()), options.seeds, options.shard},
        batch_(batch),
        options_(options),
        console_(console),
        threads_(options.threads) {}

  void run(Variant variant) {
    const auto level = variant.level ? loader_.load(std::move(*variant.level)) : Result<PlayablePtr>();
    const auto study =
        level && *level ? Study::of(*level, options_.plots) : tl::unexpected(level ? "" : level.error());
    if (!study && !study.error().empty())
      variant.problems.push_back({.file = variant.playtest, .message = study.error()});
    tell_once(variant.problems);

    Tally tally;
    if (study) {
      const SeedRange seeds = options_.seeds.value_or(SeedRange{(*level)->playtest->seed});
      Progress progress;
      tally = study->run(seeds, options_.shard, report.tallies.size(), threads_, progress,
                         [&] { show(variant.playtest, progress.done, seeds); });
      if (options_.shows_progress)
        console_.errors << '\r' << std::string(std::exchange(shown_, 0), ' ') << '\r';
    }
    tally.playtest = variant.playtest;
    tally.variant = variant.label;
    std::ranges::copy_if(variant.problems, std::back_inserter(tally.errors),
                         [](const Diagnostic& each) { return each.severity == Severity::error; });
    tally.name_things(batch_.project);
    print_tally(report.tallies.emplace_back(std::move(tally)), options_.seeds.has_value(),
                batch_.project.folder(), console_);
  }

  StudyReport report;

 private:
  /// A level's problem would come up with each of its playtests.
  void tell_once(Diagnostics problems) {
    std::erase_if(problems,
                  [&](const Diagnostic& problem) { return std::ranges::count(told_, problem) > 0; });
    told_.insert(told_.end(), problems.begin(), problems.end());
    print_diagnostics(problems, batch_.project.folder(), console_);
  }

  void show(const std::string& playtest, std::size_t done, SeedRange seeds) {
    const auto now = std::chrono::steady_clock::now();
    if (!options_.shows_progress || now < next_showing_) return;
    next_showing_ = now + std::chrono::milliseconds(250);
    const std::string line = fmt::format("{}: {} of {} runs", playtest, done,
                                         (seeds.count + options_.shard.count - 1) / options_.shard.count);
    shown_ = line.size();
    console_.errors << '\r' << line << std::flush;
  }

  Batch& batch_;
  const TestOptions& options_;
  Console console_;
  ThreadPool threads_;
  LevelLoader loader_{batch_.library, threads_};
  Diagnostics told_;
  std::chrono::steady_clock::time_point next_showing_;
  std::size_t shown_ = 0;  ///< The length of the line of progress.
};

}  // namespace

int run_test(const TestOptions& options, Console console) {
  const auto batch = Batch::open(options.path, console);
  if (!batch) return exit_problem;
  History history(batch->project);
  TestRun run(*batch, options, console);
  for (const Document* playtest : batch->named) {
    if (playtest->kind != DocumentKind::playtest) continue;
    auto variants =
        prepare_variants(batch->project, history, *playtest, options.sweeps, batch->library, batch->models);
    if (!variants) return print_error(options.path, variants.error(), console);
    for (Variant& variant : *variants) run.run(std::move(variant));
    if (options.sweeps.size() == 2)
      print_grid(std::span(run.report.tallies).last(variants->size()), options.sweeps, console);
  }
  if (run.report.tallies.empty())
    return print_error(options.path,
                       "there is no playtest to run; add a .playtest file to the playtests folder", console);
  return conclude(run.report, options.outputs, console);
}

int run_join(std::span<const Path> reports, const TestOutputs& outputs, Console console) {
  constexpr std::uintmax_t max_report_bytes = 1024 * mebibyte;
  std::vector<std::pair<std::string, StudyReport>> shards;
  for (const Path& file : reports) {
    auto report = read_file(file, max_report_bytes).and_then(StudyReport::from_json);
    if (!report) return print_error(file, report.error(), console);
    shards.emplace_back(file.filename().string(), std::move(*report));
  }
  const auto merged = StudyReport::merge(shards);
  if (!merged) return print_error(reports.front(), merged.error(), console);
  for (const Tally& tally : merged->tallies) {
    print_diagnostics(tally.errors, {}, console);
    print_tally(tally, merged->seeds.has_value(), {}, console);
  }
  return conclude(*merged, outputs, console);
}

}  // namespace skulk
