#include "core/assets/project.h"

#include <algorithm>

#include "core/assets/behaviour_lookup.h"
#include "core/assets/joint_save.h"
#include "core/assets/level_types.h"
#include "core/assets/tree_types.h"
#include "core/assets/xml_file.h"

namespace skulk {
namespace {

/// Whether the elements after this one can have changed lines.
bool shifts_lines(const Element* before, const Element* after) {
  if (before == nullptr || after == nullptr || before->children != after->children) return true;
  const auto breaks = [](const Element& element) {
    int count = 0;
    for (const Attribute& attribute : element.attributes) {
      count +=
          count_line_breaks(attribute.lead) + count_line_breaks(attribute.spelling.value_or(attribute.value));
    }
    return count;
  };
  return breaks(*before) != breaks(*after);
}

}  // namespace

Project::Project(Path folder, std::span<const TypeDecl* const> node_types) : folder_(std::move(folder)) {
  for (const TypeDecl* type : node_types) {
    node_types_.emplace(type->facts.tag, type);
    node_tags_.push_back(type->facts.tag);
  }
}

const TypeDecl* Project::type_of(Handle handle) const {
  const Document& document = document_of(handle);
  const auto type_in_document = [&](const auto& self, const Element& element) -> const TypeDecl* {
    if (element.parent == Handle::none) return &root_type(document.kind, document.path);
    if (document.kind == DocumentKind::tree && element.parent != document.root()) {
      const Element* top = &element;
      while (top->parent != document.root()) top = &elements_[top->parent];
      const auto found = node_types_.find(node_id(element));
      if (top->tag == tree_type.facts.tag) return found != node_types_.end() ? found->second : nullptr;
    }
    const TypeDecl* parent = self(self, elements_[element.parent]);
    if (parent == nullptr) return nullptr;
    if (document.kind == DocumentKind::chart) return chart_type.child_type(element.tag);
    return parent == &instance_type && element.is_derived() ? group_type.child_type(element.tag)
                                                            : parent->child_type(element.tag);
  };
  return type_in_document(type_in_document, elements_[handle]);
}

const Document* Project::document(std::string_view path) const {
  const auto found = std::ranges::find(documents_, path, &Document::path);
  return found == documents_.end() ? nullptr : &*found;
}

const Document& Project::document_of(Handle handle) const {
  return *documents_by_root_.at(elements_.root_of(handle));
}

std::vector<Handle> Project::top_elements(std::string_view path, const TypeDecl& type) const {
  const Document* found = document(path);
  if (found == nullptr || found->error) return {};
  std::vector<Handle> handles = elements_[found->root()].children;
  std::erase_if(handles, [&](Handle handle) { return elements_[handle].tag != type.facts.tag; });
  return handles;
}

int Project::line_of(Handle handle) const {
  while (elements_[handle].is_derived()) handle = elements_[handle].parent;
  if (!lines_.contains(handle)) write_document(document_of(handle), elements_, &lines_);
  return lines_.at(handle);
}

Diagnostic Project::diagnose(Severity severity, Handle handle, std::string message) const {
  return {severity, document_of(handle).path, line_of(handle), std::move(message), handle};
}

void Project::open_all() {
  namespace fs = std::filesystem;
  const auto open_new = [&](const std::string& path, DocumentKind kind) {
    if (document(path) == nullptr) open(path, kind);
  };
  finish_interrupted_save(folder_);
  open_new(std::string(project_file), DocumentKind::project);
  std::error_code error;
  for (const TableType* table : table_types) {
    // One whose name is in the wrong case gets an error, since it would else be ignored without a word.
    if (fs::exists(folder_ / table->path, error) || in_other_case(folder_, table->path))
      open_new(std::string(table->path), DocumentKind::table);
  }
  for (const auto& [subfolder, kind] : {std::pair{"levels", DocumentKind::level},
                                        {"prefabs", DocumentKind::prefab},
                                        {"behaviours", DocumentKind::tree},
                                        {"behaviours", DocumentKind::chart},
                                        {"animations", DocumentKind::chart},
                                        {"animations", DocumentKind::animation},
                                        {"queries", DocumentKind::query},
                                        {"playtests", DocumentKind::playtest}}) {
    std::vector<std::string> paths;
    for (fs::recursive_directory_iterator entry(folder_ / subfolder, error), end; entry != end;
         entry.increment(error)) {
      // Hidden files are other programs' leavings, such as macOS's "._main.level".
      if (entry->path().filename().string().starts_with('.')) continue;
      if (document_kind(entry->path().string()) == kind)
        paths.push_back(entry->path().lexically_relative(folder_).generic_string());
    }
    std::ranges::sort(paths);
    for (const std::string& path : paths) open_new(path, kind);
  }
}

const Document& Project::open(const std::string& path, DocumentKind kind) {
  // Windows would open it, but the project has to work on Linux too.
  if (const std::optional<Path> other =
          Path(path).has_root_path() ? std::nullopt : in_other_case(folder_, path))
    return load(path, kind,
                failure("the file does not exist; there is {}, in another case", other->generic_string()));
  return load(path, kind, read_file(folder_ / path));
}

const Document& Project::open(const Draft& draft) {
  const Document& document = load(draft.path, document_kind(draft.path).value(), draft.text);
  rebase(document, draft.base);
  return document;
}

void Project::rebase(const Document& document, std::string saved) {
  std::ranges::find(documents_, document.path, &Document::path)->saved = std::move(saved);
  modified_.erase(&document);
}

void Project::set_style(const Document& document, FileStyle style) {
  std::ranges::find(documents_, document.path, &Document::path)->file.style = std::move(style);
  modified_.erase(&document);
  forget_lines();
}

void Project::set_aside(const Document& document) {
  aside_.splice(aside_.end(), documents_, std::ranges::find(documents_, document.path, &Document::path));
}

void Project::bring_back(const Document& document) {
  if (const Document* usurper = this->document(document.path)) set_aside(*usurper);
  documents_.splice(
      std::ranges::find_if(documents_, [&](const Document& each) { return each.path > document.path; }),
      aside_, std::ranges::find_if(aside_, [&](const Document& each) { return &each == &document; }));
}

Document& Project::load(const std::string& path, DocumentKind kind, Result<std::string> bytes) {
  auto place = std::ranges::find_if(documents_, [&](const Document& each) { return each.path >= path; });
  if (place == documents_.end() || place->path != path) {
    place = documents_.emplace(place);
  } else if (!place->error) {
    documents_by_root_.erase(place->root());
    for (const Handle handle : elements_.subtree(place->root())) elements_.swap(handle, nullptr);
  }
  Document& document = *place = {.path = path, .kind = kind};
  modified_[&document] = false;
  if (!bytes) {
    document.error = {1, bytes.error()};
    return document;
  }
  document.saved = std::move(*bytes);
  if (auto file = read_document(kind, *document.saved, elements_)) {
    document.file = std::move(*file);
    documents_by_root_[document.root()] = &document;
    open_named_by(document);
  } else {
    document.error = file.error();
  }
  return document;
}

void Project::open_named_by(const Document& naming) {
  if (!is_behaviour(naming.kind) || naming.error) return;
  for (const Handle handle : elements_.subtree(naming.root())) {
    const std::string path = tree_file_named_by(*this, handle);
    std::error_code error;
    if (document_kind(path) == DocumentKind::tree && document(path) == nullptr &&
        is_regular_file(folder_ / path, error))
      open(path, DocumentKind::tree);
  }
}

bool Project::is_modified(const Document& document) const {
  if (document.error) return false;
  const auto [known, is_new] = modified_.try_emplace(&document);
  if (is_new) known->second = write_document(document, elements_) != document.saved;
  return known->second;
}

bool Project::changed_on_disk(const Document& document) const {
  const auto bytes = read_file(folder_ / document.path);
  return bytes ? *bytes != document.saved : document.saved.has_value();
}

Diagnostics Project::save() {
  std::vector<FileToSave> files;
  for (const Document& document : documents_) {
    if (is_modified(document)) files.push_back({document.path, write_document(document, elements_)});
  }
  Diagnostics failures = save_jointly(folder_, files);
  if (!failures.empty()) return failures;
  for (auto& [path, bytes] : files) rebase(*document(path), std::move(bytes));
  return {};
}

ElementPtr Project::swap(Handle handle, ElementPtr value) {
  if (shifts_lines(elements_.find(handle), value.get())) forget_lines();
  touch(handle);
  return elements_.swap(handle, std::move(value));
}

void Project::touch(Handle handle) {
  // In the middle of an undo the ancestors may be missing or form a ring. A later swap then finds the file.
  const Element* top = elements_.find(handle);
  for (int depth = 0; top != nullptr && depth < 2 * max_xml_depth; ++depth) {
    if (top->parent == Handle::none) modified_.erase(documents_by_root_.at(top->handle));
    top = elements_.find(top->parent);
  }
}

void Project::forget_lines() {
  if (!lines_.empty()) lines_ = {};
}

}  // namespace skulk
