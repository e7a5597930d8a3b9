#include <fmt/format.h>

#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "editors/analysis/why/explainer.h"
#include "editors/analysis/why/script_text.h"
#include "runtime/systems/senses/hearing.h"

namespace skulk {

namespace {

bool is_default_transition(const ChartDef& chart, Index transition) {
  return chart.states[chart.transitions[transition].source].initial == transition;
}

bool leads_into(const ChartDef& chart, const TransitionDef& transition, Index state) {
  return std::ranges::any_of(transition.targets,
                             [&](Index target) { return target == state || chart.is_below(target, state); });
}

/// The parts of its own brain that raise or send an event of this kind.
std::vector<Index> senders_of(const Moment& moment, std::string_view kind) {
  const Definitions& definitions = moment.definitions();
  const auto names_it = [&](Index op) {
    const Op& code = definitions.code[op];
    return code.code == OpCode::constant && definitions.constants[code.a].kind == ValueKind::text &&
           is_kind_of(moment.text(definitions.constants[code.a].index()), kind);
  };
  const auto sends_it = [&](Index op) {
    const Op& code = definitions.code[op];
    return code.code == OpCode::call &&
           (definitions.functions[code.a] == "raise" || definitions.functions[code.a] == "send") &&
           names_it(code.b);
  };
  std::vector<Index> parts;
  for (Index part = 0; part < moment.brain().parts(); ++part) {
    const bool has_event_port =
        part < moment.brain().first_state() &&
        std::ranges::count(moment.type_of(part).properties(), PropertyKind::event, &PropertyDecl::kind) > 0;
    if (std::ranges::any_of(moment.code_of(part), [&](Index op) {
          return (has_event_port && names_it(op)) || any_op(definitions, op, sends_it);
        }))
      parts.push_back(part);
  }
  return parts;
}

bool is_about_senses(std::string_view event) {
  return std::ranges::any_of(alertness_events,
                             [&](std::string_view each) { return is_kind_of(each, event); });
}

}  // namespace

Cause Explainer::entered(const Moment& now, Index state) {
  const Index part = now.brain().first_state() + state;
  const Site site = back_to(now, part, now.history(part).began);
  if (!site)
    return now.cause(
        fmt::format("It has been in {} since an edit, or since the recording begins.", title(now, part)),
        now.element(part));
  const Moment& then = *site.moment;
  if (!may_tell("entered", then, site.part)) return {};
  const BrainDef& brain = then.brain();
  for (std::size_t place = then.find_result(site.part).value_or(0); place-- > 0;) {
    const Index taken = then.notes[place].part;
    if (taken < brain.first_transition() || taken >= brain.parts()) continue;
    const TransitionDef& transition = brain.chart.transitions[taken - brain.first_transition()];
    if (transition.targets.empty() || is_default_transition(brain.chart, taken - brain.first_transition()))
      continue;

    const auto event =
        transition.events.empty() ? std::nullopt : then.find(ReportKind::event, no_index, place);
    Cause cause =
        then.blame(Blame::decision,
                   fmt::format("It took {} at {}{}.", title(then, taken), time_text(then.step()),
                               event ? ", on the event " + then.text(then.notes[*event].subject) : ""),
                   then.element(taken));
    if (event) cause.add(event_cause(then, then.notes[*event].subject));
    if (const auto tested = transition.condition == no_index
                                ? std::nullopt
                                : then.find(ReportKind::value, transition.condition, place))
      cause.add(condition(then, transition.condition, *tested, then.element(taken)));
    return cause;
  }
  return then.cause(fmt::format("Its chart starts in {}, and has not left it.", title(then, site.part)),
                    then.element(site.part));
}

Cause Explainer::event_cause(const Moment& then, Index event) {
  const std::string& name = then.text(event);
  if (is_about_senses(name)) return sighting(then, no_index);
  for (const InvokeDef& invoke : then.brain().chart.invokes) {
    if (event == invoke.success_event || event == invoke.failure_event) return outcome(then, invoke.root);
  }
  if (then.heard(name)) return hearing(then, name);
  for (const Index sender : senders_of(then, name)) {
    if (const Step began = then.history(sender).began; began != never)
      return {fmt::format("{} sends that, and ran at {}.", title(then, sender), time_text(began)), began,
              then.name, then.element(sender)};
  }
  return {};
}

Cause Explainer::not_entered(const Moment& now, Index state) {
  const BrainDef& brain = now.brain();
  const ChartDef& chart = brain.chart;
  const Index part = brain.first_state() + state;
  if (!may_tell("not entered", now, part)) return {};
  if (now.runs(part))
    return now.cause(fmt::format("It is in {}.", title(now, part)), now.element(part))
        .add(entered(now, state));
  const Step left = now.history(part).step;
  Cause cause = now.cause(
      fmt::format("It is not in {} at {}. {}", title(now, part), time_text(now.step()),
                  left == never ? "It never has been." : fmt::format("It left that at {}.", time_text(left))),
      now.element(part));

  // The state, and those around it that would start in it.
  std::vector<Index> entrances{state};
  for (Index above = chart.states[state].parent; above != no_index && !now.runs(brain.first_state() + above);
       above = chart.states[above].parent) {
    if (chart.states[above].kind == StateKind::compound &&
        !leads_into(chart, chart.transitions[chart.states[above].initial], entrances.back()))
      break;
    entrances.push_back(above);
  }
  std::vector<Index> near;
  std::vector<Index> far;
  for (Index index = 0; index < chart.transitions.size(); ++index) {
    const TransitionDef& transition = chart.transitions[index];
    const bool leads_in =
        leads_into(chart, transition, state) ||
        std::ranges::find_first_of(transition.targets, entrances) != transition.targets.end();
    if (leads_in && !is_default_transition(chart, index) && transition.source != state &&
        !chart.is_below(transition.source, state))
      (now.runs(brain.first_state() + transition.source) ? near : far).push_back(index);
  }
  if (near.empty() && far.empty())
    cause.add(now.blame(Blame::mistake, "No transition leads to it.", now.element(part)));
  for (const Index transition : near.empty() ? far : near) cause.add(not_taken(now, transition));
  return cause;
}

Cause Explainer::not_taken(const Moment& now, Index transition) {
  const BrainDef& brain = now.brain();
  const TransitionDef& def = brain.chart.transitions[transition];
  const Index part = brain.first_transition() + transition;
  const Index source = brain.first_state() + def.source;
  if (!may_tell("not taken", now, part)) return {};
  if (!now.runs(source))
    return now
        .cause(fmt::format("{} starts from a state that is not active.", title(now, part)), now.element(part))
        .add(not_entered(now, def.source));

  const Step active_since = now.history(source).began == never ? 0 : now.history(source).began - 1;
  const Step from = std::max(
      {active_since, moments_.last_edit(now.step()), now.step() - std::min(now.step(), memory_span)});
  std::set<std::string> others;
  const Step chance = moments_.search_back(
      now.name, from, now.step(), [&](const Definitions& definitions, const BrainReport& note) {
        if (note.kind == ReportKind::event) {
          // A chart knows an event that it does not name only by the longest start that is a known name.
          const InternedName& name = definitions.texts[note.subject];
          others.insert(now.level->sources.elements.contains(name.text) ? name.text + ".*" : name.text);
        }
        if (def.condition != no_index && note.kind == ReportKind::value) return note.subject == def.condition;
        return def.condition == no_index && note.kind == ReportKind::event &&
               std::ranges::any_of(def.events, [&](Index event) {
                 return event == empty_text ||
                        is_kind_of(definitions.texts[note.subject].text, now.text(event));
               });
      });
  Cause cause = now.cause(fmt::format("{} has not been taken.", title(now, part)), now.element(part));
  if (const Site site = back_to(now, part, chance)) {
    const auto tested =
        def.condition == no_index ? std::nullopt : site.moment->find(ReportKind::value, def.condition);
    if (site.moment->find_result(part))
      return site.moment->cause(fmt::format("{} was taken at {}.", title(now, part), time_text(chance)),
                                now.element(part));
    return cause.add(tested
                         ? condition(*site.moment, def.condition, *tested, now.element(part))
                         : site.moment->blame(Blame::obstacle,
                                              fmt::format("Its event came at {}, but before its state was "
                                                          "entered, or a transition ahead of it took that.",
                                                          time_text(chance))));
  }
  if (def.events.empty())
    return cause.add(now.cause("It has not been looked at since the edit; play on a little."));

  std::vector<std::string_view> names;
  for (const Index event : def.events) names.emplace_back(now.text(event));
  cause.text = fmt::format("{} waits for the event {}, which has not come since {}.", title(now, part),
                           fmt::join(names, " or "), time_text(from));
  cause.blame = Blame::decision;
  if (!others.empty()) cause.text += fmt::format(" Only these have: {}.", fmt::join(others, ", "));
  for (const Index event : def.events) cause.add(awaited(now, event));
  return cause;
}

Cause Explainer::awaited(const Moment& now, Index event) {
  const std::string& name = now.text(event);
  if (is_about_senses(name)) return sighting(now, no_index);
  if (const std::vector<AttributeDef>& attributes = now.definitions().rules.attributes;
      (name == hurt_stimulus || name.ends_with(".die")) && !attributes.empty() &&
      std::ranges::none_of(attributes, &AttributeDef::is_vital))
    return now.blame(
        Blame::mistake,
        fmt::format("No attribute is vital, not even {}, so nobody is hurt or dies of damage.",
                    attributes.front().id),
        IdIndex(project_, settings_of(project_, attribute_table_type.of)).find(attributes.front().id));
  for (const InvokeDef& invoke : now.brain().chart.invokes) {
    if (!is_kind_of(now.text(invoke.success_event), name) &&
        !is_kind_of(now.text(invoke.failure_event), name))
      continue;
    Cause cause = now.cause(fmt::format("The tree of {} has not ended that way.",
                                        title(now, now.brain().first_state() + invoke.state)),
                            now.element(invoke.root));
    if (now.runs(invoke.root)) add_doings(cause, now, invoke.root);
    if (const Site last =
            now.runs(invoke.root) ? Site() : back_to(now, invoke.root, now.history(invoke.root).step))
      cause.add(outcome(*last.moment, last.part));
    return cause;
  }
  const std::vector<Index> senders = senders_of(now, name);
  if (senders.empty()) return unheard(now, name);
  Cause cause =
      now.cause(fmt::format("{} sends that.", title(now, senders.front())), now.element(senders.front()));
  if (now.history(senders.front()).began == never) cause.add(not_active(now, senders.front()));
  return cause;
}

}  // namespace skulk
