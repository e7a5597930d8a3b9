#include "core/editing/naming.h"

#include <algorithm>

#include "core/assets/project_types.h"
#include "core/assets/tree_types.h"

namespace skulk {
namespace {

constexpr std::string_view suffix_digits = "0123456789";
constexpr std::string_view suffix_letters = "bcdfghjkmnpqrstvwxz";  // No vowels, so no words.

/// A script with `to` for each 'from' that is a function's argument. Other strings are just text.
std::string renamed_in_script(std::string_view script, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t open = script.find('\''); open != std::string_view::npos;) {
    const std::size_t close = script.find('\'', open + 1);
    if (close == std::string_view::npos) break;
    const std::string_view before = trim(script.substr(0, open));
    if (script.substr(open + 1, close - open - 1) == from &&
        (before.ends_with('(') || before.ends_with(','))) {
      result.append(script.substr(copied, open + 1 - copied)).append(to);
      copied = close;
    }
    open = script.find('\'', close + 1);
  }
  return result.append(script.substr(copied));
}

bool mentions(const PropertyDecl& property, std::string_view text, std::string_view id, bool is_archetype) {
  if (is_archetype) return property.kind == PropertyKind::archetype && trim(text) == id;
  if (property.kind == PropertyKind::script) return renamed_in_script(text, id, "") != text;
  return (property.kind == PropertyKind::object || property.kind == PropertyKind::place) && trim(text) == id;
}

std::vector<Handle> namesakes_of(const Project& project, Handle named) {
  const Document& document = project.document_of(named);
  return document.kind == DocumentKind::level ? objects_of(project, document.root())
                                              : project[project[named].parent].children;
}

std::string_view id_of(const Project& project, Handle handle) {
  return trim(project[handle].text(project.type_of(handle) == &tree_type ? "ID" : "id").value_or(""));
}

}  // namespace

std::vector<Usage> find_usages(const Project& project, Handle named) {
  const Document& home = project.document_of(named);
  const std::string_view id = project[named].id();
  const bool is_archetype = project.type_of(named) == &archetype_type;
  if (id.empty() || (!is_archetype && home.kind != DocumentKind::level)) return {};
  const bool other_level_has_it = std::ranges::any_of(project.documents(), [&](const Document& other) {
    return other.kind == DocumentKind::level && &other != &home && !other.error &&
           IdIndex(project, objects_of(project, other.root())).find(id) != Handle::none;
  });

  std::vector<Usage> usages;
  for (const Document& document : project.documents()) {
    const bool in_scope =
        is_archetype || &document == &home || (document.kind == DocumentKind::tree && !other_level_has_it);
    if (document.error || !in_scope) continue;
    for (const Handle handle : project.elements().subtree(document.root())) {
      const TypeDecl* type = project.type_of(handle);
      if (type == nullptr) continue;
      for (const PropertyDecl* property : type->properties()) {
        const auto text = project[handle].text(property->name);
        if (text && mentions(*property, *text, id, is_archetype)) usages.push_back({handle, property});
      }
    }
  }
  return usages;
}

Result<> check_new_id(const Project& project, Handle named, std::string_view id) {
  const auto parsed = project.type_of(named)->find<prop::Id>()->parse(id);
  if (!parsed) return tl::unexpected(parsed.error());
  for (const Handle other : namesakes_of(project, named)) {
    if (other != named && id_of(project, other) == trim(id))
      return failure("{} is taken; choose another id", in_quotes(id));
  }
  return {};
}

void rename(Transaction& edit, Handle named, std::string_view id) {
  const Project& project = edit.project();
  const std::string old(id_of(project, named));
  id = trim(id);
  // Of two elements with one id, references mean the first.
  const std::vector<Handle> namesakes = namesakes_of(project, named);
  const bool is_meant =
      *std::ranges::find(namesakes, old, [&](Handle each) { return id_of(project, each); }) == named;
  for (const Usage& usage : is_meant ? find_usages(project, named) : std::vector<Usage>()) {
    const std::string_view text = project[usage.element].attribute(usage.property->name)->value;
    const bool in_script = usage.property->kind == PropertyKind::script;
    edit.set_text(usage.element, usage.property->name,
                  in_script ? renamed_in_script(text, old, id) : std::string(id));
  }
  const TypeDecl* type = project.type_of(named);
  const Handle parent = project[named].parent;
  if (type == &tree_type && !old.empty() && project[parent][tree_file_type.main_tree] == old) {
    edit.set_text(parent, tree_file_type.main_tree.name, id);
  }
  edit.set_text(named, type->find<prop::Id>()->name, id);
}

std::string fresh_id(std::string_view stem, const IdIndex& taken, Random& random) {
  const auto is_in = [](std::string_view set, char letter) {
    return set.find(letter) != std::string_view::npos;
  };
  if (const std::size_t size = stem.size();
      size > 4 && stem[size - 4] == '-' && is_in(suffix_letters, stem[size - 3]) &&
      is_in(suffix_digits, stem[size - 2]) && is_in(suffix_letters, stem[size - 1])) {
    stem.remove_suffix(4);
  }
  const auto pick = [&](std::string_view set) { return set[random.below(set.size())]; };
  std::string id(stem);
  std::erase_if(id, [&](char letter) { return is_in("'{}#", letter); });
  id += '-';
  for (int attempt = 1;; ++attempt) {
    std::string candidate = id + std::string{pick(suffix_letters), pick(suffix_digits), pick(suffix_letters)};
    if (taken.find(candidate) == Handle::none) return candidate;
    if (attempt % 8 == 0) id += pick(suffix_letters);
  }
}

std::size_t index_in_id_order(const Project& project, Handle parent, std::string_view id) {
  // After the greatest smaller id, which also works in a file that is not sorted.
  const std::vector<Handle>& siblings = project[parent].children;
  std::size_t index = 0;
  std::string_view greatest;
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    const std::string_view other = project[siblings[i]].id();
    if (other >= id || other < greatest) continue;
    greatest = other;
    index = i + 1;
  }
  return index;
}

}  // namespace skulk
