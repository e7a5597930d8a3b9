#include "editors/compiler/export/markup_export.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"

namespace skulk {
namespace {

using ExportJson = nlohmann::ordered_json;

/// A file gives thousandths of a metre. This keeps those in any unit, and drops a float's noise.
double tidied(double value, double per_metre = 1) {
  const double steps = per_metre >= 100 ? 100 : 1e4;
  return std::round(value * steps) / steps + 0.0;
}

ExportJson triple(glm::dvec3 vector, double per_metre = 1) {
  return {tidied(vector.x, per_metre), tidied(vector.y, per_metre), tidied(vector.z, per_metre)};
}

void add_property(ExportJson& out, const Element& element, const PropertyDecl& property,
                  const ExportSpace& space) {
  const auto text = element.text(property.name);
  if (!text && property.facts.default_value.empty()) return;
  const PropertyValue value = property.parse_or_default(text);
  const double factor = is_in_metres(property) ? 1 / space.unit.metres : 1;
  const double number = property.holds_number() ? std::get<double>(value) : 0;
  const Vec3 vector = property.holds_vector() ? std::get<Vec3>(value) : Vec3(0);
  const std::string name(property.name);
  switch (shape_of(property)) {
    case JsonShape::omitted: break;
    case JsonShape::flag: out[name] = number != 0; break;
    case JsonShape::integer: out[name] = static_cast<int>(number); break;
    case JsonShape::number: out[name] = tidied(number * factor, factor); break;
    case JsonShape::amount:
      out[name] = number < 0 ? ExportJson(property.facts.choices.at(static_cast<std::size_t>(-number) - 1))
                             : ExportJson(tidied(number * factor, factor));
      break;
    case JsonShape::point: out[name] = triple(space.point(vector), factor); break;
    case JsonShape::heading:
      out[name] = triple(space.direction(direction_of(static_cast<float>(number))));
      break;
    case JsonShape::orientation:
      out["forward"] = triple(space.direction(rotation_matrix(vector)[2]));
      out["up"] = triple(space.direction(rotation_matrix(vector)[1]));
      break;
    // A scale may be far below a thousandth.
    case JsonShape::extents:
      out[name] = is_in_metres(property) ? triple(glm::dvec3(vector) * factor, factor)
                                         : ExportJson{vector.x, vector.y, vector.z};
      break;
    case JsonShape::words: out[name] = split(std::get<std::string>(value), tag_separators); break;
    case JsonShape::text:
      out[name] = property.kind == PropertyKind::choice
                      ? std::string(property.facts.choices.at(static_cast<std::size_t>(number)))
                  : property.kind == PropertyKind::colour
                      ? fmt::format("#{:06x}", static_cast<std::uint32_t>(number))
                      : std::get<std::string>(value);
  }
}

}  // namespace

std::span<const TypeDecl* const> exported_types() {
  static const std::array<const TypeDecl*, 13> types{
      &route_type,  &zone_type, &leash_type, &rail_type,    &spawner_type, &marker_type, &agent_type,
      &player_type, &link_type, &area_type,  &blocker_type, &light_type,   &door_type};
  return types;
}

std::string list_name(const TypeDecl& type) {
  return fmt::format("{}{}", type.facts.tag, type.facts.tag.ends_with("sh") ? "es" : "s");
}

JsonShape shape_of(const PropertyDecl& property) {
  if (!property.facts.listed) return JsonShape::omitted;
  switch (property.kind) {
    case PropertyKind::flag: return JsonShape::flag;
    case PropertyKind::integer: return JsonShape::integer;
    case PropertyKind::number:
    case PropertyKind::radius:
    case PropertyKind::height: return JsonShape::number;
    case PropertyKind::amount: return JsonShape::amount;
    case PropertyKind::position:
    case PropertyKind::offset: return JsonShape::point;
    case PropertyKind::heading: return JsonShape::heading;
    case PropertyKind::rotation: return JsonShape::orientation;
    case PropertyKind::size:
    case PropertyKind::scale: return JsonShape::extents;
    case PropertyKind::tags: return JsonShape::words;
    default: return JsonShape::text;
  }
}

std::vector<Handle> objects_to_export(const Project& project, Handle level) {
  std::vector<Handle> objects = objects_of(project, level);
  std::ranges::stable_sort(objects, {}, [&](Handle object) { return project[object].id(); });
  return objects;
}

ExportJson object_json(const Project& project, Handle object, const ExportSpace& space) {
  const TypeDecl& type = *project.type_of(object);
  const Element& element = project[object];
  ExportJson out = ExportJson::object();
  for (const PropertyDecl* property : type.properties()) add_property(out, element, *property, space);
  for (const Attribute& attribute : element.attributes) {
    if (type.find(attribute.name) == nullptr) out["custom"][attribute.name] = attribute.value;
  }
  for (const TypeDecl* part : type.facts.children) {
    ExportJson& list = out[list_name(*part)] = ExportJson::array();
    for (const Handle child : children_of(project, object, *part))
      list.push_back(object_json(project, child, space));
  }
  if (&type != &rail_type) return out;
  const Spline spline = rail_type.spline(project.elements(), element);
  out["line"] = ExportJson::array();
  for (const Vec3 point : spline.line())
    out["line"].push_back(triple(space.point(point), 1 / space.unit.metres));
  return out;
}

ExportJson space_json(const ExportSpace& space) {
  return {{"unit", space.unit.name},
          {"metres_per_unit", space.unit.metres},
          {"up", up_axis_names.at(static_cast<std::size_t>(space.up_axis))},
          {"handedness", handedness_names.at(static_cast<std::size_t>(space.handedness))}};
}

ExportJson level_json(const Project& project, const Document& level, const ExportSpace& space) {
  ExportJson out{{"$schema", markup_schema_file},
                 {"version", markup_format_version},
                 {"level", level_name(level)},
                 {"space", space_json(space)}};
  for (const TypeDecl* type : exported_types()) out[list_name(*type)] = ExportJson::array();
  for (const Handle object : objects_to_export(project, level.root())) {
    if (const TypeDecl* type = project.type_of(object); std::ranges::count(exported_types(), type) > 0)
      out[list_name(*type)].push_back(object_json(project, object, space));
  }
  return out;
}

}  // namespace skulk
