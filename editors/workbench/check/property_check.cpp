#include "editors/workbench/check/property_check.h"

#include <algorithm>

#include "core/assets/project_types.h"

namespace skulk {
namespace {

Result<> check_file_reference(const Project& project, const std::string& file) {
  namespace fs = std::filesystem;
  std::error_code error;
  const Path path = project.folder() / file;
  if (project.document(file) != nullptr || fs::is_regular_file(path, error)) return {};
  std::vector<std::string> neighbours;
  for (fs::directory_iterator entry(path.parent_path(), error), end; entry != end; entry.increment(error)) {
    neighbours.push_back((Path(file).parent_path() / entry->path().filename()).generic_string());
  }
  std::ranges::sort(neighbours);
  const std::vector<std::string_view> names(neighbours.begin(), neighbours.end());
  return failure("the file {} is missing; {}", in_quotes(file),
                 suggest(file, names, "restore it, or name another"));
}

Result<> check_reference(const Project& project, const PropertyDecl& property, const std::string& name,
                         const Names& names) {
  if (property.kind == PropertyKind::object && names.objects != nullptr) {
    return check_object_reference(project, *names.objects, property, name);
  }
  if (property.kind == PropertyKind::archetype && names.archetypes != nullptr &&
      names.archetypes->find(name) == Handle::none) {
    return failure("there is no archetype {}; {}", in_quotes(name),
                   suggest(name, names.archetypes->ids(), fmt::format("add it to {}", archetype_file)));
  }
  if (property.kind == PropertyKind::level) return check_file_reference(project, level_path(name));
  if (property.kind == PropertyKind::file) return check_file_reference(project, name);
  return {};
}

void check_property(Report& report, const Element& element, const PropertyDecl& property,
                    const Names& names) {
  const auto text = element.text(property.name);
  if (!text && property.facts.required)
    report.error(element.handle, "{} is missing; add it", in_quotes(property.name));
  if (!text && (property.kind != PropertyKind::level || property.facts.fallback.empty())) return;
  const auto value = property.parse(text.value_or(property.facts.fallback));
  if (!value) {
    report.error(element.handle, "{}: {}", property.name, value.error());
  } else if (const auto* name = std::get_if<std::string>(&*value)) {
    const auto found = check_reference(report.project, property, *name, names);
    if (!found) report.add(Severity::error, element.handle, found.error());
  }
}

void check_unknown_names(Report& report, const Element& element, const TypeDecl& type) {
  // Designers add columns of their own, so one is reported only if it looks like a slip.
  if (&type == &archetype_table_type) {
    const std::vector<std::string>& columns = report.project.document_of(element.handle).file.style.columns;
    for (const std::string& column : columns) {
      const auto meant =
          closest_name(trim(replace_all(column.substr(0, column.find_first_of("([")), "_", " ")),
                       property_names(archetype_type));
      if (meant && std::ranges::count(columns, *meant) == 0) {
        report.warning(element.handle, "the column {} is ignored; did you mean {}?", in_quotes(column),
                       in_quotes(*meant));
      }
    }
  }
  if (&type == &archetype_type) return;
  for (const Attribute& attribute : element.attributes) {
    const std::string& name = attribute.name;
    const bool is_ours = type.find(name) != nullptr || (name == "version" && element.parent == Handle::none);
    const bool is_another_tools =
        name.starts_with('_') || name.starts_with("xmlns") || name.find(':') != std::string::npos;
    if (is_ours || is_another_tools) continue;
    report.warning(element.handle, "{} is not one of its properties, and is kept but ignored; {}",
                   in_quotes(name),
                   suggest(name, property_names(type), "remove it, or start its name with _"));
  }
}

}  // namespace

std::vector<std::string_view> property_names(const TypeDecl& type) {
  std::vector<std::string_view> names;
  for (const PropertyDecl* property : type.properties()) names.push_back(property->name);
  return names;
}

Result<> check_object_reference(const Project& project, const IdIndex& objects, const PropertyDecl& property,
                                std::string_view id) {
  const std::string_view wanted = property.facts.of;
  const Handle object = objects.find(id);
  if (object == Handle::none) {
    return failure("there is no {} {}; {}", wanted.empty() ? "object" : wanted, in_quotes(id),
                   suggest(id, objects.ids(), "add it to the level, or name another"));
  }
  const bool suits = wanted.empty() ? property.kind == PropertyKind::object ||
                                          project.type_of(object)->find<prop::Position>() != nullptr
                                    : project[object].tag == wanted;
  if (suits) return {};
  return failure("{} is not a {}; name one that is", describe(project, object),
                 wanted.empty() ? "single place" : wanted);
}

void check_element(Report& report, Handle handle, const Names& names) {
  const Project& project = report.project;
  const Element& element = project[handle];
  const TypeDecl* type = project.type_of(handle);
  if (type == nullptr) {
    std::vector<std::string_view> tags;
    for (const TypeDecl* known : project.type_of(element.parent)->facts.children)
      tags.push_back(known->facts.tag);
    report.warning(handle, "Skulk does not know this element, and keeps but ignores it; {}",
                   suggest(element.tag, tags, "remove it if it is a mistake"));
    return;
  }
  for (const PropertyDecl* property : type->properties()) check_property(report, element, *property, names);
  check_unknown_names(report, element, *type);
  for (const Handle child : element.children) check_element(report, child, names);
}

void check_unique_ids(Report& report, std::span<const Handle> elements, const IdIndex& index) {
  for (const Handle handle : elements) {
    const Handle first = index.find(report.project[handle].id());
    if (first != Handle::none && first != handle) {
      report.error(handle, "this id is a duplicate of the one on line {}; rename one of them",
                   report.project.line_of(first));
    }
  }
}

}  // namespace skulk
