#include <algorithm>

#include "core/assets/behaviour_lookup.h"
#include "editors/compiler/brains/action_compiler.h"
#include "editors/compiler/brains/brain_builder.h"

namespace skulk {

namespace {

class ChartCompiler {
 public:
  ChartCompiler(BrainBuilder& builder, Handle root)
      : builder_(builder),
        report_(builder.report),
        project_(builder.project),
        code_(builder.code),
        chart_(builder.brain.chart),
        root_(root) {}

  std::vector<Handle> compile() {
    const std::size_t first_op = code_.definitions().code.size();
    builder_.note_graph(root_);
    builder_.sources.outermost_graphs.push_back(root_);

    add_state(root_, no_index);
    if (chart_.states.size() == 1) report_.error(root_, "it has no state; add one");
    const std::vector<Handle> keys = declared_keys(project_, root_);
    for (const Handle key : keys) {
      if (builder_.declare(Blackboard::outermost, key).declaration != key)
        report_.error(key, "the chart has this key already; remove one");
    }
    for (Index state = 0; state < states_.size(); ++state) add_trees(state);
    for (Index state = 0; state < states_.size(); ++state) add_transitions(state);
    for (Index state = 0; state < states_.size(); ++state) add_initial(state);
    for (Index state = 0; state < states_.size(); ++state) add_actions(state, keys);
    reserve_queue(first_op);
    states_.insert(states_.end(), transitions_.begin(), transitions_.end());
    return std::move(states_);
  }

 private:
  /// Most charts that direct an animation neither hear an event nor ask for one, and so need no queue.
  void reserve_queue(std::size_t first_op) {
    const Definitions& definitions = code_.definitions();
    const auto asks = [&](const Op& op) {
      return op.code == OpCode::call && definitions.functions[op.a] == "event";
    };
    const auto hears = [](const TransitionDef& transition) { return !transition.events.empty(); };
    if (!builder_.is_director || std::ranges::any_of(chart_.transitions, hears) ||
        std::ranges::any_of(std::span(definitions.code).subspan(first_op), asks))
      chart_.most_pending = ChartMemory::usual_most_pending;
    chart_.memory = reserve_memory(builder_.brain,
                                   sizeof(ChartMemory) + chart_.most_pending * sizeof(ChartMemory::Pending));
  }

  [[nodiscard]] StateKind kind_of(const Element& element, const std::vector<Handle>& substates) const {
    const TypeDecl* type = project_.type_of(element.handle);
    if (type == &history_type)
      return element[history_type.depth] == HistoryType::Depth::deep ? StateKind::deep_history
                                                                     : StateKind::shallow_history;
    if (type == &final_type) return StateKind::final;
    if (std::ranges::all_of(substates,
                            [&](Handle each) { return project_[each].tag == history_type.facts.tag; }))
      return StateKind::atomic;
    return type == &parallel_type ? StateKind::parallel : StateKind::compound;
  }

  void add_state(Handle handle, Index parent) {
    const Element& element = project_[handle];
    const Index index = size_of(states_);
    const std::vector<Handle> substates = substates_of(project_, handle);
    const std::string id = element.id().empty() || parent == no_index
                               ? fmt::format("{}#{}", element.tag, index)
                               : std::string(element.id());
    if (const auto [first, is_new] = builder_.sources.states.emplace(id, index); !is_new)
      report_.error(handle, "this id is a duplicate of the one on line {}; rename one of them",
                    project_.line_of(states_[first->second]));
    states_.push_back(handle);
    chart_.states.push_back({.id = code_.text(id),
                             .kind = kind_of(element, substates),
                             .parent = parent,
                             .done_event = code_.text("done.state." + id)});
    check_parts(element);
    for (const Handle child : substates) add_state(child, index);
    chart_.states[index].end = size_of(states_);
  }

  static bool may_hold(const TypeDecl* holder, const TypeDecl* part) {
    if (holder == &history_type) return part == &transition_type;
    const bool is_handler = part == &on_entry_type || part == &on_exit_type;
    if (holder == &final_type) return is_handler;
    if (holder == &chart_type)
      return (is_state(part) && part != &history_type) || part == &datamodel_type ||
             part == &chart_script_type || part == &initial_type || part == &transition_type;
    return is_handler || is_state(part) || part == &transition_type || part == &datamodel_type ||
           part == &invoke_type || (part == &initial_type && holder == &state_type);
  }

  void check_choices(const Element& element) {
    for (const PropertyDecl* property : project_.type_of(element.handle)->properties()) {
      const auto text = property->holds_number() ? element.text(property->name) : std::nullopt;
      if (text && !property->parse(*text))
        report_.error(element.handle, "{}: {}", property->name, property->parse(*text).error());
    }
  }

  void check_parts(const Element& state) {
    const TypeDecl* type = project_.type_of(state.handle);
    check_choices(state);
    std::vector<std::string_view> tags;
    for (const TypeDecl* known : chart_type.facts.children) tags.push_back(known->facts.tag);
    for (const Handle child : state.children) {
      const TypeDecl* part = project_.type_of(child);
      if (part == nullptr && !is_foreign(project_[child]))
        builder_.unplayable(child, "Skulk keeps this element, but cannot run it; " +
                                       suggest(project_[child].tag, tags, "remove it to play the chart"));
      const bool is_never_run = part == nullptr || (part == &invoke_type && !invokes_tree(project_[child]));
      if (!is_never_run && !may_hold(type, part))
        report_.error(child, "it cannot stand in a <{}>; move it", state.tag);
    }
  }

  void add_trees(Index state) {
    for (const Handle invoke : children_of(project_, states_[state], invoke_type)) {
      if (!invokes_tree(project_[invoke])) {
        builder_.unplayable(invoke,
                            "Skulk keeps this, but runs only an invoke with type=\"behaviortree\"; remove it "
                            "to play the chart");
        continue;
      }
      const auto tree = invoked_tree(project_, invoke);
      if (!tree) {
        builder_.has_gaps = true;
        report_.add(Severity::error, invoke, tree.error());
        continue;
      }
      const std::string done =
          "done.invoke." +
          std::string(trim(project_[invoke]
                               .text(invoke_type.id.name)
                               .value_or(code_.definitions().texts[chart_.states[state].id].text)));
      chart_.invokes.push_back(
          {state, compile_tree(builder_, *tree, *project_.document(tree_file_named_by(project_, invoke))),
           code_.text(done + ".success"), code_.text(done + ".failure")});
    }
  }

  std::vector<Ref<StateDef>> targets_of(const Element& element, const PropertyDecl& property) {
    const StateIndices& known = builder_.sources.states;
    std::vector<Ref<StateDef>> targets;
    for (const std::string_view id : words_of(element, property)) {
      if (const auto found = known.find(id); found != known.end() && found->second != 0) {
        targets.push_back(found->second);
        continue;
      }
      std::vector<std::string_view> ids;
      for (const auto& [each, index] : known) ids.emplace_back(each);
      const auto meant = words_of(element, property).size() == 1 ? closest_name(id, ids) : std::nullopt;
      report_.add(
          Severity::error, element.handle,
          fmt::format("there is no state {}; {}", in_quotes(id), suggest(id, ids, "add it, or name another")),
          meant ? std::optional(QuickFix{"Use " + in_quotes(*meant), element.handle,
                                         std::string(property.name), std::string(*meant)})
                : std::nullopt);
    }
    check_together(element.handle, targets);
    return targets;
  }

  void check_together(Handle element, std::vector<Ref<StateDef>> targets) {
    std::ranges::sort(targets);
    for (std::size_t i = 1; i < targets.size(); ++i) {
      Index common = targets[i - 1];
      while (common != targets[i] && !chart_.is_below(targets[i], common))
        common = chart_.states[common].parent;
      if (common == targets[i - 1] || chart_.states[common].kind != StateKind::parallel)
        report_.error(element,
                      "its targets cannot be active together; name states of different parallel regions");
    }
  }

  Index add_transition(Handle handle, TransitionDef transition) {
    transitions_.push_back(handle);
    chart_.transitions.push_back(std::move(transition));
    return size_of(transitions_) - 1;
  }

  void add_transitions(Index state) {
    if (chart_.states[state].is_history()) return;
    chart_.states[state].first_transition = size_of(transitions_);
    for (const Handle handle : children_of(project_, states_[state], transition_type)) {
      const Element& element = project_[handle];
      check_choices(element);
      TransitionDef transition{
          .source = state,
          .targets = targets_of(element, transition_type.target),
          .condition = compile_chart_expression(builder_, handle, transition_type.condition),
          .action = compile_actions(builder_, handle),
          .is_internal =
              static_cast<std::uint8_t>(element[transition_type.kind] == TransitionType::Kind::internal),
          .fade = element.given(transition_type.fade).value_or(-1)};
      for (std::string_view name : words_of(element, transition_type.event)) {
        // "hear", "hear." and "hear.*" all mean the same, and "*" becomes ''.
        if (name.ends_with('*')) name.remove_suffix(1);
        if (name.ends_with('.')) name.remove_suffix(1);
        transition.events.push_back(code_.text(name));
        if (!name.empty()) builder_.sources.events.emplace(name);
        if (name.starts_with(notify_event) || name.starts_with(played_event)) chart_.hears_animation = 1;
      }
      add_transition(handle, std::move(transition));
      ++chart_.states[state].transition_count;
    }
  }

  /// The one transition of an <initial> or a history, if it has any.
  Handle default_transition_of(Handle pseudostate) {
    const std::vector<Handle> all = children_of(project_, pseudostate, transition_type);
    if (all.empty()) return Handle::none;
    if (all.size() > 1 || project_[all[0]].text(transition_type.event.name) ||
        project_[all[0]].text(transition_type.condition.name))
      builder_.unplayable(
          pseudostate,
          "SCXML allows it one transition, without an event or a condition; choose in a state instead");
    return all[0];
  }

  void add_initial(Index state) {
    const StateDef& def = chart_.states[state];
    const Element& element = project_[states_[state]];
    if (!def.is_history() && def.kind != StateKind::compound) return;
    const Index parent = def.is_history() ? def.parent.index : state;
    const std::vector<Handle> initials = children_of(project_, element.handle, initial_type);
    const Handle given = def.is_history()   ? default_transition_of(element.handle)
                         : initials.empty() ? Handle::none
                                            : default_transition_of(initials[0]);
    TransitionDef initial{.source = state, .is_internal = 1};
    initial.targets = given != Handle::none ? targets_of(project_[given], transition_type.target)
                                            : targets_of(element, state_type.initial);
    if (given != Handle::none) initial.action = compile_actions(builder_, given);
    // A history that led to a history could go round for ever.
    const auto is_astray = [&](Index target) {
      return !chart_.is_below(target, parent) || (def.is_history() && chart_.states[target].is_history() &&
                                                  chart_.states[target].parent == parent);
    };
    if (std::erase_if(initial.targets, is_astray) > 0)
      report_.error(given != Handle::none ? given : element.handle,
                    "it must lead to a state inside {}; name one of those",
                    describe(project_, states_[parent]));
    for (Index child = parent + 1; initial.targets.empty() && child < chart_.states[parent].end;
         child = chart_.states[child].end) {
      if (!chart_.states[child].is_history()) initial.targets.push_back(child);
    }
    if (initial.targets.empty())
      report_.error(element.handle, "its parent has no states to remember; add some, or remove it");
    // Without a default of its own, a history starts where its parent would.
    if (def.is_history() && given == Handle::none && chart_.states[parent].initial != no_index) {
      const auto& usual = chart_.transitions[chart_.states[parent].initial].targets;
      if (std::ranges::none_of(usual, is_astray)) initial.targets = usual;
    }
    chart_.states[state].initial = add_transition(given, std::move(initial));
    if (def.is_history())
      chart_.states[state].memory = reserve_memory(builder_.brain, chart_.states[parent].end - parent);
  }

  void add_actions(Index state, std::span<const Handle> keys) {
    const Handle element = states_[state];
    const bool binds_late = project_[root_][chart_type.binding] == ChartType::Binding::late;
    std::vector<Index> entry;
    std::vector<Index> exit;
    for (const Handle key : keys) {
      if (binds_late ? project_[project_[key].parent].parent == element : state == 0)
        entry.push_back(compile_action(builder_, key));
    }
    for (const Handle child : project_[element].children) {
      const TypeDecl* type = project_.type_of(child);
      if (type == &chart_script_type) entry.push_back(compile_action(builder_, child));
      if (type == &on_entry_type || type == &on_exit_type)
        (type == &on_entry_type ? entry : exit).push_back(compile_actions(builder_, child));
    }
    chart_.states[state].on_entry = code_.in_order(entry);
    chart_.states[state].on_exit = code_.in_order(exit);
  }

  BrainBuilder& builder_;
  Report& report_;
  const Project& project_;
  CodeBuilder& code_;
  ChartDef& chart_;
  Handle root_;
  std::vector<Handle> states_;
  std::vector<Handle> transitions_;  ///< Handle::none for one that is only implied.
};

}  // namespace

std::vector<Handle> compile_chart(BrainBuilder& builder, Handle chart) {
  return ChartCompiler(builder, chart).compile();
}

}  // namespace skulk
