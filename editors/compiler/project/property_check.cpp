#include "editors/compiler/project/property_check.h"

#include <algorithm>

#include "core/assets/archetype_rows.h"
#include "core/assets/csv_file.h"
#include "core/assets/level_types.h"
#include "core/assets/project_types.h"
#include "core/editing/naming.h"
#include "core/editing/prefabs.h"
#include "editors/compiler/project/tag_check.h"

namespace skulk {
namespace {

Result<> check_file_reference(const Project& project, const std::string& file) {
  namespace fs = std::filesystem;
  std::error_code error;
  const Path path = project.folder() / file;
  if (project.document(file) != nullptr) return {};
  // Windows would open it, but the project has to work on Linux too.
  if (const std::optional<Path> other = in_other_case(project.folder(), file)) {
    return failure("the file {} is missing; did you mean {}, in another case?", in_quotes(file),
                   in_quotes(other->generic_string()));
  }
  if (fs::is_regular_file(path, error)) return {};
  std::vector<std::string> neighbours;
  for (fs::directory_iterator entry(path.parent_path(), error), end; entry != end; entry.increment(error)) {
    neighbours.push_back((Path(file).parent_path() / entry->path().filename()).generic_string());
  }
  std::ranges::sort(neighbours);
  const std::vector<std::string_view> names(neighbours.begin(), neighbours.end());
  return failure("the file {} is missing; {}", in_quotes(file),
                 suggest(file, names, "restore it, or name another"));
}

Result<> check_setting_reference(const Project& project, const PropertyDecl& property,
                                 const std::string& name) {
  const TableType* table = table_of_settings(property.facts.of);
  const Document* home = project.document(table != nullptr ? table->path : project_file);
  const std::vector<std::string> ids = setting_names(project, property.facts.of);
  if (project.document(project_file) == nullptr || (home != nullptr && home->error) ||
      std::ranges::count(ids, name) > 0)
    return {};
  return failure(
      "there is no {} {}; {}",
      table != nullptr ? std::string(property.facts.of) : lower_case(setting_type(property.facts.of).label()),
      in_quotes(name),
      suggest(name, std::vector<std::string_view>(ids.begin(), ids.end()),
              fmt::format("add it to {}, or name another", table != nullptr ? table->path : "the project")));
}

/// Takes the name that was most likely meant, or else leaves out a reference that may be left out.
std::optional<QuickFix> fix_for_reference(const Project& project, Handle holder, const PropertyDecl& property,
                                          const std::string& name, const Names& names) {
  const std::vector<std::string> settings = property.kind == PropertyKind::setting
                                                ? skulk::setting_names(project, property.facts.of)
                                                : std::vector<std::string>();
  const std::vector<std::string_view> setting_names(settings.begin(), settings.end());
  const auto meant = closest_name(name, property.kind == PropertyKind::object      ? names.objects->ids()
                                        : property.kind == PropertyKind::archetype ? names.archetypes->ids()
                                                                                   : setting_names);
  const bool suits = meant && (property.kind != PropertyKind::object ||
                               check_object_reference(project, *names.objects, property, *meant));
  if (suits)
    return QuickFix{"Use " + in_quotes(*meant), holder, std::string(property.name), std::string(*meant)};
  if (property.facts.required || property.kind == PropertyKind::level) return std::nullopt;
  return QuickFix{"Clear it", holder, std::string(property.name)};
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
  if (property.kind == PropertyKind::setting) return check_setting_reference(project, property, name);
  if (property.kind == PropertyKind::level) return check_file_reference(project, level_path(name));
  if (property.kind == PropertyKind::file) return check_file_reference(project, name);
  return {};
}

void check_property(Report& report, const Element& element, const PropertyDecl& property,
                    const Names& names) {
  const auto text = element.text(property.name);
  if (!text && property.facts.required)
    report.error(element.handle, "{} is missing; add it", in_quotes(property.name));
  if (!text && (property.kind != PropertyKind::level || property.facts.default_value.empty())) return;
  // The compiler checks those.
  if (text && (braced_key(*text) || port_expression(property, *text)) &&
      report.project.type_of(element.handle)->is_port(property))
    return;
  const auto value = property.parse(text.value_or(property.facts.default_value));
  if (!value) {
    report.error(element.handle, "{}: {}", property.name, value.error());
  } else if (const auto* name = std::get_if<std::string>(&*value)) {
    if (property.kind == PropertyKind::tags && property.name != marker_type.tags.name)
      check_tags(report, element.handle, *name);
    const auto found = check_reference(report.project, property, *name, names);
    // A cost that nobody pays does no harm.
    if (!found)
      report.add(&property == &cost_type.archetype ? Severity::warning : Severity::error, element.handle,
                 found.error(), fix_for_reference(report.project, element.handle, property, *name, names));
  }
}

void check_instance(Report& report, Handle instance) {
  const Project& project = report.project;
  if (const auto prefab = prefab_of(project, instance); !prefab) {
    // A missing file is reported as any other is.
    const std::string file = project[instance][instance_type.prefab];
    if (!file.empty() && check_file_reference(project, file))
      report.add(Severity::error, instance, prefab.error());
    return;
  }
  for (const Handle record : children_of(project, instance, override_type)) {
    if (const Handle object = overridden_object(project, record); object != Handle::none) {
      if (const int child = project[record][override_type.child];
          child > std::ssize(project[object].children))
        report.add(
            Severity::warning, record,
            fmt::format("the prefab's {} has no child {}; name one that it has, or delete the override",
                        in_quotes(project[object].id()), child),
            QuickFix{"Delete it", record});
      continue;
    }
    report.add(Severity::warning, record,
               fmt::format("the prefab has no object {}; name one that it has, or delete the override",
                           in_quotes(project[record][override_type.of])),
               QuickFix{"Delete it", record});
  }
}

void check_unknown_names(Report& report, const Element& element, const TypeDecl& type) {
  // Designers add columns of their own, so one is reported only if it looks like a slip.
  if (const auto* table = dynamic_cast<const TableType*>(&type)) {
    const std::vector<std::string>& columns = report.project.document_of(element.handle).file.style.columns;
    for (const std::string& column : columns) {
      const auto meant =
          closest_name(trim(replace_all(column.substr(0, column.find_first_of("([")), "_", " ")),
                       property_names(table->row));
      if (meant && std::ranges::count(columns, *meant) == 0) {
        report.warning(element.handle, "the column {} is ignored; did you mean {}?", in_quotes(column),
                       in_quotes(*meant));
      }
    }
  }
  if (&type == &archetype_type || dynamic_cast<const RowType*>(&type) != nullptr || &type == &override_type)
    return;
  for (const Attribute& attribute : element.attributes) {
    const std::string& name = attribute.name;
    const bool is_ours =
        type.find(name) != nullptr || (name == "version" && element.parent == Handle::none) ||
        name == content_name || (name.starts_with(attribute_column_prefix) && &type == &agent_type) ||
        (name.starts_with(key_override_prefix) && (&type == &agent_type || &type == &spawner_type));
    const bool is_another_tools =
        name.starts_with('_') || name.starts_with("xmlns") || name.find(':') != std::string::npos;
    if (is_ours || is_another_tools) continue;
    report.warning(element.handle, "{} is not one of its properties, and is kept but ignored; {}",
                   in_quotes(name),
                   suggest(name, property_names(type), "remove it, or start its name with _"));
  }
}

void check_thousands(Report& report, const Element& row, const TypeDecl& type) {
  if (row.tag != archetype_type.facts.tag || !report.project.document_of(row.handle).file.style.decimal_comma)
    return;
  for (const Attribute& cell : row.attributes) {
    const PropertyDecl* property = type.find(cell.name);
    const bool is_number = property != nullptr ? property->is_quantity()
                                               : cell.name.starts_with(key_override_prefix) ||
                                                     cell.name.starts_with(attribute_column_prefix);
    if (is_number && cell.spelling && cell.spelling->find(',') == std::string::npos &&
        looks_like_thousands(cell.value))
      report.error(row.handle,
                   "{}: {} is ambiguous, since other numbers here have decimal commas; write {} or {}",
                   cell.name, in_quotes(trim(cell.value)), replace_all(trim(cell.value), ".", ""),
                   replace_all(trim(cell.value), ".", ","));
  }
}

}  // namespace

Names names_for(const Project& project, Handle level, const IdIndex& objects, const IdIndex* archetypes) {
  return {project.document_of(level).kind == DocumentKind::level ? &objects : nullptr, archetypes};
}

std::vector<std::string_view> property_names(const TypeDecl& type) {
  std::vector<std::string_view> names;
  for (const PropertyDecl* property : type.properties()) names.push_back(property->name);
  return names;
}

Result<> check_object_reference(const Project& project, const IdIndex& objects, const PropertyDecl& property,
                                std::string_view id) {
  const std::string_view wanted = property.facts.of;
  // As in 'crypt#3'.
  if (const std::size_t sign = id.find('#'); sign != std::string_view::npos && wanted.empty()) {
    const Handle spawner = objects.find(id.substr(0, sign));
    if (spawner != Handle::none && project.type_of(spawner) == &spawner_type &&
        parse_number(id.substr(sign + 1)).value_or(0) >= 1)
      return {};
  }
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

Result<> check_name(const Project& project, const IdIndex* objects, std::string_view of,
                    const std::string& name) {
  TypeDecl holder({});
  const auto property = [&](PropertyKind kind, std::string_view what) {
    return PropertyDecl(&holder, kind, "name", {.of = what});
  };
  if (of == "file")
    return project.document(project_file) != nullptr ? check_file_reference(project, name) : Result<>();
  if (of != "object" && of != "prop" && of != zone_type.facts.tag)
    return check_setting_reference(project, property(PropertyKind::setting, of), name);
  if (objects == nullptr || (of == "object" && name.empty())) return {};
  Result<> found = check_object_reference(
      project, *objects, property(PropertyKind::object, of == zone_type.facts.tag ? of : ""), name);
  if (!found || of != "prop" ||
      dynamic_cast<const PropType*>(project.type_of(objects->find(name))) != nullptr)
    return found;
  return failure("{} has no state; name a door, a light, loot, an obstacle or a usable",
                 describe(project, objects->find(name)));
}

void check_values(Report& report, Handle handle) {
  const Element& element = report.project[handle];
  const TypeDecl& type = *report.project.type_of(handle);
  for (const PropertyDecl* property : type.properties()) {
    if (property->holds_number() || property->holds_vector()) check_property(report, element, *property, {});
  }
  check_thousands(report, element, type);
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
  check_thousands(report, element, *type);
  // What an override holds is checked in the object that it makes.
  if (type == &override_type) return;
  if (type == &instance_type) check_instance(report, handle);
  if (type == &terrain_type) {
    if (const auto field = Heightfield::parse(element.text(terrain_type.heights.name).value_or("")); !field)
      report.add(Severity::error, handle, field.error());
  }
  if (dynamic_cast<const LineType*>(type) != nullptr &&
      children_of(project, handle, corner_type).size() > max_points)
    report.error(handle, "it has more than {} points; split it", max_points);
  for (const Handle child : element.children) check_element(report, child, names);
}

void check_unique_ids(Report& report, std::span<const Handle> elements, const IdIndex& index) {
  for (const Handle handle : elements) {
    const std::string id = id_of(report.project, handle);
    const Handle first = index.find(id);
    if (first == Handle::none || first == handle) continue;
    const std::string free = numbered_id(id, index);
    report.add(Severity::error, handle,
               fmt::format("this id is a duplicate of the one on line {}; rename one of them",
                           report.project.line_of(first)),
               report.project[handle].is_derived()
                   ? std::nullopt
                   : std::optional(QuickFix{"Rename to " + in_quotes(free), handle, "id", free}));
  }
}

Result<> check_value(const Project& project, const Element& element, const PropertyDecl& property,
                     const Names& names) {
  const auto text = element.text(property.name);
  if (!text) return property.facts.required ? failure("this cannot be left empty") : Result<>();
  return property.parse(*text).and_then([&](const PropertyValue& value) {
    const auto* name = std::get_if<std::string>(&value);
    return name != nullptr ? check_reference(project, property, *name, names) : Result<>();
  });
}

Result<> check_parents(const Project& project, Handle row) {
  const std::vector<Handle> lineage = lineage_of(project, row);
  if (archetype_named(project, project[lineage.back()][archetype_type.parent]) == row)
    return failure("it is its own parent, or a parent of that; name another");
  if (lineage.size() > max_generations + 1)
    return failure("it has more than {} parents above it; name a higher one", max_generations);
  return {};
}

void check_row(Report& report, Handle row, const IdIndex& archetypes) {
  check_element(report, row, {.archetypes = &archetypes});
  if (const Result<> fine = check_parents(report.project, row); !fine)
    report.add(Severity::error, row, fine.error());
}

}  // namespace skulk
