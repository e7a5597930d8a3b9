#include <mutex>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.h"
#include "core/threads/thread_pool.h"
#include "editors/analysis/study/divergence.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

namespace {

/// The comparisons of one playtest or level, over all its seeds.
struct Contrast {
  static constexpr std::size_t most_seeds_listed = 10;

  struct AgentContext {
    std::uint64_t count = 0;
    std::set<std::uint64_t> seeds;  ///< The lowest.
  };

  void add(const Comparison& each) {
    ++runs;
    diverged += each.diverged != never ? 1 : 0;
    if (std::pair(each.diverged, each.seed) < std::pair(first.diverged, first.seed)) first = each;
    if (each.outcome_before == each.outcome_after) return;
    AgentContext& context = turns[{each.outcome_before, each.outcome_after}];
    ++context.count;
    context.seeds.insert(each.seed);
    if (context.seeds.size() > most_seeds_listed) context.seeds.erase(std::prev(context.seeds.end()));
  }
  [[nodiscard]] bool differs() const { return diverged > 0 || !turns.empty(); }

  void print(std::ostream& out) const {
    out << fmt::format("{}  {}: {} of {} diverged\n", differs() ? "DIFF" : "same", name, diverged,
                       counted(runs, "run"));
    if (diverged > 0)
      out << fmt::format("      first at {:.2f} s with seed {}: {}\n", seconds_in(first.diverged), first.seed,
                         first.difference);
    for (const auto& [outcomes, context] : turns)
      out << fmt::format("      {} → {}: {} ({} {}{})\n", outcomes.first, outcomes.second,
                         counted(context.count, "run"), context.count == 1 ? "seed" : "seeds",
                         fmt::join(context.seeds, ", "), context.count > context.seeds.size() ? ", …" : "");
    if (diverged > 0 && turns.empty()) out << "      no outcome changed\n";
  }

  [[nodiscard]] nlohmann::ordered_json json() const {
    nlohmann::ordered_json result{{"name", name},
                                  {"runs", runs},
                                  {"diverged", diverged},
                                  {"first", nullptr},
                                  {"changed", nlohmann::json::array()}};
    if (diverged > 0)
      result["first"] = {
          {"seed", first.seed}, {"t", seconds_in(first.diverged)}, {"difference", first.difference}};
    for (const auto& [outcomes, context] : turns)
      result["changed"].push_back({{"before", outcomes.first},
                                   {"after", outcomes.second},
                                   {"runs", context.count},
                                   {"seeds", context.seeds}});
    return result;
  }

  std::string name;
  std::uint64_t runs = 0;
  std::uint64_t diverged = 0;
  Comparison first;
  std::map<std::pair<std::string, std::string>, AgentContext> turns;  ///< By the outcomes before and after.
};

/// One of the two projects.
struct Version {
  Version(std::unique_ptr<Batch> opened, ParallelFor& threads)
      : batch(std::move(opened)), loader(batch->library, threads) {
    for (const Document* document : batch->named) {
      if (document->kind == DocumentKind::playtest) playtests[document->path] = document;
    }
  }

  /// Null, with the reasons printed, if it has errors.
  PlayablePtr load(const Document& playtest, Console console) {
    auto prepared = PreparedLevel::of_playtest(batch->report, playtest, batch->library, batch->models);
    const auto loaded = prepared ? loader.load(std::move(*prepared)) : Result<PlayablePtr>();
    if (!loaded) batch->report.add(Severity::error, playtest.root(), loaded.error());
    std::erase_if(batch->report.diagnostics,
                  [](const Diagnostic& each) { return each.severity == Severity::warning; });
    batch->flush(console);
    return loaded.value_or(nullptr);
  }

  std::unique_ptr<Batch> batch;
  LevelLoader loader;
  std::map<std::string, const Document*> playtests;
};

Contrast contrast(std::string name, const PlayableLevel& before, const PlayableLevel& after, SeedRange seeds,
                  Step steps, ParallelFor& threads) {
  Contrast result{std::move(name)};
  std::mutex adding;
  threads.run(seeds.count, 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
    for (std::size_t run = begin; run < end; ++run) {
      const Comparison each = Comparison::of(before, after, seeds.first + run, steps);
      const std::lock_guard lock(adding);
      result.add(each);
    }
  });
  return result;
}

}  // namespace

int run_diff(const DiffOptions& options, Console console) {
  constexpr double usual_seconds = 60;
  auto first = Batch::open(options.before, console);
  auto second = Batch::open(options.after, console);
  if (!first || !second) return exit_problem;
  ThreadPool threads(options.threads);
  Version before(std::move(first), threads);
  Version after(std::move(second), threads);

  std::vector<Contrast> contrasts;
  std::vector<std::string> unmatched;
  bool has_errors = false;
  const bool plays_level =
      options.seconds || !options.level.empty() || (before.playtests.empty() && after.playtests.empty());
  if (plays_level) {
    const PlayablePtr old = before.batch->load(options.level, threads, console);
    const PlayablePtr fresh = after.batch->load(options.level, threads, console);
    if (!old || !fresh) return exit_problem;
    contrasts.push_back(contrast(after.batch->level_file, *old, *fresh, options.seeds.value_or(SeedRange()),
                                 steps_in(options.seconds.value_or(usual_seconds)), threads));
  }
  for (const Version* version : {&before, &after}) {
    for (const auto& [path, playtest] : plays_level ? decltype(version->playtests)() : version->playtests) {
      const bool is_shared = before.playtests.contains(path) && after.playtests.contains(path);
      if (!is_shared) unmatched.push_back(path);
      if (!is_shared || version == &after) continue;
      const PlayablePtr old = before.load(*playtest, console);
      const PlayablePtr fresh = after.load(*after.playtests[path], console);
      has_errors = has_errors || !old || !fresh;
      if (old && fresh)
        contrasts.push_back(
            contrast(path, *old, *fresh, options.seeds.value_or(SeedRange{old->playtest->seed}), 0, threads));
    }
  }
  if (contrasts.empty() && !has_errors)
    return print_error(options.after,
                       "the two have no playtest in common; give --seconds to compare their levels", console);

  if (options.json) {
    nlohmann::ordered_json json{{"results", nlohmann::json::array()}, {"unmatched", unmatched}};
    for (const Contrast& each : contrasts) json["results"].push_back(each.json());
    console.out << json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
  } else {
    for (const Contrast& each : contrasts) each.print(console.out);
    for (const std::string& path : unmatched) console.out << fmt::format("only in one: {}\n", path);
  }
  return has_errors || std::ranges::any_of(contrasts, &Contrast::differs) ? exit_problem : exit_fine;
}

}  // namespace skulk
