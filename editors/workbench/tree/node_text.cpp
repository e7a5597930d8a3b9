#include "editors/workbench/tree/node_text.h"

#include "core/assets/tree_types.h"

namespace skulk {

std::string node_title(const Element& node) {
  return std::string(node.text("name").value_or(
      node.tag == tree_type.facts.tag ? node.text("ID").value_or("Root") : node_id(node)));
}

std::string node_summary(const Project& project, Handle node) {
  const Element& element = project[node];
  const TypeDecl* type = project.type_of(node);
  if (type == &tree_type) return "Root";
  std::string summary = element.text("name") ? std::string(node_id(element)) : "";
  for (const Attribute& attribute : element.attributes) {
    const PropertyDecl* port = type == nullptr ? nullptr : type->find(attribute.name);
    const std::string_view value = trim(attribute.value);
    const bool is_editors_own = port == nullptr && attribute.name.starts_with('_');
    if (attribute.name == "name" || (attribute.name == "ID" && value == node_id(element)) || is_editors_own ||
        value.empty())
      continue;
    if (!summary.empty()) summary += " · ";
    // The one port that a node cannot do without needs no naming.
    const bool is_main = port != nullptr && port->facts.required && port->kind != PropertyKind::integer;
    const bool has_unit = port != nullptr && !port->facts.unit.empty() && !braced_key(value);
    if (!is_main && !(has_unit && port->facts.required))
      summary += (port != nullptr ? lower_case(port->label()) : attribute.name) + ' ';
    summary += value;
    if (has_unit) summary.append(port->facts.unit == "°" ? "" : " ").append(port->facts.unit);
  }
  return summary;
}

}  // namespace skulk
