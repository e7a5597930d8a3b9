#include "editors/compiler/brains/brain_compiler.h"

#include <algorithm>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/behaviour_lookup.h"
#include "core/assets/level_types.h"
#include "core/assets/project_types.h"
#include "core/assets/rule_types.h"
#include "editors/compiler/brains/brain_builder.h"
#include "editors/compiler/brains/graph_check.h"
#include "editors/compiler/brains/near_miss_check.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/project/property_check.h"
#include "editors/compiler/project/tag_check.h"
#include "runtime/systems/behaviour/keys.h"

namespace skulk {

void check_keys(const BrainBuilder& builder) {
  if (builder.has_gaps || !builder.options.unprovided) return;
  const Blackboard& keys = builder.sources.keys;
  std::vector<bool> provided(keys.keys.size());
  for (const Blackboard::Name& name : keys.names) {
    const bool is_declared = name.declaration != Handle::none && name.is_own;
    if (is_declared || keys.keys[name.slot].initial.kind != ValueKind::unset ||
        std::ranges::count(name.uses, KeyUse::Kind::creates, &KeyUse::kind) > 0)
      provided[name.slot] = true;
  }
  for (const Blackboard::Name& name : keys.names) {
    if (provided[name.slot]) continue;
    std::vector<std::string_view> others;
    for (const auto& [spelling, index] : keys.scopes[name.scope].names) {
      if (provided[keys.names[index].slot]) others.emplace_back(spelling);
    }
    const std::string advice = suggest(
        name.spelling, others,
        fmt::format("add it under Blackboard, or set it first in a script, as in {} := 0", name.spelling));
    for (const KeyUse& use : name.uses)
      if (use.kind != KeyUse::Kind::ties)
        builder.report.add(*builder.options.unprovided, use.element,
                           fmt::format("nothing creates the key {}; {}", in_quotes(name.spelling), advice));
  }
}

namespace {

void add_instinct(BrainBuilder& builder, const NodeType& type) {
  BrainDef& brain = builder.brain;
  brain.root = size_of(brain.nodes);
  brain.nodes.emplace_back();
  brain.node_names.emplace_back();
  builder.sources.parts.push_back(Handle::none);
  builder.sources.scopes.push_back(Blackboard::outermost);
  begin_node(brain, brain.root, type, builder.code);
  for (const PropertyDecl* port : type.properties()) {
    if (!port->facts.default_value.empty())
      brain.ports[brain.nodes.back().first_port + port->index] =
          compile_port(*port, port->facts.default_value,
                       builder.site(Blackboard::outermost, Handle::none, ""))
              .value()
              .op;
  }
}

void check_tested_states(const BrainBuilder& builder) {
  const bool has_chart = !builder.brain.chart.states.empty();
  std::vector<std::string_view> ids;
  for (const auto& [id, index] : builder.sources.states) ids.emplace_back(id);
  for (const auto& [element, id] : builder.tested_states) {
    if (builder.sources.states.contains(id) || (!has_chart && builder.options.unprovided != Severity::error))
      continue;
    builder.report.add(
        has_chart ? Severity::error : Severity::warning, element,
        has_chart ? fmt::format("the chart has no state {}; {}", in_quotes(id),
                                suggest(id, ids, "name one that it has"))
                  : "an archetype runs this without a chart, so it is never true there; give that a chart");
  }
}

/// Null, with the reason reported, unless the cell is empty or names a readable file of this kind.
const Document* behaviour_in(Report& report, Handle row, const prop::File& column, DocumentKind kind) {
  row = giver_of(report.project, row, column.name);
  if (row == Handle::none) return nullptr;
  const std::string path = report.project[row][column];
  const Document* document = report.project.document(path);
  if (document != nullptr && document->kind == kind) return report.readable(*document) ? document : nullptr;
  if (std::error_code error; !path.empty() && is_regular_file(report.project.folder() / path, error))
    report.error(row, "{} is not a {}; name an {} file in the behaviours folder", in_quotes(path),
                 kind == DocumentKind::tree ? "behaviour tree" : "state chart",
                 kind == DocumentKind::tree ? ".xml" : ".scxml");
  return nullptr;
}

}  // namespace

Index reserve_memory(BrainDef& brain, std::size_t bytes) {
  const auto aligned =
      static_cast<Index>((bytes + node_memory_alignment - 1) / node_memory_alignment * node_memory_alignment);
  return std::exchange(brain.memory_bytes, brain.memory_bytes + aligned);
}

ScriptSite BrainBuilder::site(Index scope, Handle element, std::string_view attribute) {
  return {code, sources.keys, sources.states, scope, element, attribute};
}

Index BrainBuilder::take(Handle element, const PropertyDecl& property, const CompiledScript& script) {
  for (const std::string& id : options.objects == nullptr ? std::vector<std::string>() : script.places) {
    if (const auto found = check_object_reference(project, *options.objects, property, id); !found)
      report.add(Severity::error, element, found.error());
  }
  for (const auto& [of, name] : script.names) {
    if (of == input_type.facts.tag) sources.inputs.insert(name);
    if (std::ranges::count(loose_name_kinds, of) > 0) {
      check_near_miss(report, element, of, name);
      continue;
    }
    if (of == "tag") {
      check_tags(report, element, name);
      for (const std::string_view word : split(name, tag_separators)) sources.tags.emplace(word);
      continue;
    }
    if (const auto found = check_name(project, options.objects, of, name); !found)
      report.add(Severity::error, element, found.error());
  }
  for (const std::string& id : script.states) tested_states.push_back({element, id});
  for (const std::string& event : script.events) raised.push_back({element, event});
  makes_texts = makes_texts || script.makes_texts;
  return script.op;
}

Blackboard::Name& BrainBuilder::declare(Index scope, Handle declaration) {
  const auto& type = static_cast<const KeyDeclarationType&>(*project.type_of(declaration));
  Blackboard::Name& name = sources.keys.name(scope, id_of(project, declaration));
  if (name.declaration == Handle::none) name.declaration = declaration;
  if (name.declaration != declaration)
    name.uses.push_back({declaration, std::string(type.name.name), KeyUse::Kind::creates});
  KeyDef& key = sources.keys.keys[name.slot];
  if (key.type == KeyType::any && name.is_own) key.type = key_type_named(project[declaration][type.type]);
  return name;
}

void BrainBuilder::note_graph(Handle graph) {
  if (std::ranges::count(sources.graphs, graph) == 0) sources.graphs.push_back(graph);
}

void BrainBuilder::unplayable(Handle element, std::string_view message) {
  has_gaps = true;
  report.add(options.unplayable, element, message);
}

BrainRecipe BrainRecipe::of_graph(const Project& project, Handle graph) {
  for (const Handle animation : animations_of(project)) {
    if (director_of(project, animation) == graph) return of_director(project, animation);
  }
  return project.type_of(graph) == &chart_type
             ? BrainRecipe{.chart = graph}
             : BrainRecipe{graph, Handle::none, &project.document_of(graph)};
}

BrainRecipe BrainRecipe::of_director(const Project& project, Handle animation) {
  return {.chart = director_of(project, animation), .animation = animation};
}

BrainRecipe BrainRecipe::of_level(Report& report, Handle level) {
  const Document* chart = report.project.type_of(level) == &level_type
                              ? behaviour_in(report, level, level_type.chart, DocumentKind::chart)
                              : nullptr;
  return {.chart = chart != nullptr ? chart->root() : Handle::none};
}

BrainRecipe BrainRecipe::of_archetype(Report& report, Handle row) {
  BrainRecipe recipe{.tree_file = behaviour_in(report, row, archetype_type.tree, DocumentKind::tree)};
  if (const Document* chart = behaviour_in(report, row, archetype_type.chart, DocumentKind::chart))
    recipe.chart = chart->root();
  if (recipe.tree_file == nullptr) return recipe;
  const auto tree = main_tree(report.project, recipe.tree_file->root());
  if (!tree) report.add(Severity::error, recipe.tree_file->root(), tree.error());
  recipe.tree = tree.value_or(Handle::none);
  return recipe;
}

CompiledBrain compile_brain(Report& report, const BrainRecipe& recipe, const BrainOptions& options,
                            CodeBuilder& code) {
  BrainBuilder builder(report, options, code);
  builder.is_director = recipe.animation != Handle::none;
  BrainDef& brain = builder.brain;
  builder.sources.recipe = recipe;
  if (recipe.animation != Handle::none) {
    std::vector<KeyDef> parameters;
    for (const Handle handle : members_of(report.project, recipe.animation, parameter_type.facts.tag)) {
      const Element& parameter = report.project[handle];
      parameters.push_back(
          {std::string(parameter.id()), KeyType::number, Value::of_number(parameter[parameter_type.value])});
    }
    builder.sources.keys = Blackboard(parameters);
  }
  const std::vector<Handle> chart_parts =
      recipe.chart == Handle::none ? std::vector<Handle>() : compile_chart(builder, recipe.chart);
  if (recipe.tree != Handle::none) brain.root = compile_tree(builder, recipe.tree, *recipe.tree_file);
  if (recipe.default_node != nullptr) add_instinct(builder, *recipe.default_node);
  builder.sources.parts.insert(builder.sources.parts.end(), chart_parts.begin(), chart_parts.end());
  brain.keys = builder.sources.keys.keys;
  // Room for what scripts join, and for what a host writes to a key that is declared as a text.
  const auto text_keys = static_cast<Index>(std::ranges::count(brain.keys, KeyType::text, &KeyDef::type));
  brain.text_count = std::min(max_computed_texts, builder.makes_texts ? size_of(brain.keys) : text_keys);
  brain.text_memory = reserve_memory(brain, brain.text_count * sizeof(ComputedText));
  check_keys(builder);
  check_tested_states(builder);
  if (recipe.chart != Handle::none) check_chart(builder);
  for (const BrainBuilder::Mention& event : builder.raised) builder.sources.events.insert(event.name);
  return {std::move(brain), std::move(builder.sources)};
}

std::vector<KeyOverride> compile_overrides(Report& report, Handle holder, const Blackboard& keys,
                                           CodeBuilder& code, bool warns) {
  std::vector<KeyOverride> overrides;
  const auto& names = keys.scopes[Blackboard::outermost].names;
  const bool is_row = report.project.type_of(holder) == &archetype_type;
  for (const Element whole = is_row ? with_inherited(report.project, holder) : report.project[holder];
       const Attribute& attribute : whole.attributes) {
    if (!attribute.name.starts_with(key_override_prefix) || trim(attribute.value).empty()) continue;
    const std::string key = attribute.name.substr(key_override_prefix.size());
    // A table's columns ignore case.
    auto found = names.find(key);
    if (found == names.end())
      found = std::ranges::find(names, key, [](const auto& entry) { return lower_case(entry.first); });
    if (found == names.end()) {
      std::vector<std::string_view> known;
      for (const auto& [spelling, index] : names) known.emplace_back(spelling);
      // A parent's keys may be for another brain.
      if (warns && report.project[holder].text(attribute.name))
        report.warning(holder, "its brain has no key {}; {}", in_quotes(key),
                       suggest(key, known, "add the key, or remove the value"));
      continue;
    }
    const Index slot = keys.names[found->second].slot;
    const auto value = parse_key_value(keys.keys[slot].type, attribute.value, code);
    if (value) {
      overrides.push_back({slot, *value});
    } else {
      report.error(holder, "{}: {}", attribute.name, value.error());
    }
  }
  return overrides;
}

}  // namespace skulk
