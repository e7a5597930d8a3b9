#include "core/editing/behaviour_naming.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/assets/archetype_rows.h"
#include "core/assets/behaviour_lookup.h"
#include "core/assets/project_types.h"

namespace skulk {

namespace {

/// The chart, and the tree files that run with it.
std::set<const Document*> files_of_chart(const Project& project, const Document& chart) {
  std::set<const Document*> files{&chart};
  const auto add = [&](const std::string& path) {
    const Document* file = project.document(path);
    if (file == nullptr || file->error || file->kind != DocumentKind::tree) return;
    for (const Document* each : TreeCatalogue(project, *file).files) files.insert(each);
  };
  for (const Handle element : project.elements().subtree(chart.root()))
    add(tree_file_named_by(project, element));
  for (const Handle row : archetypes_of(project)) {
    const Element whole = with_inherited(project, row);
    if (whole[archetype_type.chart] == chart.path) add(whole[archetype_type.tree]);
  }
  return files;
}

std::vector<Usage> usages_of_state(const Project& project, Handle state) {
  std::vector<Usage> usages;
  const std::string_view id = project[state].id();
  for (const Document* file : files_of_chart(project, project.document_of(state))) {
    for (const Handle element : project.elements().subtree(file->root())) {
      const TypeDecl* type = project.type_of(element);
      for (const PropertyDecl* property :
           type == nullptr ? std::span<const PropertyDecl* const>() : type->properties()) {
        const auto text = project[element].text(property->name);
        if (text && with_state_renamed(*property, *text, id, "") != *text)
          usages.push_back({element, property});
      }
    }
  }
  return usages;
}

std::vector<Usage> usages_of_tree(const Project& project, Handle tree) {
  std::vector<Usage> usages;
  const std::string id = id_of(project, tree);
  for (const Document& file : project.documents()) {
    if (file.error || !is_behaviour(file.kind)) continue;
    const bool sees_it = file.kind == DocumentKind::tree && TreeCatalogue(project, file).tree(id) == tree;
    if (sees_it && project[file.root()][tree_file_type.main_tree] == id)
      usages.push_back({file.root(), &tree_file_type.main_tree});
    for (const Handle element : project.elements().subtree(file.root())) {
      const Element& user = project[element];
      const bool may_name_it =
          user.tag == invoke_type.facts.tag ||
          (user.tag == subtree_model_type.facts.tag && user[subtree_model_type.id] == id);
      if (may_name_it && project.type_of(element) != nullptr && tree_run_by(project, element) == tree)
        usages.push_back({element, user.tag == invoke_type.facts.tag
                                       ? static_cast<const PropertyDecl*>(&invoke_type.source)
                                       : &subtree_model_type.id});
    }
  }
  return usages;
}

}  // namespace

Result<> check_tree_id(const Project& project, const Document& file, std::string_view id) {
  id = trim(id);
  if (id.empty() || id.find_first_of(" \t\r\n<>&\"'/\\:*?|.{}#") != std::string_view::npos ||
      lower_case(id) == "root")
    return failure("{} cannot name a tree; use letters, digits and _", in_quotes(id));
  if (TreeCatalogue(project, file).tree(id) != Handle::none ||
      std::ranges::count(project.node_tags(), id) > 0)
    return failure("{} is taken by a tree or a node; choose another name", in_quotes(id));
  return {};
}

Result<> check_state_id(const Project& project, Handle chart, std::string_view id) {
  id = trim(id);
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter > 127 || letter == '_' || letter == '-' || letter == '.';
  };
  if (id.empty() || !std::ranges::all_of(id, is_allowed) ||
      std::string_view("0123456789.-").find(id[0]) != std::string_view::npos)
    return failure("{} cannot name a state; start with a letter, and use no spaces", in_quotes(id));
  if (IdIndex(project, states_in(project, chart)).find(id) != Handle::none)
    return failure("{} is taken; choose another id", in_quotes(id));
  return {};
}

std::string with_state_renamed(const PropertyDecl& property, std::string_view text, std::string_view from,
                               std::string_view to) {
  if (property.kind == PropertyKind::script)
    return replace_all(text, fmt::format("In('{}')", from), fmt::format("In('{}')", to));
  if (property.kind != PropertyKind::state && property.kind != PropertyKind::event) return std::string(text);
  const std::vector<std::string_view> old = split(text, blanks);
  std::vector<std::string> words(old.begin(), old.end());
  using Frame = std::pair<std::string_view, std::string_view>;
  const std::vector<Frame> frames = property.kind == PropertyKind::state
                                        ? std::vector<Frame>{{"", ""}}
                                        : std::vector<Frame>{{"done.state.", ""},
                                                             {"done.invoke.", ""},
                                                             {"done.invoke.", ".success"},
                                                             {"done.invoke.", ".failure"}};
  for (std::string& word : words) {
    const auto found = std::ranges::find(
        frames, word, [&](Frame frame) { return fmt::format("{}{}{}", frame.first, from, frame.second); });
    if (found != frames.end()) word = fmt::format("{}{}{}", found->first, to, found->second);
  }
  return std::ranges::equal(words, old) ? std::string(text) : fmt::format("{}", fmt::join(words, " "));
}

std::vector<Usage> find_behaviour_usages(const Project& project, Handle named) {
  if (id_of(project, named).empty()) return {};
  if (project.type_of(named) == &tree_type) return usages_of_tree(project, named);
  return is_state(project.type_of(named)) ? usages_of_state(project, named) : std::vector<Usage>();
}

void rename_behaviour_references(Transaction& edit, Handle named, const std::string& id) {
  const Project& project = edit.project();
  const std::string old = id_of(project, named);
  for (const auto& [element, property] : find_behaviour_usages(project, named)) {
    const std::string text = project[element].attribute(property->name)->value;
    if (property == &invoke_type.source) {
      if (text.find('#') != std::string::npos)
        edit.set_text(element, property->name, text.substr(0, text.find('#') + 1) + id);
    } else {
      edit.set_text(element, property->name,
                    project.type_of(named) == &tree_type ? id : with_state_renamed(*property, text, old, id));
    }
  }
}

}  // namespace skulk
