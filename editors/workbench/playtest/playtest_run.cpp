#include "editors/workbench/playtest/playtest_run.h"

#include <chrono>

#include "editors/workbench/check/project_check.h"
#include "editors/workbench/level/level_geometry.h"

namespace skulk {

namespace {

PlaytestResult play_through(const std::shared_ptr<const Stage>& stage, const CompiledPlaytest& playtest,
                            std::uint64_t seed, ParallelFor& threads, const Progress* progress) {
  const auto started = std::chrono::steady_clock::now();
  World world(stage, seed);
  Referee referee(playtest);
  while (!referee.is_over(world) && (progress == nullptr || !progress->cancelled)) {
    referee.before_step(world);
    world.step(threads);
    referee.after_step(world);
  }
  PlaytestResult result{playtest.root,
                        seed,
                        referee.failures(),
                        {},
                        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count()};
  for (std::size_t index = 0; index < playtest.assertions.size(); ++index) {
    if (referee.met_at(index) != never)
      result.met[playtest.assertions[index].element] = referee.met_at(index);
  }
  return result;
}

}  // namespace

std::optional<PreparedPlaytest> PreparedPlaytest::of(Report& report, const Document& playtest,
                                                     const NodeLibrary& library, ModelLibrary& models) {
  const Project& project = report.project;
  if (!report.readable(playtest)) return std::nullopt;
  const std::string name = playtest_level(project, playtest.root());
  const Document* level = project.document(skulk::level_path(name));
  if (level == nullptr)
    report.error(playtest.root(), "there is no level {}; name one in the levels folder", in_quotes(name));
  if (level == nullptr || !report.readable(*level)) return std::nullopt;
  if (const Document* settings = project.document(project_file);
      settings != nullptr && report.readable(*settings))
    check_settings(report, settings->root(), false);

  CompiledLevel compiled =
      compile_level(report, level->root(), library, models, {.playtest = playtest.root()});
  check_models(report, level->root(), models);
  if (has_errors(report.diagnostics)) return std::nullopt;
  return PreparedPlaytest{level->path, std::move(compiled), bake_order_for(project, level->root(), models)};
}

Result<std::vector<PlaytestResult>> PlaytestRunner::run(PreparedPlaytest playtest,
                                                        std::optional<std::uint64_t> first_seed,
                                                        std::size_t seeds, Progress* progress) {
  if (!baked_.contains(playtest.level_path)) {
    auto baked = bake_level(playtest.order, threads_);
    if (!baked) return tl::unexpected(baked.error());
    baked_[playtest.level_path] = std::move(*baked);
  }
  add_geometry(playtest.level.definitions, playtest.order.input.solids,
               navmeshes_of(baked_[playtest.level_path]));
  return Stage::create(std::move(playtest.level.definitions), library_)
      .map([&](const std::shared_ptr<const Stage>& stage) {
        const CompiledPlaytest& compiled = playtest.level.playtest.value();
        std::vector<PlaytestResult> results(seeds);
        threads_.run(seeds, 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
          ParallelFor alone;
          for (std::size_t run = begin; run < end; ++run)
            results[run] =
                play_through(stage, compiled, first_seed.value_or(compiled.seed) + run, alone, progress);
        });
        return results;
      });
}

}  // namespace skulk
