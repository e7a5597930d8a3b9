#include "core/assets/lookup.h"

#include <algorithm>

#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "core/assets/playtest_types.h"
#include "core/assets/project_types.h"
#include "core/assets/tree_types.h"
#include "core/base/nav_data.h"

namespace skulk {

std::string level_path(std::string_view name) {
  if (name.starts_with("levels/")) name.remove_prefix(std::string_view("levels/").size());
  return fmt::format("levels/{}{}", name, document_kind(name) == DocumentKind::level ? "" : ".level");
}

std::string level_name(const Document& level) {
  return Path(level.path).lexically_relative("levels").replace_extension().generic_string();
}

std::string start_level_name(const Project& project) {
  const Document* settings = project.document(project_file);
  if (settings == nullptr || settings->error) return project_type.start.value_of(std::nullopt);
  return project[settings->root()][project_type.start];
}

std::string playtest_level(const Project& project, Handle playtest) {
  return project[playtest].given(playtest_type.level).value_or(start_level_name(project));
}

std::vector<Handle> objects_of(const Project& project, Handle level) {
  std::vector<Handle> objects;
  const auto collect = [&](const auto& self, Handle parent) -> void {
    for (const Handle child : project[parent].children) {
      const TypeDecl* type = project.type_of(child);
      if (type == nullptr || type == &override_type) continue;
      objects.push_back(child);
      if (holds_objects(type)) self(self, child);
    }
  };
  collect(collect, level);
  return objects;
}

Handle object_of(const Project& project, Handle handle) {
  while (handle != Handle::none && dynamic_cast<const ObjectType*>(project.type_of(handle)) == nullptr)
    handle = project[handle].parent;
  return handle;
}

std::vector<Handle> area_kinds_of(const Project& project) {
  std::vector<Handle> kinds = project.top_elements(project_file, area_kind_type);
  kinds.resize(std::min(kinds.size(), max_areas - 1));
  return kinds;
}

std::optional<std::size_t> setting_index(const Project& project, const TypeDecl& type, std::string_view id) {
  const std::vector<Handle> settings = project.top_elements(project_file, type);
  const auto found = std::ranges::find(settings, id, [&](Handle handle) { return id_of(project, handle); });
  return found == settings.end() ? std::nullopt : std::optional(found - settings.begin());
}

const TableType* table_of_settings(std::string_view of) {
  const auto table = std::ranges::find(
      table_types, of == speech_line_type.topic.name ? line_table_type.of : of, &TableType::of);
  return table == table_types.end() ? nullptr : *table;
}

const TypeDecl& setting_type(std::string_view of) {
  const TableType* table = table_of_settings(of);
  return table != nullptr ? table->row : *project_type.child_type(of);
}

std::vector<Handle> settings_of(const Project& project, std::string_view of) {
  const TableType* table = table_of_settings(of);
  return project.top_elements(table != nullptr ? table->path : project_file, setting_type(of));
}

std::vector<std::string> setting_names(const Project& project, std::string_view of) {
  std::vector<std::string> names;
  for (const Handle setting : settings_of(project, of))
    names.push_back(of == speech_line_type.topic.name
                        ? std::string(trim(project[setting][speech_line_type.topic]))
                        : id_of(project, setting));
  return names;
}

std::string archetype_id_of(const Project& project, const Element& walker) {
  const bool is_usual_player =
      walker.tag == player_type.facts.tag && !walker.text(player_type.archetype.name);
  return is_usual_player && archetype_named(project, player_word) != Handle::none
             ? std::string(player_word)
             : walker[agent_type.archetype];
}

std::string id_of(const Project& project, Handle handle) {
  const TypeDecl* type = project.type_of(handle);
  const auto* id = type == nullptr ? nullptr : type->find<prop::Id>();
  return id == nullptr ? std::string()
                       : std::string(trim(project[handle].text(id->name).value_or(id->facts.default_value)));
}

std::vector<Handle> archetypes_of(const Project& project) {
  return project.top_elements(archetype_file, archetype_type);
}

std::vector<Handle> children_of(const Project& project, Handle parent, const TypeDecl& type) {
  std::vector<Handle> children = project[parent].children;
  std::erase_if(children, [&](Handle handle) { return project[handle].tag != type.facts.tag; });
  return children;
}

IdIndex::IdIndex(const Project& project, std::span<const Handle> elements) {
  for (const Handle handle : elements)
    project[handle].id().empty() ? add(id_of(project, handle), handle) : add(project[handle].id(), handle);
}

void IdIndex::add(std::string_view id, Handle handle) {
  if (id.empty()) return;
  const auto [entry, is_new] = handles_.emplace(id, handle);
  if (is_new) ids_.emplace_back(entry->first);
}

Handle IdIndex::find(std::string_view id) const {
  const auto found = handles_.find(std::string(id));
  return found == handles_.end() ? Handle::none : found->second;
}

std::size_t number_among_its_kind(const Project& project, Handle handle) {
  const std::vector<Handle>& siblings = project[project[handle].parent].children;
  return 1 + static_cast<std::size_t>(
                 std::count_if(siblings.begin(), std::ranges::find(siblings, handle),
                               [&](Handle other) { return project[other].tag == project[handle].tag; }));
}

}  // namespace skulk
