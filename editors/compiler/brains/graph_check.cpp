#include "editors/compiler/brains/graph_check.h"

#include <algorithm>

#include "editors/compiler/brains/near_miss_check.h"
#include "editors/compiler/project/property_check.h"
#include "runtime/systems/nodes/choice.h"
#include "runtime/systems/nodes/priority.h"
#include "runtime/systems/nodes/reactive.h"
#include "runtime/systems/nodes/repeat.h"
#include "runtime/systems/nodes/results.h"

namespace skulk {

namespace {

/// The results that a node may give.
struct Possible {
  bool success = true;
  bool failure = true;
  bool skip = true;

  [[nodiscard]] bool has(Status status) const { return status == Status::success ? success : failure; }
};

std::optional<Status> moves_on(const NodeType* type) {
  if (const auto* in_turn = dynamic_cast<const nodes::InTurn*>(type)) return in_turn->moves_on();
  if (const auto* reactive = dynamic_cast<const nodes::Reactive*>(type)) return reactive->moves_on();
  return std::nullopt;
}

Possible possible_in_turn(Report& report, const Element& node, Status goes_on,
                          std::span<const Possible> children) {
  bool may_stop = false;
  bool gets_through = true;
  for (std::size_t i = 0; i < children.size() && gets_through; ++i) {
    may_stop = may_stop || children[i].has(goes_on == Status::success ? Status::failure : Status::success);
    gets_through = children[i].has(goes_on) || children[i].skip;
    if (!gets_through && i + 1 < children.size())
      report.warning(
          node.children[i + 1], "it can never run, because {} before it never {}; move or remove one of them",
          describe(report.project, node.children[i]), goes_on == Status::success ? "succeeds" : "fails");
  }
  const bool skip = std::ranges::all_of(children, &Possible::skip);
  return goes_on == Status::success ? Possible{gets_through, may_stop, skip}
                                    : Possible{may_stop, gets_through, skip};
}

/// Some decorators speak only to their own parent.
void check_parent(Report& report, const Element& node, const NodeType& type) {
  const TypeDecl* parent = report.project.type_of(node.parent);
  const auto* when = dynamic_cast<const nodes::When*>(&type);
  if (when != nullptr && nodes::When::aborts(node[when->abort], nodes::When::Abort::lower_priority) &&
      dynamic_cast<const nodes::Priority*>(parent) == nullptr)
    report.warning(node.handle, "it cannot abort lower priorities here; put it directly under a Priority");
  if (dynamic_cast<const nodes::Weight*>(&type) != nullptr &&
      dynamic_cast<const nodes::Choice*>(parent) == nullptr)
    report.warning(node.handle,
                   "nothing weighs it here; put it directly under a WeightedChoice or a UtilityChoice");
}

Possible possible_results(Report& report, Handle handle) {
  const Element& node = report.project[handle];
  const auto* type = dynamic_cast<const NodeType*>(report.project.type_of(handle));
  std::vector<Possible> children;
  for (const Handle child : node.children) children.push_back(possible_results(report, child));
  if (type == nullptr) return {};
  check_parent(report, node, *type);
  Possible own{type->ending != Ending::failure, type->ending != Ending::success,
               type->ending == Ending::either || std::ranges::any_of(children, &Possible::skip)};
  if (const auto goes_on = moves_on(type); goes_on && !children.empty())
    own = possible_in_turn(report, node, *goes_on, children);
  if (dynamic_cast<const nodes::Inverter*>(type) != nullptr && children.size() == 1)
    own = {children[0].failure, children[0].success, children[0].skip};
  if (const auto* counting = dynamic_cast<const nodes::Counting*>(type);
      counting != nullptr && node[counting->times] == -1 && children.size() == 1) {
    // Endless, if we take it that the child is not skipped.
    own = {counting->counted != Status::success, counting->counted != Status::failure, false};
  }
  const auto has = [&](const prop::Script& script) { return node.text(script.name).has_value(); };
  return {own.success || has(type->success_if), own.failure || has(type->failure_if),
          own.skip || has(type->skip_if) || has(type->run_while)};
}

/// Whether a transition that hears `heard` is taken for `name`.
bool covers(std::string_view heard, std::string_view name) {
  return heard.empty() || heard == name || (name.starts_with(heard) && name[heard.size()] == '.');
}

class ChartCheck {
 public:
  explicit ChartCheck(const BrainBuilder& builder)
      : builder_(builder),
        chart_(builder.brain.chart),
        reached_(chart_.states.size()),
        defaulted_(chart_.states.size()) {}

  void run() {
    for (const StateDef& state : chart_.states) check_shadows(state);
    check_events();
    enter(0);
    while (!unexplored_.empty()) {
      const StateDef& state = chart_.states[unexplored_.back()];
      unexplored_.pop_back();
      for (Index each = state.first_transition; each < state.first_transition + state.transition_count;
           ++each)
        follow(chart_.transitions[each]);
    }
    for (Index state = 1; state < chart_.states.size(); ++state) {
      if (!reached_[state] && reached_[chart_.states[state].parent])
        builder_.report.warning(builder_.sources.parts[builder_.brain.first_state() + state],
                                "it can never be reached; add a transition to it");
    }
  }

 private:
  [[nodiscard]] const std::string& text(Index index) const {
    return builder_.code.definitions().texts[index].text;
  }
  [[nodiscard]] Handle element_of(Index transition) const {
    return builder_.sources.parts[builder_.brain.first_transition() + transition];
  }

  void reach(Index state) {
    if (reached_[state]) return;
    reached_[state] = true;
    unexplored_.push_back(state);
    const StateDef& def = chart_.states[state];
    if (def.parent != no_index) reach(def.parent);
    for (Index region = state + 1; def.kind == StateKind::parallel && region < def.end;
         region = chart_.states[region].end) {
      if (!chart_.states[region].is_history()) enter(region);
    }
  }

  void enter(Index state) {
    if (defaulted_[state]) return;
    defaulted_[state] = true;
    reach(state);
    if (chart_.states[state].initial != no_index) follow(chart_.transitions[chart_.states[state].initial]);
  }

  void follow(const TransitionDef& transition) {
    for (const Index target : transition.targets) enter(target);
  }

  [[nodiscard]] bool shadows(const TransitionDef& earlier, const TransitionDef& later) const {
    if (earlier.events.empty() || later.events.empty()) return earlier.events.empty();
    return std::ranges::all_of(later.events, [&](Index name) {
      return std::ranges::any_of(earlier.events,
                                 [&](Index heard) { return covers(text(heard), text(name)); });
    });
  }

  void check_shadows(const StateDef& state) const {
    const auto condition = [&](Index transition) {
      return trim(builder_.project[element_of(transition)].text(transition_type.condition.name).value_or(""));
    };
    for (Index later = state.first_transition; later < state.first_transition + state.transition_count;
         ++later) {
      for (Index earlier = state.first_transition; earlier < later; ++earlier) {
        if ((!condition(earlier).empty() && condition(earlier) != condition(later)) ||
            !shadows(chart_.transitions[earlier], chart_.transitions[later]))
          continue;
        builder_.report.warning(element_of(later),
                                "it is shadowed by the one on line {}, which is always taken first; give "
                                "that a condition, or put this one before it",
                                builder_.project.line_of(element_of(earlier)));
        break;
      }
    }
  }

  /// Other names may come from the game, so only a near miss of Skulk's own is a mistake.
  void check_built_in(Handle transition, const std::string& name) const {
    std::vector<std::string_view> own(alertness_events.begin(), alertness_events.end());
    own.insert(own.end(), amiss_stimuli.begin(), amiss_stimuli.end());
    own.insert(own.end(), {squad_target_stimulus, downed_stimulus, corpse_stimulus});
    if (std::ranges::any_of(own, [&](std::string_view each) { return covers(name, each); })) return;
    if (const auto meant = closest_name(name, own))
      builder_.report.warning(transition, "Skulk has no event {}; did you mean {}?", in_quotes(name),
                              in_quotes(*meant));
    else if (std::ranges::none_of(builder_.raised,
                                  [&](const BrainBuilder::Mention& each) { return covers(name, each.name); }))
      check_near_miss(builder_.report, transition, "stimulus", name);
    constexpr std::string_view press = "press.";
    if (!name.starts_with(press)) return;
    if (const Result<> found = check_name(builder_.project, nullptr, "input", name.substr(press.size()));
        !found)
      builder_.report.add(Severity::warning, transition, found.error());
  }

  void check_signal(Handle transition, std::string_view name) const {
    const std::size_t dot = name.rfind('.');
    const Handle object = builder_.options.objects != nullptr && dot != std::string_view::npos
                              ? builder_.options.objects->find(name.substr(0, dot))
                              : Handle::none;
    if (object == Handle::none || std::ranges::count(signal_names, name.substr(dot + 1)) > 0) return;
    std::vector<std::string_view> own;
    for (const SignalKind kind : builder_.project.type_of(object)->facts.traits.signals)
      own.push_back(signal_names.at(static_cast<std::size_t>(kind)));
    if (const auto meant = closest_name(name.substr(dot + 1), own))
      builder_.report.warning(transition, "nothing signals {}; did you mean '{}.{}'?", in_quotes(name),
                              name.substr(0, dot), *meant);
  }

  void check_events() const {
    const std::vector<std::string_view> heard(builder_.sources.events.begin(), builder_.sources.events.end());
    const bool hears_all = std::ranges::any_of(chart_.transitions, [](const TransitionDef& each) {
      return std::ranges::count(each.events, empty_text) > 0;
    });
    for (const auto& [element, name] : builder_.raised) {
      if (hears_all ||
          std::ranges::any_of(heard, [&, &name = name](std::string_view each) { return covers(each, name); }))
        continue;
      builder_.report.warning(element, "no transition hears the event {}; {}", in_quotes(name),
                              suggest(name, heard, "add one that does"));
    }
    // Any other event may come from the game.
    std::vector<std::string_view> results;
    for (const StateDef& state : chart_.states) {
      if (state.kind == StateKind::final || state.kind == StateKind::parallel)
        results.emplace_back(
            text(state.kind == StateKind::final ? chart_.states[state.parent].done_event : state.done_event));
    }
    for (const InvokeDef& invoke : chart_.invokes)
      results.insert(results.end(), {text(invoke.success_event), text(invoke.failure_event)});
    for (Index index = 0; index < chart_.transitions.size() && !builder_.has_gaps; ++index) {
      for (const Index event : chart_.transitions[index].events) {
        const std::string& name = text(event);
        check_built_in(element_of(index), name);
        check_signal(element_of(index), name);
        const bool is_result = covers("done.state", name) || covers("done.invoke", name);
        if (is_result &&
            std::ranges::none_of(results, [&](std::string_view each) { return covers(name, each); }))
          builder_.report.warning(element_of(index), "nothing raises the event {}; {}", in_quotes(name),
                                  suggest(name, results, "give that state a tree or a final state"));
      }
    }
  }

  const BrainBuilder& builder_;
  const ChartDef& chart_;
  std::vector<bool> reached_;
  std::vector<bool> defaulted_;
  std::vector<Index> unexplored_;
};

}  // namespace

void check_includes(Report& report, const Document& file, const TreeCatalogue& catalogue) {
  const Project& project = report.project;
  for (const Handle include : children_of(project, file.root(), include_type)) {
    const std::string path = tree_file_named_by(project, include);
    const Document* included = project.document(path);
    if (included == nullptr || included->kind != DocumentKind::tree) {
      report.error(include, "the tree file {} is missing; give its path relative to this file",
                   in_quotes(path));
    } else if (report.readable(*included) && std::ranges::count(catalogue.circular_includes, include) > 0) {
      report.error(include, "{} includes this file in turn; remove one of the includes", path);
    }
  }
}

void check_reachable_nodes(Report& report, Handle tree) {
  for (const Handle top : report.project[tree].children) possible_results(report, top);
}

void check_chart(const BrainBuilder& builder) {
  ChartCheck(builder).run();
}

}  // namespace skulk
