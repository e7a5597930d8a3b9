#include "editors/analysis/recording/dry_run.h"

#include <algorithm>

#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/think.h"
#include "runtime/systems/nodes/stub.h"
#include "runtime/world/load_level.h"

namespace skulk {

Result<std::vector<Status>> parse_stub(std::string_view letters) {
  std::vector<Status> results;
  const std::string known = lower_case(nodes::status_letters);
  for (const char letter : lower_case(trim(letters)))
    results.push_back(static_cast<Status>(known.find(letter) == std::string::npos ? 0 : known.find(letter)));
  if (results.empty() || std::ranges::count(results, Status::idle) > 0)
    return failure(
        "{} is not a run of results; write letters such as RRS, with S for success, F for failure, R for "
        "running and K for skipped",
        in_quotes(letters));
  return results;
}

char letter_of(Status status) {
  return nodes::status_letters[static_cast<std::size_t>(status)];
}

std::unique_ptr<DryRun> DryRun::create(Report& report, const BrainRecipe& recipe, const Stubs& stubs,
                                       const NodeLibrary& library) {
  Definitions definitions;
  definitions.archetypes = {{.id = "dry run"}};
  definitions.actors = {{.id = "dry run"}};
  definitions.navmeshes.emplace_back();
  CodeBuilder code(definitions);
  CompiledBrain compiled =
      compile_brain(report, recipe, {.unprovided = Severity::warning, .stubs = &stubs}, code);
  if (has_errors(report.diagnostics)) return nullptr;
  for (InternedName& text : std::span(definitions.texts).subspan(1))
    text = {text.text, Meaning::place, no_index, place_of_everything};
  definitions.brains.push_back(std::move(compiled.brain));
  return std::make_unique<DryRun>(std::make_shared<const PlayableLevel>(
      PlayableLevel{load_level(std::move(definitions), library).value(),
                    {.actors = {Handle::none}, .brains = {std::move(compiled.sources)}}}));
}

void DryRun::move_clock(std::uint64_t milliseconds) {
  clock_ = milliseconds;
  session.world().skip_to(steps_in(seconds()));
}

void DryRun::react_at(std::uint64_t milliseconds) {
  move_clock(milliseconds);
  session.act(0, [&](const AgentContext& context) { react(context, static_cast<Milliseconds>(clock_)); });
}

void DryRun::tick() {
  move_clock(std::exchange(next_tick_, next_tick_ + tick_milliseconds));
  session.act(0, [&](const AgentContext& context) { think(context, static_cast<Milliseconds>(clock_)); });
}

void DryRun::pass(std::uint64_t milliseconds, const std::function<bool()>& stop) {
  const std::uint64_t end = clock_ + milliseconds;
  while (next_tick_ <= end && !faulted()) {
    tick();
    if (stop && stop()) return;
  }
  react_at(end);
}

void DryRun::send(std::string_view event) {
  session.act(0,
              [&](const AgentContext& context) { react(context, static_cast<Milliseconds>(clock_), event); });
}

std::vector<std::string_view> DryRun::states() const {
  std::vector<std::string_view> ids =
      active_leaves(session.world().definitions(), session.world().state(), 0);
  std::ranges::sort(ids);
  return ids;
}

}  // namespace skulk
