#include "editors/model/properties/key_edits.h"

#include <algorithm>

#include "core/assets/behaviour_lookup.h"
#include "core/assets/markup_types.h"
#include "core/assets/project_types.h"
#include "editors/compiler/brains/behaviour_check.h"
#include "editors/compiler/brains/script_tokens.h"
#include "editors/model/tree/node_choices.h"

namespace skulk {

namespace {

bool runs_in(const BrainSources& brain, const Blackboard::Scope& scope, Handle graph) {
  if (scope.parent != no_index) return scope.tree == graph;
  return std::ranges::count(brain.outermost_graphs, graph) > 0;
}

using KeyMention = std::pair<Handle, std::string>;

std::vector<KeyMention> mentions_of(const Project& project, const BrainSources& brain,
                                    const Blackboard::Name& name) {
  std::vector<KeyMention> mentions;
  for (const KeyUse& use : name.uses) mentions.emplace_back(use.element, use.attribute);
  if (name.declaration != Handle::none)
    mentions.emplace_back(name.declaration, project.type_of(name.declaration)->find<prop::Id>()->name);
  // A caller names the subtree's port by an attribute's own name, which is marked here by an empty one.
  const Handle caller = brain.keys.scopes[name.scope].caller;
  if (caller != Handle::none && project[caller].attribute(name.spelling) != nullptr)
    mentions.emplace_back(caller, "");
  return mentions;
}

std::string script_with_key_renamed(std::string_view script, std::string_view from, std::string_view to) {
  const std::vector<Token> tokens = tokenise(script).value_or(std::vector<Token>());
  std::string result(script);
  const auto is_symbol = [&](std::size_t i, std::string_view symbol) {
    return i < tokens.size() && tokens[i].kind == TokenKind::symbol && tokens[i].spelling == symbol;
  };
  for (std::size_t i = tokens.size(); i-- > 0;) {
    const std::size_t mark = tokens[i].spelling.starts_with('@') ? 1 : 0;
    if (tokens[i].kind == TokenKind::name && tokens[i].spelling.substr(mark) == from &&
        !is_symbol(i + 1, "(") && !is_symbol(i - 1, "."))
      result.replace(tokens[i].offset + mark, from.size(), to);
  }
  return result;
}

void rename_mention(Transaction& edit, const KeyMention& mention, const std::string& from,
                    const std::string& to) {
  const Project& project = edit.project();
  const auto& [element, attribute] = mention;
  if (attribute.empty()) {
    if (braced_key(project[element].attribute(from)->value) == "=")
      edit.set_text(element, from, '{' + from + '}');
    edit.rename_attribute(element, from, to);
    return;
  }
  if (project[element].attribute(attribute) == nullptr) return;
  const std::string text = project[element].attribute(attribute)->value;
  const PropertyDecl* property =
      project.type_of(element) != nullptr ? project.type_of(element)->find(attribute) : nullptr;
  const bool is_expression = trim(text).starts_with('=') && trim(text) != "=";
  const bool is_script =
      is_expression || (property != nullptr ? property->kind == PropertyKind::script
                                            : attribute.starts_with('_') || attribute == content_name);
  const std::string name = (text.find('@') != std::string::npos ? "@" : "") + to;
  edit.set_text(element, attribute,
                is_script                               ? script_with_key_renamed(text, from, to)
                : braced_key(text) || trim(text) == "=" ? '{' + name + '}'
                                                        : name);
}

void rename_overrides(Transaction& edit, std::span<const BrainRecipe> recipes, const std::string& from,
                      const std::string& to) {
  const Project& project = edit.project();
  const auto rename = [&](Handle holder, const std::string& old_name, const std::string& new_name) {
    const std::string attribute = std::string(key_override_prefix) + old_name;
    const auto value = project[holder].text(attribute);
    if (!value || old_name == new_name) return;
    edit.set_text(holder, std::string(key_override_prefix) + new_name, std::string(*value));
    edit.unset(holder, attribute);
  };
  std::set<std::string, std::less<>> archetypes;
  Report ignored(project);
  for (const Handle row : archetypes_of(project)) {
    if (std::ranges::count(recipes, BrainRecipe::of_archetype(ignored, row)) == 0) continue;
    archetypes.emplace(project[row].id());
    rename(row, lower_case(from), lower_case(to));
  }
  for (const Document& file : project.documents()) {
    for (const Handle each : file.error || !holds_objects(file.kind)
                                 ? std::vector<Handle>()
                                 : project.elements().subtree(file.root())) {
      if (project[each].is_derived() || !archetypes.contains(project[each][agent_type.archetype])) continue;
      rename(project.type_of(each) == &wave_type ? project[each].parent : each, from, to);
    }
  }
}

}  // namespace

Index scope_of(const BrainSources& brain, Handle graph) {
  const auto& scopes = brain.keys.scopes;
  const auto found = std::ranges::find_if(
      scopes, [&](const Blackboard::Scope& scope) { return runs_in(brain, scope, graph); });
  return found == scopes.end() ? no_index : static_cast<Index>(found - scopes.begin());
}

std::vector<KeyEntry> keys_of(std::span<const BrainSources> brains, Handle graph) {
  std::map<std::string, KeyEntry> entries;
  for (const BrainSources& brain : brains) {
    const Index scope = scope_of(brain, graph);
    if (scope == no_index) continue;
    std::multimap<Index, KeyEntry*> by_slot;
    for (const auto& [spelling, index] : brain.keys.scopes[scope].names) {
      const Blackboard::Name& name = brain.keys.names[index];
      KeyEntry& entry =
          entries.try_emplace(spelling, KeyEntry{spelling, brain.keys.keys[name.slot].type}).first->second;
      if (entry.declaration == Handle::none)
        entry.declaration =
            name.declaration != Handle::none ? name.declaration : brain.keys.names[name.origin].declaration;
      by_slot.emplace(name.slot, &entry);
    }
    for (const Blackboard::Name& name : brain.keys.names) {
      for (auto [found, end] = by_slot.equal_range(name.slot); found != end; ++found)
        found->second->uses.insert(found->second->uses.end(), name.uses.begin(), name.uses.end());
    }
  }
  std::vector<KeyEntry> keys;
  for (auto& [name, entry] : entries) {
    std::ranges::sort(entry.uses);
    entry.uses.erase(std::ranges::unique(entry.uses).begin(), entry.uses.end());
    keys.push_back(std::move(entry));
  }
  return keys;
}

Result<> check_key_name(std::span<const KeyEntry> keys, std::string_view name) {
  name = trim(name);
  const auto tokens = tokenise(name);
  const bool is_reserved = name == "self" || name == "true" || name == "false" || name == "name" ||
                           name == "ID" || name.starts_with('@');
  if (!tokens || tokens->size() != 2 || tokens->front().kind != TokenKind::name || is_reserved)
    return failure("{} cannot name a key; start with a letter, and use letters, digits and _",
                   in_quotes(name));
  if (name == "name" || name == "ID")
    return failure("BehaviorTree.CPP reserves {}; choose another name", in_quotes(name));
  if (std::ranges::count(keys, name, &KeyEntry::name) > 0)
    return failure("there is a key {} already; choose another name", in_quotes(name));
  return {};
}

Handle declare_key(Transaction& edit, Handle graph, std::string_view name) {
  const Project& project = edit.project();
  const bool is_chart = project.type_of(graph) == &chart_type;
  Handle holder = Handle::none;
  if (is_chart) {
    const std::vector<Handle> models = children_of(project, graph, datamodel_type);
    holder = models.empty() ? edit.insert(graph, 0, datamodel_type.facts.tag) : models.front();
  } else {
    if (id_of(project, graph).empty()) edit.set(graph, tree_type.id, "Main");
    holder =
        ensure_model(edit, project.document_of(graph), subtree_model_type.facts.tag, id_of(project, graph));
  }
  const KeyDeclarationType& type = is_chart ? data_type : inout_port_type;
  const Handle key = edit.insert(holder, Transaction::at_end, type.facts.tag);
  edit.set_text(key, type.name.name, trim(name));
  edit.set_text(key, type.initial.name, "0");
  return key;
}

void set_key_type(Transaction& edit, Handle declaration, std::string_view type_name) {
  using Zeros = std::array<std::string_view, 8>;
  constexpr Zeros as_texts{"0", "false", "0", "0", "", "0 0 0", "0 0 0", ""};
  constexpr Zeros as_scripts{"0", "false", "0", "0", "''", "vec(0, 0, 0)", "self", "''"};
  const Project& project = edit.project();
  const auto& type = static_cast<const KeyDeclarationType&>(*project.type_of(declaration));
  // BehaviorTree.CPP does not load a call of a subtree whose key has an empty default.
  constexpr Zeros in_a_subtree{"0", "false", "0", "0", "none", "0 0 0", "0 0 0", "none"};
  const Zeros& zeros =
      &type == &data_type ? as_scripts
      : main_tree(project, project.elements().root_of(declaration)) == graph_of(project, declaration)
          ? as_texts
          : in_a_subtree;
  const auto zero_of = [&](std::string_view name) {
    return zeros.at(static_cast<std::size_t>(key_type_named(name)));
  };
  const Attribute* initial = project[declaration].attribute(type.initial.name);
  if (initial != nullptr && initial->value == zero_of(project[declaration][type.type]))
    edit.set_text(declaration, type.initial.name, zero_of(type_name));
  if (&type == &data_type)
    edit.set_text(project.elements().root_of(declaration), "xmlns:skulk", ChartType::own_namespace);
  edit.set_text(declaration, type.type.name, type_name);
}

void rename_key(Transaction& edit, Handle graph, const std::string& from, const std::string& to) {
  const Project& project = edit.project();
  Report ignored(project);
  const std::vector<BrainSources> brains = check_behaviours(ignored);
  std::set<KeyMention> mentions;
  std::set<std::pair<const BrainSources*, Index>> origins;
  // A tree that several brains share ties their keys of this name together.
  for (std::size_t known = ~std::size_t{0};
       std::exchange(known, origins.size() + mentions.size()) != origins.size() + mentions.size();) {
    for (const BrainSources& brain : brains) {
      for (const Blackboard::Name& name : brain.keys.names) {
        if (name.spelling != from) continue;
        const std::vector<KeyMention> own = mentions_of(project, brain, name);
        if (runs_in(brain, brain.keys.scopes[name.scope], graph) ||
            std::ranges::any_of(own, [&](const KeyMention& each) { return mentions.contains(each); }))
          origins.emplace(&brain, name.origin);
        if (origins.contains({&brain, name.origin})) mentions.insert(own.begin(), own.end());
      }
    }
  }
  std::vector<BrainRecipe> recipes;
  for (const auto& [brain, origin] : origins) {
    if (brain->keys.names[origin].scope == Blackboard::outermost) recipes.push_back(brain->recipe);
  }
  // Backwards, so that an attribute's value changes before its name.
  for (auto mention = mentions.rbegin(); mention != mentions.rend(); ++mention)
    rename_mention(edit, *mention, from, to);
  rename_overrides(edit, recipes, from, to);
}

}  // namespace skulk
