#include "editors/model/analysis/breakpoints.h"

#include "core/assets/chart_types.h"
#include "editors/model/tree/tree_edits.h"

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

bool Breakpoints::holds(PlaySession& session, const BrainReport& report, std::string_view text) {
  const BrainSources& brain = session.brain_sources(report.agent);
  const auto [entry, is_new] = compiled_.try_emplace({&brain, report.part});
  if (is_new)
    entry->second = Expression::compile(
        *session.level(), text, brain.keys, brain.states,
        report.part < brain.scopes.size() ? brain.scopes[report.part] : Blackboard::outermost);
  return entry->second && entry->second->number(session.world(), report.agent).value_or(0) != 0;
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
