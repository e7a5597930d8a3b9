#include <ostream>

#include <fmt/format.h>

#include "app/cli/commands/commands.h"
#include "core/assets/behaviour_lookup.h"
#include "editors/analysis/playtest/event_text.h"
#include "editors/analysis/recording/dry_run.h"
#include "editors/compiler/brains/action_compiler.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

namespace {

void print_ticks(const Project& project, DryRun& run, const DryRunOptions& options, Console console) {
  const Definitions& definitions = run.session.world().definitions();
  const std::vector<Handle>& parts = run.session.brain_sources(0).parts;
  std::string line;
  char root = 0;
  const Subscription listening = run.session.reported.subscribe([&](std::span<const BrainReport> reports) {
    for (const BrainReport& report : reports) {
      if (report.part == no_index) continue;
      if (report.part == definitions.brains[0].root) root = letter_of(report.status);
      if (const std::string_view id = node_id(project[parts[report.part]]); report.is_stub)
        line += report.status == Status::idle ? fmt::format(" {}:halt", id)
                                              : fmt::format(" {}:{}", id, letter_of(report.status));
    }
  });
  for (std::uint64_t tick = 0; tick < options.ticks.value_or(1) && !run.faulted(); ++tick) {
    run.tick();
    if (!run.faulted()) console.out << root << std::exchange(line, "") << '\n';
  }
}

void print_states(DryRun& run, const DryRunOptions& options, Console console) {
  const auto print = [&] {
    if (!run.faulted()) console.out << fmt::format("{}\n", fmt::join(run.states(), " "));
  };
  run.start();
  print();
  for (const std::string& item : options.events) {
    const auto seconds = item.ends_with('s') ? parse_delay(item) : failure("it is an event");
    seconds ? run.pass(static_cast<std::uint64_t>(std::llround(*seconds * 1000))) : run.send(trim(item));
    print();
  }
  for (std::uint64_t tick = 0; tick < options.ticks.value_or(0); ++tick) {
    run.tick();
    print();
  }
}

}  // namespace

int run_dry_run(const DryRunOptions& options, Console console) {
  const auto batch = Batch::open(options.file, console);
  if (!batch) return exit_problem;
  const Project& project = batch->project;
  if (batch->named.size() != 1 || !is_behaviour(batch->named[0]->kind))
    return print_error(options.file, "this is no tree or chart; name an .xml or .scxml file", console);
  const Document& file = *batch->named[0];
  std::unique_ptr<DryRun> run;
  if (batch->report.readable(file)) {
    const bool is_chart = file.kind == DocumentKind::chart;
    const Result<Handle> graph = is_chart ? file.root() : main_tree(project, file.root());
    if (!graph) batch->report.add(Severity::error, file.root(), graph.error());
    if (graph)
      run = DryRun::create(batch->report,
                           is_chart ? BrainRecipe{.chart = *graph} : BrainRecipe{*graph, Handle::none, &file},
                           options.stubs, batch->library);
  }
  if (!batch->flush(console) || !run) return exit_problem;
  file.kind == DocumentKind::chart ? print_states(*run, options, console)
                                   : print_ticks(project, *run, options, console);
  const World& world = run->session.world();
  for (const auto& [step, fault] : run->session.take_events())
    batch->report.diagnostics.push_back(
        diagnose_fault(project, world.definitions(), run->session.sources(), step, world.state(), fault));
  return batch->flush(console) ? exit_fine : exit_problem;
}

}  // namespace skulk
