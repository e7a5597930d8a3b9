#include "core/assets/archetype_rows.h"

#include <algorithm>

#include "core/assets/lookup.h"
#include "core/assets/markup_types.h"
#include "core/assets/project_types.h"

namespace skulk {

Handle archetype_named(const Project& project, std::string_view id) {
  const Document* table = project.document(archetype_file);
  if (id.empty() || table == nullptr || table->error) return Handle::none;
  const std::vector<Handle>& rows = project[table->root()].children;
  const auto found = std::ranges::find(rows, id, [&](Handle row) { return project[row].id(); });
  return found == rows.end() ? Handle::none : *found;
}

std::vector<Handle> lineage_of(const Project& project, Handle element) {
  std::vector<Handle> lineage{element};
  while (lineage.size() <= max_generations + 1) {
    const Element& last = project[lineage.back()];
    const Handle row =
        archetype_named(project, last.tag == archetype_type.facts.tag ? last[archetype_type.parent]
                                                                      : archetype_id_of(project, last));
    if (row == Handle::none || std::ranges::count(lineage, row) > 0) break;
    lineage.push_back(row);
  }
  return lineage;
}

bool inherits(const Project& project, Handle element, std::string_view attribute) {
  if (attribute == archetype_type.id.name || attribute == archetype_type.parent.name) return false;
  const TypeDecl* type = project.type_of(element);
  if (type != &agent_type && type != &player_type) return type == &archetype_type;
  return attribute.starts_with(key_override_prefix) || attribute.starts_with(attribute_column_prefix) ||
         archetype_type.find(attribute) != nullptr;
}

Handle giver_of(const Project& project, Handle element, std::string_view attribute) {
  if (project[element].text(attribute)) return element;
  if (!inherits(project, element, attribute)) return Handle::none;
  const std::vector<Handle> lineage = lineage_of(project, element);
  const auto found =
      std::ranges::find_if(lineage, [&](Handle each) { return project[each].text(attribute).has_value(); });
  return found == lineage.end() ? Handle::none : *found;
}

Element with_inherited(const Project& project, Handle element) {
  Element whole{element, project[element].parent, project[element].tag};
  for (const Handle giver : lineage_of(project, element)) {
    for (const Attribute& attribute : project[giver].attributes) {
      if (!trim(attribute.value).empty() && whole.attribute(attribute.name) == nullptr &&
          (giver == element || inherits(project, element, attribute.name)))
        whole.attributes.push_back({attribute.name, attribute.value});
    }
  }
  return whole;
}

}  // namespace skulk
