#include "editors/compiler/level/table_compiler.h"

#include "core/assets/object_types.h"
#include "core/storage/schema_reader.h"

namespace skulk {

namespace {

template <class T>
void store(const T& value, const TypeInfo& field, void* place) {
  // The reader converts between types of numbers, and refuses a field of another shape.
  const Result<> stored = SchemaReader().read(archive::bytes_of(value), type_info<T>(), field, place);
  expect(stored.has_value(), "a field of a mechanic's row suits the property of its name");
}

}  // namespace

void TableCompiler::add(const Element& object) {
  const TypeDecl& type = *project_.type_of(object.handle);
  if (type.facts.traits.table.empty() || !is_complete(object, type)) return;
  const MechanicTables::Keys keys = MechanicTablesOf<Definitions>::keys();
  const auto key = std::ranges::find(keys, type.facts.traits.table, &MechanicTableKey::name);
  expect(key != keys.end(), "a mechanic has the table that a type names");
  AnyRows& rows = code_.definitions().mechanics.rows_to_change(**key);
  auto* row = static_cast<char*>(rows.type().append(rows.list()));
  for (const TypeInfo::Field& field : rows.type().item->fields) fill(object, type, field, row + field.offset);
}

bool TableCompiler::is_complete(const Element& object, const TypeDecl& type) const {
  const auto* line = dynamic_cast<const LineType*>(&type);
  const auto is_missing = [&](const PropertyDecl* property) {
    return property->kind == PropertyKind::object && property->facts.required &&
           !property->facts.of.empty() &&
           row_of_(object, static_cast<const prop::Object&>(*property)) == no_index;
  };
  return (line == nullptr || points_in(project_.elements(), object).size() >= line->fewest_points()) &&
         std::ranges::none_of(type.properties(), is_missing);
}

void TableCompiler::fill(const Element& object, const TypeDecl& type, const TypeInfo::Field& field,
                         void* place) {
  const PropertyDecl* property = type.find(field.name);
  if (property == nullptr && field.name == "yaw")
    return store(dynamic_cast<const PlacedType&>(type).yaw(object), *field.type, place);
  if (property == nullptr) {
    const std::vector<Vec3> points = line_of(project_.elements(), object);
    if (field.name == "points") return store(points, *field.type, place);
    expect(field.name == "from" || field.name == "to", "a field of a mechanic's row has a property's name");
    return store(points.at(field.name == "to" ? 1 : 0), *field.type, place);
  }
  const PropertyValue value = property->parse_or_default(object.text(property->name));
  const auto* text = std::get_if<std::string>(&value);
  if (const auto* vector = std::get_if<Vec3>(&value)) return store(*vector, *field.type, place);
  if (property->kind == PropertyKind::tags)
    return store(rules_.tags_of(object.handle, *text), *field.type, place);
  store(text != nullptr ? number_for_text(object, *property, *text) : std::get<double>(value), *field.type,
        place);
}

double TableCompiler::number_for_text(const Element& object, const PropertyDecl& property,
                                      const std::string& text) {
  if (property.kind == PropertyKind::object && !property.facts.of.empty())
    return row_of_(object, static_cast<const prop::Object&>(property));
  return property.facts.of == "effect" ? rules_.effect_named(text) : code_.text(trim(text));
}

}  // namespace skulk
