#pragma once

#include <unordered_map>

#include "core/assets/project.h"

// Finding things in a project by the names that files use.
namespace skulk {

/// The path of the level called `name`, whether or not it exists.
std::string level_path(std::string_view name);
std::string level_name(const Document& level);
std::string start_level_name(const Project& project);
std::string playtest_level(const Project& project, Handle playtest);

/// The objects of known type in a level, prefab or container, at any depth, in file order.
std::vector<Handle> objects_of(const Project& project, Handle level);
/// The level object that is or contains the element (a route, for a route point), or Handle::none.
Handle object_of(const Project& project, Handle handle);

std::vector<Handle> archetypes_of(const Project& project);

/// The project's area types, up to the navmesh's limit. The first has AreaIndex 1.
std::vector<Handle> area_kinds_of(const Project& project);

/// The table that a property refers to, given the property's `of`, such as "effect". Null if that kind of
/// setting is in the project file.
const TableType* table_of_settings(std::string_view of);
const TypeDecl& setting_type(std::string_view of);

/// What a prop::Setting with this `of` can refer to: elements of the project file, or rows of a table.
std::vector<Handle> settings_of(const Project& project, std::string_view of);
/// The name of each result of `settings_of`: its id, or its topic if `of` asks for speech topics.
std::vector<std::string> setting_names(const Project& project, std::string_view of);

/// The archetype of an agent, a wave or the player.
std::string archetype_id_of(const Project& project, const Element& walker);

/// The index of the element with this id among the project file's elements of `type`, if there is one.
std::optional<std::size_t> setting_index(const Project& project, const TypeDecl& type, std::string_view id);

/// An element's id, or its type's default id if the file gives none.
std::string id_of(const Project& project, Handle handle);
/// The children of `parent` that have this type.
std::vector<Handle> children_of(const Project& project, Handle parent, const TypeDecl& type);

/// Elements by id. Of two with the same id, it holds the first.
class IdIndex {
 public:
  IdIndex() = default;
  IdIndex(const Project& project, std::span<const Handle> elements);

  void add(std::string_view id, Handle handle);
  /// Handle::none if there is no such id.
  [[nodiscard]] Handle find(std::string_view id) const;
  [[nodiscard]] std::span<const std::string_view> ids() const { return ids_; }

  IdIndex(IdIndex&&) = default;
  IdIndex& operator=(IdIndex&&) = default;

 private:
  std::unordered_map<std::string, Handle> handles_;
  std::vector<std::string_view> ids_;  ///< Views of the map's keys.
};

/// The element's 1-based position among the siblings with the same tag.
std::size_t number_among_its_kind(const Project& project, Handle handle);

}  // namespace skulk
