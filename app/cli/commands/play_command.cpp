#include <algorithm>
#include <chrono>
#include <fstream>
#include <queue>

#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.h"
#include "core/threads/thread_pool.h"
#include "editors/analysis/playtest/event_text.h"
#include "editors/analysis/playtest/playtest_run.h"
#include "editors/analysis/playtest/trace_writer.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/analysis/recording/recording_file.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {
namespace {

/// Keeps the slowest hundredth of the steps, so that memory hardly grows with the length of a run.
class StepTimes {
 public:
  explicit StepTimes(Step steps) : kept_(steps / 100 + 1) {}

  void add(double milliseconds) {
    sum_ += milliseconds;
    ++count_;
    slowest_.push(milliseconds);
    if (slowest_.size() > kept_) slowest_.pop();
  }
  [[nodiscard]] double mean() const { return count_ == 0 ? 0 : sum_ / count_; }
  [[nodiscard]] double p99() const { return slowest_.empty() ? 0 : slowest_.top(); }

 private:
  std::size_t kept_;
  std::priority_queue<double, std::vector<double>, std::greater<>> slowest_;
  double sum_ = 0;
  Step count_ = 0;
};

void print_summary(const World& world, const StepTimes& times, bool json, Console console) {
  const auto is_living_agent = [&](const Identity& identity) {
    return identity.alive != 0 && identity.role == Role::agent;
  };
  const auto agents =
      static_cast<std::size_t>(std::ranges::count_if(world.state().identities, is_living_agent));
  const std::string hash = fmt::format("{:016x}", world.hash());
  if (json) {
    console.out << nlohmann::ordered_json{{"steps", world.state().step},
                                          {"agents", agents},
                                          {"hash", hash},
                                          {"step_ms", {{"mean", times.mean()}, {"p99", times.p99()}}}}
                << '\n';
  } else {
    console.out << fmt::format("Played {} with {}, at {:.4f} ms a step. State hash {}.\n",
                               counted(world.state().step, "step"), counted(agents, "agent"), times.mean(),
                               hash);
  }
}

int play(Batch& batch, PlaytestRun& run, const SourceMap& sources, const PlayOptions& options,
         ParallelFor& threads, Console console) {
  const World& world = run.world;
  std::ofstream file;
  TraceWriter writer(file, world.definitions());
  TraceSink* const sink = options.trace.empty() ? nullptr : &writer;
  const auto cannot_trace = [&] {
    return print_error(options.trace, "the trace cannot be written; check its folder and the free space",
                       console);
  };
  if (sink != nullptr) {
    file.open(options.trace, std::ios::binary);
    if (!file) return cannot_trace();
    sink->on_step(world.state(), {});
  }
  const Step steps = steps_in(options.seconds);
  StepTimes times(steps);
  while (world.state().step < steps) {
    const auto started = std::chrono::steady_clock::now();
    run.step(threads, sink);
    times.add(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count());
    for (const Event& event : world.state().events) {
      if (event.kind != EventKind::fault) continue;
      batch.report.diagnostics.push_back(diagnose_fault(batch.project, world.definitions(), sources,
                                                        world.state().step, world.state(), event));
    }
  }
  if (sink != nullptr && !file.flush()) return cannot_trace();
  print_summary(world, times, options.json, console);
  return batch.flush(console) ? exit_fine : exit_problem;
}

}  // namespace

int run_play(const PlayOptions& options, Console console) {
  const auto batch = Batch::open(options.source.path, console);
  if (!batch) return exit_problem;
  ThreadPool threads(options.source.threads);
  const PlayablePtr level = batch->load(options.source.level, threads, console);
  if (!level) return exit_problem;
  const std::uint64_t seed = options.seed.value_or(level->playtest ? level->playtest->seed : 1);
  if (!options.record.empty()) {
    // The same run as below, where recording would count towards the time of a step.
    PlaySession recorded(level, seed, options.source.threads);
    // A playtest's end interrupts the steps.
    while (recorded.now() < steps_in(options.seconds))
      recorded.take_steps(steps_in(options.seconds) - recorded.now());
    if (const Result<> written = RecordingFile::write(options.record, recorded.whole_recording(),
                                                      batch->project, batch->level_file);
        !written)
      return print_error(options.record, written.error(), console);
  }
  PlaytestRun run(*level, seed);
  const World& world = run.world;
  for (Index agent = 0; agent < level->sources.actors.size(); ++agent) {
    if (world.state().bodies[agent].polygon != 0 || !world.state().identities[agent].has_body()) continue;
    batch->report.warning(level->sources.actors[agent],
                          "it is off the navmesh, and cannot walk; move it onto walkable ground");
  }
  return play(*batch, run, level->sources, options, threads, console);
}

}  // namespace skulk
