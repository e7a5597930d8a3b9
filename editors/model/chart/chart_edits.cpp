#include "editors/model/chart/chart_edits.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/assets/xml_file.h"
#include "core/editing/behaviour_naming.h"
#include "editors/model/chart/editor_info.h"

namespace skulk {

namespace {

Vec2 origin_of(const ChartLayout& layout, Handle state) {
  return layout.find(state) != nullptr ? layout[state].origin : Vec2(0);
}

std::string free_state_id(const Project& project, Handle any_part, std::string_view wanted) {
  const IdIndex taken(project, states_in(project, project.elements().root_of(any_part)));
  const std::string_view stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
  std::string id(wanted);
  for (int number = 2; taken.find(id) != Handle::none; ++number) id = fmt::format("{}{}", stem, number);
  return id;
}

/// A state needs one to be a target.
std::string ensure_id(Transaction& edit, Handle state) {
  if (edit.project()[state].id().empty())
    edit.set(state, state_type.id, free_state_id(edit.project(), state, "State"));
  return std::string(edit.project()[state].id());
}

void set_words(Transaction& edit, Handle element, const PropertyDecl& property,
               const std::vector<std::string>& words) {
  words.empty() ? edit.unset(element, property.name)
                : edit.set_text(element, property.name, fmt::format("{}", fmt::join(words, " ")));
}

/// Drops from a state's or the chart's `initial` what is no longer inside it.
void mend_initials(Transaction& edit, Handle chart) {
  const Project& project = edit.project();
  std::vector<Handle> states = states_in(project, chart);
  const IdIndex ids(project, states);
  states.push_back(chart);
  for (const Handle state : states) {
    const Handle initial = initial_state_of(project, state, ids);
    if (initial != Handle::none && initial != state && project.elements().is_within(initial, state)) continue;
    edit.unset(state, state_type.initial.name);
    for (const Handle pointer : children_of(project, state, initial_type)) edit.remove(pointer);
  }
}

/// Before a state's substates, where people expect its own parts.
std::size_t before_substates(const Project& project, Handle state) {
  const std::vector<Handle> substates = substates_of(project, state);
  const std::vector<Handle> transitions = children_of(project, state, transition_type);
  const std::size_t first = substates.empty() ? project[state].children.size()
                                              : project.elements().index_in_parent(substates.front());
  return transitions.empty() ? first
                             : std::max(first, project.elements().index_in_parent(transitions.back()) + 1);
}

}  // namespace

void store_layout(Transaction& edit, const ChartLayout& layout, bool replaces) {
  for (const StateShape& state : layout.states()) {
    if (replaces || !stored_place(edit.project(), state.element))
      store_place(edit, state.element, state.box, state.origin, origin_of(layout, state.parent));
  }
  for (const Arrow& edge : layout.edges()) {
    if (replaces) forget_route(edit, edge.transition);
  }
}

bool can_hold_state(const TypeDecl* parent, const TypeDecl* child) {
  if (child == &history_type) return holds_states(parent) && parent != &chart_type;
  return holds_states(parent) && (child != &final_type || parent != &parallel_type);
}

Handle add_state(Transaction& edit, const ChartLayout& layout, Handle parent, const TypeDecl& type,
                 Vec2 centre) {
  store_layout(edit, layout);
  const Handle state = edit.insert(parent, Transaction::at_end, type.facts.tag);
  edit.set(state, state_type.id,
           free_state_id(edit.project(), state,
                         &type == &final_type      ? "Done"
                         : &type == &history_type  ? "History"
                         : &type == &parallel_type ? "Parallel"
                                                   : "State"));
  store_place(edit, state,
              Rect::around(centre, &type == &parallel_type ? Vec2(380, 220)
                                   : &type == &state_type  ? Vec2(140, 60)
                                                           : Vec2(40)),
              centre, origin_of(layout, parent));
  return state;
}

void move_state(Transaction& edit, const ChartLayout& layout, Handle state, Vec2 offset, Handle parent) {
  const StateShape& shape = layout[state];
  if (parent != shape.parent) {
    edit.move(state, parent, Transaction::at_end);
    mend_initials(edit, edit.project().elements().root_of(state));
  }
  const Rect outline = stored_place(edit.project(), state).value().outline;
  store_place(edit, state, outline.moved(shape.origin + offset), shape.origin + offset,
              origin_of(layout, parent));
}

void resize_state(Transaction& edit, const ChartLayout& layout, Handle state, const Rect& box) {
  store_place(edit, state, box, layout[state].origin, origin_of(layout, layout[state].parent));
}

Handle wrap_states(Transaction& edit, const ChartLayout& layout, std::span<const Handle> states,
                   const TypeDecl& type) {
  const Project& project = edit.project();
  store_layout(edit, layout);
  const Handle parent = project[states.front()].parent;
  const Handle wrapper =
      edit.insert(parent, project.elements().index_in_parent(states.front()), type.facts.tag);
  edit.set(wrapper, state_type.id,
           free_state_id(project, wrapper, &type == &parallel_type ? "Parallel" : "Group"));
  Rect inside;
  for (const Handle state : states) {
    if (project[state].parent != parent || !can_hold_state(&type, project.type_of(state))) continue;
    inside = inside.joined(layout[state].box);
    edit.move(state, wrapper, Transaction::at_end);
  }
  if (inside.empty()) inside = layout[states.front()].box;
  // With its parent's origin, the places of the states in it stay as they are stored.
  store_place(edit, wrapper, {inside.min - Vec2(40, 56), inside.max + 30.0F}, origin_of(layout, parent),
              origin_of(layout, parent));
  return wrapper;
}

Handle add_transition(Transaction& edit, Handle from, Handle to) {
  const Handle transition =
      edit.insert(from, before_substates(edit.project(), from), transition_type.facts.tag);
  if (to != Handle::none) edit.set(transition, transition_type.target, ensure_id(edit, to));
  return transition;
}

void retarget(Transaction& edit, Handle transition, Handle old_target, Handle target) {
  const Project& project = edit.project();
  const std::vector<std::string_view> old = words_of(project[transition], transition_type.target);
  std::vector<std::string> ids(old.begin(), old.end());
  if (ids.size() == 1) ids.clear();
  std::erase(ids, project[old_target].id());
  ids.push_back(ensure_id(edit, target));
  set_words(edit, transition, transition_type.target, ids);
  forget_route(edit, transition);
}

void shift_among_its_kind(Transaction& edit, Handle element, int places) {
  const Project& project = edit.project();
  const Handle parent = project[element].parent;
  std::vector<Handle> kin = project[parent].children;
  std::erase_if(kin, [&](Handle other) {
    return project.type_of(other) == nullptr ||
           (project.type_of(other) == &transition_type) != (project.type_of(element) == &transition_type);
  });
  const std::ptrdiff_t place = std::ranges::find(kin, element) - kin.begin() + places;
  if (place >= 0 && place < std::ssize(kin))
    edit.move(element, parent, project.elements().index_in_parent(kin[place]));
}

void make_initial(Transaction& edit, Handle state) {
  const Project& project = edit.project();
  const Handle parent = project[state].parent;
  for (const Handle pointer : children_of(project, parent, initial_type)) {
    const std::vector<Handle> transitions = children_of(project, pointer, transition_type);
    if (transitions.empty()) continue;
    edit.set(transitions.front(), transition_type.target, ensure_id(edit, state));
    return;
  }
  edit.set(parent, state_type.initial, ensure_id(edit, state));
}

void toggle_parallel(Transaction& edit, Handle state) {
  edit.set_tag(state,
               (edit.project().type_of(state) == &parallel_type ? static_cast<const TypeDecl&>(state_type)
                                                                : parallel_type)
                   .facts.tag);
  mend_initials(edit, edit.project().elements().root_of(state));
}

Handle add_action(Transaction& edit, Handle holder, const TypeDecl* handler, const TypeDecl& action) {
  const Project& project = edit.project();
  if (handler != nullptr) {
    const std::vector<Handle> handlers = children_of(project, holder, *handler);
    holder = handlers.empty() ? edit.insert(holder, before_substates(project, holder), handler->facts.tag)
                              : handlers.back();
  }
  const Handle added = edit.insert(holder, Transaction::at_end, action.facts.tag);
  for (const PropertyDecl* property : action.properties()) {
    if (property->facts.required) edit.set_text(added, property->name, property->facts.default_value);
  }
  if (&action == &send_type) {
    edit.set(added, send_type.event, "timeout");
    edit.set(added, send_type.delay, "2s");
  }
  return added;
}

void set_state_tree(Transaction& edit, Handle state, std::string_view source) {
  const Project& project = edit.project();
  std::vector<Handle> invokes = children_of(project, state, invoke_type);
  std::erase_if(invokes, [&](Handle invoke) { return !invokes_tree(project[invoke]); });
  if (source.empty()) {
    for (const Handle invoke : invokes) edit.remove(invoke);
    return;
  }
  const Handle invoke = invokes.empty()
                            ? edit.insert(state, before_substates(project, state), invoke_type.facts.tag)
                            : invokes.front();
  edit.set_text(invoke, invoke_type.kind.name, InvokeType::tree_kind);
  edit.set_text(invoke, invoke_type.source.name, source);
}

void remove_from_chart(Transaction& edit, std::span<const Handle> elements) {
  const Project& project = edit.project();
  const Handle chart = project.elements().root_of(elements.front());
  std::set<std::string, std::less<>> gone;
  for (const Handle element : elements) {
    if (project.elements().find(element) == nullptr) continue;
    for (const Handle each : project.elements().subtree(element)) {
      if (is_state(project.type_of(each))) gone.emplace(project[each].id());
    }
    const Handle parent = project[element].parent;
    edit.remove(element);
    const TypeDecl* holder = project.type_of(parent);
    if (project[parent].children.empty() &&
        (holder == &on_entry_type || holder == &on_exit_type || holder == &datamodel_type))
      edit.remove(parent);
  }
  if (gone.empty()) return;
  mend_initials(edit, chart);
  for (const Handle state : states_in(project, chart)) {
    for (const Handle transition : children_of(project, state, transition_type)) {
      const std::vector<std::string_view> old = words_of(project[transition], transition_type.target);
      std::vector<std::string> ids(old.begin(), old.end());
      if (std::erase_if(ids, [&](const std::string& id) { return gone.contains(id); }) == 0) continue;
      ids.empty() ? edit.remove(transition) : set_words(edit, transition, transition_type.target, ids);
    }
  }
}

Result<std::vector<Handle>> paste_states(Transaction& edit, std::string_view text, Handle parent) {
  const Project& project = edit.project();
  ElementStore store;
  auto file = read_document(DocumentKind::chart, text, store);
  if (!file) file = read_xml(fmt::format("<scxml>{}</scxml>", text), store);
  if (!file) return failure("the clipboard holds no states; {}", file.error().message);
  std::vector<Handle> copies;
  std::vector<std::pair<std::string, std::string>> renamed;
  for (const Handle original : store[file->root].children) {
    const TypeDecl* type = chart_type.child_type(store[original].tag);
    if (!is_state(type) || !can_hold_state(project.type_of(parent), type)) continue;
    const IdIndex taken(project, states_in(project, project.elements().root_of(parent)));
    const Handle copy = copies.emplace_back(edit.insert_copy(parent, Transaction::at_end, store, original));
    for (const Handle each : project.elements().subtree(copy)) {
      const std::string id(project[each].id());
      if (is_state(project.type_of(each)) && taken.find(id) != Handle::none)
        edit.set(each, state_type.id, renamed.emplace_back(id, free_state_id(project, each, id)).second);
    }
    if (const auto place = stored_place(project, copy)) {
      const Vec2 origin = place->origin + Vec2(30, place->outline.size().y + 30);
      store_place(edit, copy, place->outline.moved(origin), origin, {});
    }
  }
  if (copies.empty()) return failure("the clipboard holds no states that can go here; copy some first");
  for (const Handle copy : copies) {
    for (const Handle each : project.elements().subtree(copy)) {
      for (const PropertyDecl* property : project.type_of(each) == nullptr
                                              ? std::span<const PropertyDecl* const>()
                                              : project.type_of(each)->properties()) {
        // Backwards, so that an id which one copy has been given is not taken for another's old one.
        for (auto change = renamed.rbegin(); change != renamed.rend() && project[each].text(property->name);
             ++change)
          edit.set_text(each, property->name,
                        with_state_renamed(*property, *project[each].text(property->name), change->first,
                                           change->second));
      }
    }
  }
  return copies;
}

}  // namespace skulk
