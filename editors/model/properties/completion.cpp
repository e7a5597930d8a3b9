#include "editors/model/properties/completion.h"

#include <algorithm>

#include "core/assets/animation_lookup.h"
#include "core/assets/behaviour_lookup.h"
#include "core/assets/project_types.h"
#include "editors/compiler/brains/built_in_events.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/project/tag_check.h"
#include "editors/model/properties/key_edits.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/world/function_library.h"

namespace skulk {

namespace {

std::vector<std::string> tree_sources(const Project& project, const Document& chart) {
  std::vector<std::string> sources;
  for (const Document& file : project.documents()) {
    if (file.kind != DocumentKind::tree || file.error) continue;
    const Handle main = main_tree(project, file.root()).value_or(Handle::none);
    for (const Handle tree : children_of(project, file.root(), tree_type))
      sources.push_back(path_from(chart, file) + (tree == main ? "" : '#' + id_of(project, tree)));
  }
  return sources;
}

/// The results that a state's transitions can wait for.
std::vector<std::string> results_of(const Project& project, Handle state) {
  std::vector<std::string> events;
  for (const Handle invoke : children_of(project, state, invoke_type)) {
    const std::string done = fmt::format(
        "done.invoke.{}", project[invoke].text(invoke_type.id.name).value_or(project[state].id()));
    events.insert(events.end(), {done + ".success", done + ".failure", done});
  }
  if (project[state].text(state_type.play.name))
    events.push_back(fmt::format("{}.{}", played_event, project[state][state_type.play]));
  if (project.type_of(state) == &parallel_type || !children_of(project, state, final_type).empty())
    events.push_back(fmt::format("done.state.{}", project[state].id()));
  return events;
}

}  // namespace

Vocabulary::Vocabulary(const Project& project, std::span<const BrainSources> brains, Handle graph,
                       Handle level) {
  for (const KeyEntry& key : keys_of(brains, graph)) {
    if (key.declaration != Handle::none || std::ranges::any_of(key.uses, [](const KeyUse& use) {
          return use.kind == KeyUse::Kind::creates || use.kind == KeyUse::Kind::ties;
        }))
      keys.push_back({key.name, key.type});
  }
  for (const BrainSources& brain : brains) {
    if (std::ranges::count(brain.graphs, graph) == 0) continue;
    for (const auto& [id, index] : brain.states) {
      if (id.find('#') == std::string::npos) states.insert(id);
    }
    events.insert(brain.events.begin(), brain.events.end());
    if (brain.recipe.animation == Handle::none) continue;
    for (const Handle parameter : members_of(project, brain.recipe.animation, parameter_type.facts.tag))
      keys.push_back({std::string(project[parameter].id()), KeyType::number});
  }
  for (const Handle animation : animations_of(project)) {
    for (const Handle part : project.elements().subtree(animation)) {
      if (project[part].tag == notify_type.facts.tag)
        events.insert(fmt::format("{}.{}", notify_event, trim(project[part][notify_type.name])));
    }
  }
  for (const Handle object : level == Handle::none ? std::vector<Handle>() : objects_of(project, level)) {
    if (project.type_of(object)->find<prop::Position>() != nullptr) places.emplace_back(project[object].id());
  }
}

std::vector<std::string> Vocabulary::values_for(const Project& project, const PropertyDecl& property,
                                                Handle element) const {
  std::vector<std::string> values;
  if (&property == &invoke_type.source) return tree_sources(project, project.document_of(element));
  if (property.kind == PropertyKind::state) values.assign(states.begin(), states.end());
  if (property.kind == PropertyKind::event) {
    if (&property == &transition_type.event) values = results_of(project, project[element].parent);
    std::ranges::copy_if(events, std::back_inserter(values),
                         [](const std::string& name) { return !name.starts_with("done."); });
    if (&property == &transition_type.event)
      std::ranges::copy_if(built_in_events(project), std::back_inserter(values),
                           [&](const std::string& name) { return !events.contains(name); });
  }
  if (property.kind == PropertyKind::tree) {
    for (const auto& [id, tree] : TreeCatalogue(project, project.document_of(element)).trees)
      values.push_back(id);
  }
  for (const KeyDef& key : keys) {
    if (property.kind == PropertyKind::key) values.push_back(key.name);
    if (property.kind == PropertyKind::output ||
        (property.kind == PropertyKind::place && check(property, '{' + key.name + '}')))
      values.push_back('{' + key.name + '}');
  }
  return values;
}

std::vector<std::string> Vocabulary::texts_for(const Project& project, std::string_view before) const {
  const std::size_t start = before.find_last_not_of("abcdefghijklmnopqrstuvwxyz_", before.size() - 2) + 1;
  const Function* function = before.size() > 1 && before.ends_with('(')
                                 ? find_function(before.substr(start, before.size() - start - 1))
                                 : nullptr;
  if (function == nullptr) return places;
  const Function::Parameter& first = function->parameters.front();
  if (first.takes == Function::Takes::event) return {events.begin(), events.end()};
  if (first.name == "stimulus") return built_in_stimuli();
  if (first.of == "tag") return tags_in(project);
  return first.of == input_type.facts.tag || table_of_settings(first.of) != nullptr
             ? setting_names(project, first.of)
             : places;
}

Vocabulary::Completion Vocabulary::complete(const Project& project, const PropertyDecl& property,
                                            Handle element, std::string_view typed) const {
  Completion found;
  const auto offer = [&](const auto& names, std::string_view ending) {
    for (const std::string& name : names) found.choices.push_back(name + std::string(ending));
  };
  std::vector<std::string> key_names;
  for (const KeyDef& key : keys) key_names.push_back(key.name);
  if (property.kind != PropertyKind::script) {
    const bool is_braced = typed.starts_with('{');
    found.start = is_braced ? 1 : typed.find_last_of(blanks) + 1;
    is_braced ? offer(key_names, "}") : offer(values_for(project, property, element), "");
  } else if (std::ranges::count(typed, '\'') % 2 == 1) {
    found.start = typed.rfind('\'') + 1;
    const std::string_view before = trim(typed.substr(0, found.start - 1));
    before.ends_with("In(") ? offer(states, "')") : offer(texts_for(project, before), "'");
  } else {
    found.start = typed.size();
    while (found.start > 0 && (std::isalnum(static_cast<unsigned char>(typed[found.start - 1])) != 0 ||
                               typed[found.start - 1] == '_'))
      --found.start;
    if (found.start == typed.size()) return found;
    offer(key_names, "");
    for (const Function& function : all_functions())
      found.choices.push_back(std::string(function.name) + (function.arity() == 0 ? "()" : "("));
    offer(std::vector<std::string>{"In('", "self", "true", "false"}, "");
  }
  const std::string word = lower_case(typed.substr(found.start));
  std::erase_if(found.choices,
                [&](const std::string& choice) { return !lower_case(choice).starts_with(word); });
  // A whole name needs no help, and Enter should then finish the field.
  if (std::ranges::count(found.choices, typed.substr(found.start)) > 0) found.choices.clear();
  return found;
}

Result<> Vocabulary::check(const PropertyDecl& property, std::string_view text) const {
  Definitions scratch;
  CodeBuilder code(scratch);
  Blackboard blackboard(keys);
  const auto compiled = compile_port(property, text, {code, blackboard, {}});
  if (!compiled) return tl::unexpected(compiled.error());
  std::vector<std::string_view> known;
  for (const KeyDef& key : keys) known.emplace_back(key.name);
  for (const Blackboard::Name& name : std::span(blackboard.names).subspan(keys.size())) {
    if (std::ranges::count(name.uses, KeyUse::Kind::creates, &KeyUse::kind) == 0)
      return failure("there is no key {} yet; {}", in_quotes(name.spelling),
                     suggest(name.spelling, known, "add it under Blackboard"));
  }
  known.assign(states.begin(), states.end());
  for (const std::string& id : compiled->states) {
    if (!states.empty() && !states.contains(id))
      return failure("there is no state {}; {}", in_quotes(id),
                     suggest(id, known, "name one of the chart's"));
  }
  return {};
}

}  // namespace skulk
