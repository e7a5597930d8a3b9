#include "editors/workbench/debug/breakpoints.h"

#include "core/assets/chart_types.h"
#include "editors/workbench/tree/tree_edits.h"
#include "runtime/behaviour/evaluate.h"

namespace skulk {

bool Breakpoints::can_hold(const Project& project, Handle element) {
  const TypeDecl* type = project.type_of(element);
  if (project.document_of(element).kind == DocumentKind::chart)
    return type == &transition_type || (is_state(type) && type != &history_type);
  return is_node(project, element);
}

void Breakpoints::toggle(Handle element) {
  if (conditions_.erase(element) == 0) conditions_[element];
  forget_run();
  changed();
}

Result<> Breakpoints::set_condition(Handle element, std::string_view condition) {
  condition = trim(condition);
  if (!condition.empty()) {
    Definitions scratch;
    CodeBuilder code(scratch);
    Blackboard keys;
    const auto compiled = compile_script(condition, {code, keys, {}});
    if (!compiled) return tl::unexpected(compiled.error());
    if (compiled->has_effect) return failure("a condition must change nothing; compare with ==");
  }
  conditions_[element] = condition;
  forget_run();
  changed();
  return {};
}

Breakpoints::Condition Breakpoints::compile(const PlaySession& session, const BrainReport& report,
                                            std::string_view text) {
  const BrainSources& brain = session.brain_sources(report.agent);
  Definitions extended = session.world().definitions();
  extended.meshes = {};
  extended.navmeshes = {};
  CodeBuilder code(extended);
  Blackboard keys = brain.keys;
  const std::size_t known_texts = extended.texts.size();
  const auto compiled = compile_script(
      text, {code, keys, brain.states,
             report.part < brain.scopes.size() ? brain.scopes[report.part] : Blackboard::outermost});
  if (!compiled || keys.keys.size() > brain.keys.keys.size()) return {};
  for (TextDef& added : std::span(extended.texts).subspan(known_texts))
    added = session.sources().meaning_of(added.text);
  return {session.world().stage().with_code(std::move(extended)).value(), compiled->op};
}

bool Breakpoints::holds(PlaySession& session, const BrainReport& report, std::string_view text) {
  const auto [entry, is_new] = compiled_.try_emplace({&session.brain_sources(report.agent), report.part});
  if (is_new) entry->second = compile(session, report, text);
  const Condition& condition = entry->second;
  bool result = false;
  const auto look = [&](const Turn& turn) {
    // Looking must not change the run, by a fault or by using up a random number.
    const Mind before = turn.mind;
    result = as_truth(turn, evaluate(turn, condition.op)) && !turn.faulted();
    turn.mind = before;
  };
  if (condition.stage) session.world().act(report.agent, look, nullptr, condition.stage.get());
  return result;
}

const BrainReport* Breakpoints::first_hit(PlaySession& session, std::span<const BrainReport> reports) {
  for (const BrainReport& report : conditions_.empty() ? reports.first(0) : reports) {
    if (!report.began) continue;
    const auto found = conditions_.find(session.brain_sources(report.agent).parts[report.part]);
    if (found != conditions_.end() && (found->second.empty() || holds(session, report, found->second)))
      return &report;
  }
  return nullptr;
}

}  // namespace skulk
