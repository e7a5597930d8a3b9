#pragma once

#include <nlohmann/json.hpp>

#include "core/assets/project.h"
#include "editors/compiler/export/export_options.h"

namespace skulk {

// Exports a level's markup as JSON. The JSON and its schema are both derived from the type declarations.

inline constexpr int markup_format_version = 1;
inline constexpr std::string_view markup_schema_file = "level.schema.json";

/// The types that a level's file lists.
std::span<const TypeDecl* const> exported_types();

/// The name of the list that holds a type's elements, such as "leashes".
std::string list_name(const TypeDecl& type);

/// How a property is written.
enum class JsonShape : std::uint8_t {
  omitted,
  flag,
  integer,
  number,
  amount,
  point,
  heading,
  orientation,
  extents,
  words,
  text
};
JsonShape shape_of(const PropertyDecl& property);

/// Whether a property's unit involves metres, and so must be converted to the export's unit.
inline bool is_in_metres(const PropertyDecl& property) {
  return property.facts.unit == "m" || property.facts.unit.starts_with("m/");
}

/// The level's objects, sorted by id.
std::vector<Handle> objects_to_export(const Project& project, Handle level);

/// An object of a known type, with its children.
nlohmann::ordered_json object_json(const Project& project, Handle object, const ExportSpace& space);
nlohmann::ordered_json space_json(const ExportSpace& space);
nlohmann::ordered_json level_json(const Project& project, const Document& level, const ExportSpace& space);
nlohmann::ordered_json level_schema();

}  // namespace skulk
