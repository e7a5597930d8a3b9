#include "core/assets/behaviour_lookup.h"

#include <algorithm>

#include "core/assets/archetype_rows.h"
#include "core/assets/markup_types.h"
#include "core/assets/project_types.h"

namespace skulk {

namespace {

Handle find_in(const std::map<std::string, Handle, std::less<>>& handles, std::string_view id) {
  const auto found = handles.find(trim(id));
  return found == handles.end() ? Handle::none : found->second;
}

/// Includes come first, so that as in BehaviorTree.CPP the including file's trees win.
void add_to_catalogue(TreeCatalogue& catalogue, const Project& project, const Document& file,
                      std::vector<const Document*>& including) {
  catalogue.files.push_back(&file);
  including.push_back(&file);
  for (const Handle include : children_of(project, file.root(), include_type)) {
    const Document* included = project.document(tree_file_named_by(project, include));
    if (included == nullptr || included->error || included->kind != DocumentKind::tree) continue;
    if (std::ranges::count(including, included) > 0) catalogue.circular_includes.push_back(include);
    if (std::ranges::count(catalogue.files, included) == 0)
      add_to_catalogue(catalogue, project, *included, including);
  }
  including.pop_back();
  for (const Handle tree : children_of(project, file.root(), tree_type))
    catalogue.trees[id_of(project, tree)] = tree;
  for (const Handle models : children_of(project, file.root(), node_models_type)) {
    for (const Handle model : project[models].children) {
      if (project.type_of(model) != nullptr) catalogue.models[project[model][action_model_type.id]] = model;
    }
  }
}

}  // namespace

bool invokes_tree(const Element& invoke) {
  return lower_case(trim(invoke[invoke_type.kind])) == InvokeType::tree_kind;
}

std::string tree_file_named_by(const Project& project, Handle element) {
  const Element& naming = project[element];
  std::string name;
  if (naming.tag == include_type.facts.tag) name = naming[include_type.path];
  if (naming.tag == invoke_type.facts.tag && invokes_tree(naming))
    name = naming[invoke_type.source].substr(0, naming[invoke_type.source].find('#'));
  if (trim(name).empty() || project.type_of(element) == nullptr) return "";
  return (Path(project.document_of(element).path).parent_path() / replace_all(trim(name), "\\", "/"))
      .lexically_normal()
      .generic_string();
}

std::string path_from(const Document& from, const Document& to) {
  const Path relative = Path(to.path).lexically_relative(Path(from.path).parent_path());
  return relative.empty() ? to.path : relative.generic_string();
}

TreeCatalogue::TreeCatalogue(const Project& project, const Document& file) {
  std::vector<const Document*> including;
  add_to_catalogue(*this, project, file, including);
}

Handle TreeCatalogue::tree(std::string_view id) const {
  return find_in(trees, id);
}
Handle TreeCatalogue::model(std::string_view id) const {
  return find_in(models, id);
}

bool is_games_model(const Project& project, Handle model) {
  if (model == Handle::none || project.document(project_file) == nullptr) return false;
  const TypeDecl* type = project.type_of(model);
  const std::string id = project[model][action_model_type.id];
  return (type == &action_model_type || type == &condition_model_type) && !id.empty() &&
         std::ranges::count(project.node_tags(), id) == 0;
}

std::map<std::string, Handle> games_models(const Project& project) {
  std::map<std::string, Handle> all;
  for (const Document& file : project.documents()) {
    if (file.kind != DocumentKind::tree || file.error) continue;
    for (const Handle models : children_of(project, file.root(), node_models_type)) {
      for (const Handle model : project[models].children) {
        if (is_games_model(project, model)) all.emplace(project[model][action_model_type.id], model);
      }
    }
  }
  return all;
}

Result<Handle> main_tree(const Project& project, Handle tree_file) {
  const TreeCatalogue catalogue(project, project.document_of(tree_file));
  const std::vector<Handle> own = children_of(project, tree_file, tree_type);
  const std::string wanted = project[tree_file][tree_file_type.main_tree];
  if (!wanted.empty()) {
    if (catalogue.tree(wanted) != Handle::none) return catalogue.tree(wanted);
    return failure("main_tree_to_execute names {}, which is not in this file; name one that is",
                   in_quotes(wanted));
  }
  if (own.size() == 1) return own.front();
  if (catalogue.trees.size() == 1) return catalogue.trees.begin()->second;
  if (catalogue.trees.empty()) return failure("the file has no <BehaviorTree>; add one");
  return failure("the file has several trees; name the one to run in main_tree_to_execute");
}

Result<Handle> invoked_tree(const Project& project, Handle invoke) {
  const std::string path = tree_file_named_by(project, invoke);
  const Document* file = project.document(path);
  if (file == nullptr || file->kind != DocumentKind::tree) {
    const std::optional<Path> other = in_other_case(project.folder(), path);
    return failure("there is no tree file {}; {}", in_quotes(path),
                   other
                       ? fmt::format("did you mean {}, in another case?", in_quotes(other->generic_string()))
                       : "name one, relative to the chart");
  }
  if (file->error) return failure("{} cannot be read; mend it first", path);
  const std::string source = project[invoke][invoke_type.source];
  if (source.find('#') == std::string::npos) return main_tree(project, file->root());
  const std::string id = source.substr(source.find('#') + 1);
  if (const Handle tree = TreeCatalogue(project, *file).tree(id); tree != Handle::none) return tree;
  return failure("{} has no tree {}; name one that it has", path, in_quotes(id));
}

Handle tree_run_by(const Project& project, Handle element) {
  const Document& file = project.document_of(element);
  if (file.kind == DocumentKind::chart) {
    for (const Handle invoke : project.type_of(element) == &invoke_type
                                   ? std::vector{element}
                                   : children_of(project, element, invoke_type)) {
      if (invokes_tree(project[invoke])) return invoked_tree(project, invoke).value_or(Handle::none);
    }
  }
  if (file.kind != DocumentKind::tree || !project[element].tag.starts_with(subtree_model_type.facts.tag))
    return Handle::none;
  const std::string id = project[element][subtree_model_type.id];
  Handle tree = TreeCatalogue(project, file).tree(id);
  // Or one that it gets from a file that includes it.
  for (const Document& other : project.documents()) {
    if (tree != Handle::none || other.kind != DocumentKind::tree || other.error) continue;
    if (const TreeCatalogue catalogue(project, other); std::ranges::count(catalogue.files, &file) > 0)
      tree = catalogue.tree(id);
  }
  return tree;
}

Handle graph_of(const Project& project, Handle element) {
  const Document& file = project.document_of(element);
  if (file.kind == DocumentKind::chart) return file.root();
  for (; file.kind == DocumentKind::tree && element != file.root(); element = project[element].parent) {
    if (project[element].parent == file.root() && project[element].tag == tree_type.facts.tag) return element;
    if (project[element].tag == subtree_model_type.facts.tag &&
        project.type_of(element) == &subtree_model_type)
      return tree_run_by(project, element);
  }
  return Handle::none;
}

std::vector<Handle> declared_keys(const Project& project, Handle graph) {
  std::vector<Handle> keys;
  if (project.type_of(graph) == &chart_type) {
    keys = project.elements().subtree(graph);
  } else if (const Handle model =
                 TreeCatalogue(project, project.document_of(graph)).model(id_of(project, graph));
             model != Handle::none) {
    keys = project[model].children;
  }
  std::erase_if(keys, [&](Handle key) {
    return dynamic_cast<const KeyDeclarationType*>(project.type_of(key)) == nullptr ||
           id_of(project, key).empty();
  });
  return keys;
}

KeyType key_type_named(std::string_view name) {
  name = trim(name);
  if (name == "float") return KeyType::number;
  if (name == "string") return KeyType::text;
  if (name.starts_with("unsigned") || name == "long") return KeyType::whole;
  const auto found = std::ranges::find(key_type_names, lower_case(name), lower_case);
  return found == key_type_names.end() ? KeyType::any : static_cast<KeyType>(found - key_type_names.begin());
}

std::vector<Handle> substates_of(const Project& project, Handle chart_or_state) {
  if (!holds_states(project.type_of(chart_or_state))) return {};
  std::vector<Handle> states = project[chart_or_state].children;
  std::erase_if(states, [&](Handle child) { return !is_state(chart_type.child_type(project[child].tag)); });
  return states;
}

std::vector<Handle> states_in(const Project& project, Handle chart_or_state) {
  std::vector<Handle> states;
  for (const Handle child : substates_of(project, chart_or_state)) {
    states.push_back(child);
    std::ranges::copy(states_in(project, child), std::back_inserter(states));
  }
  return states;
}

std::vector<std::string_view> words_of(const Element& element, const PropertyDecl& property) {
  return split(element.text(property.name).value_or(""), blanks);
}

const Document* behaviour_of(const Project& project, Handle agent_or_archetype) {
  const TypeDecl* type = project.type_of(agent_or_archetype);
  if (type != &agent_type && type != &archetype_type) return nullptr;
  const Element row = with_inherited(project, agent_or_archetype);
  const Document* chart = project.document(row[archetype_type.chart]);
  return chart != nullptr ? chart : project.document(row[archetype_type.tree]);
}

}  // namespace skulk
