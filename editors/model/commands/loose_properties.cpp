#include "editors/model/commands/loose_properties.h"

#include "core/assets/query_types.h"
#include "editors/compiler/brains/query_compiler.h"
#include "editors/compiler/level/archetypes.h"
#include "editors/model/properties/key_edits.h"
#include "editors/model/tree/tree_edits.h"

namespace skulk {

LooseProperties::LooseProperties(const Workbench& bench, Handle element)
    : TypeDecl({.label = is_node(bench.project, element) ? "Ports" : "Keys"}) {
  if (is_node(bench.project, element)) {
    add_ports(bench, element);
  } else if (!is_behaviour(bench.project.document_of(element).kind)) {
    add_keys(bench, element);
  }
}

std::vector<std::string> LooseProperties::names() const {
  std::vector<std::string> all;
  for (const PropertyDecl* property : properties()) all.emplace_back(property->name);
  return all;
}

void LooseProperties::add(std::string name, std::string label, std::string help, PropertyKind kind) {
  // It is to be written as an attribute's name.
  const bool is_legal = !name.empty() && std::ranges::all_of(name, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter > 127 || letter == '_' || letter == '.' || letter == '-';
  });
  if (!is_legal || std::isdigit(static_cast<unsigned char>(name[0])) != 0 || find(name) != nullptr) return;
  const std::string& kept_name = texts_.emplace_back(std::move(name));
  const std::string& kept_label = texts_.emplace_back(std::move(label));
  declarations_.emplace_back(
      this, kind, kept_name,
      PropertyFacts{.label = kept_label, .help = texts_.emplace_back(std::move(help))});
}

void LooseProperties::add_ports(const Workbench& bench, Handle node) {
  const Project& project = bench.project;
  const Element& element = project[node];
  const auto* type = dynamic_cast<const NodeType*>(project.type_of(node));
  if (const Handle query = query_run_by(project, node); query != Handle::none) {
    for (const Handle parameter : children_of(project, query, query_parameter_type)) {
      const std::string name(trim(project[parameter][query_parameter_type.name]));
      add(name, name,
          fmt::format("A parameter of the query: a value, a {{key}} or an = expression.\nDefault: {}",
                      project[parameter].given(query_parameter_type.initial).value_or("none")));
    }
  }
  if (type != nullptr && type->kind != NodeKind::subtree) return;
  const Handle tree = tree_run_by(project, node);
  const Handle model = TreeCatalogue(project, project.document_of(node)).model(node_id(element));
  const NodeType& any = *bench.library.types().front();
  if (type == nullptr) add(std::string(any.name.name), "", std::string(any.name.facts.help));
  for (const Handle port : tree != Handle::none    ? declared_keys(project, tree)
                           : model != Handle::none ? project[model].children
                                                   : std::vector<Handle>()) {
    const std::string name = id_of(project, port);
    add(name, name,
        fmt::format("{}\nDefault: {}",
                    trim(project[port].text(content_name).value_or("A value, or a {key}.")),
                    project[port].text("default").value_or("none")));
  }
  for (const KeyEntry& key : tree != Handle::none && !element.text("_autoremap")
                                 ? keys_of(bench.brains(), tree)
                                 : std::vector<KeyEntry>())
    add(key.name, key.name, "A value, or a {key} of this tree.");
  for (const Attribute& attribute : element.attributes) {
    if (attribute.name != "ID" && any.find(attribute.name) == nullptr &&
        (type == nullptr || type->find(attribute.name) == nullptr))
      add(attribute.name, attribute.name, "A value, or a {key}.");
  }
  for (const PropertyDecl* common : type == nullptr ? any.properties() : any.properties().first(0))
    add(std::string(common->name), common->label(), std::string(common->facts.help), common->kind);
}

void LooseProperties::add_keys(const Workbench& bench, Handle holder) {
  const Project& project = bench.project;
  const bool is_row = project.type_of(holder) == &archetype_type;
  const IdIndex archetypes(project, archetypes_of(project));
  Report ignored(project);
  for (const Handle walker : walkers_of(project, holder)) {
    const Handle row = is_row ? holder : archetypes.find(project[walker][agent_type.archetype]);
    const auto brain = row == Handle::none
                           ? bench.brains().end()
                           : std::ranges::find(bench.brains(), BrainRecipe::of_archetype(ignored, row),
                                               &BrainSources::recipe);
    if (brain == bench.brains().end()) continue;
    for (const Blackboard::Name& name : brain->keys.names) {
      if (name.scope != Blackboard::outermost || name.declaration == Handle::none) continue;
      add(std::string(key_override_prefix) + (is_row ? lower_case(name.spelling) : name.spelling),
          name.spelling,
          fmt::format("Its first value, if not the usual: {}.", noun_for(brain->keys.keys[name.slot].type)));
    }
  }
  for (const Attribute& attribute : project[holder].attributes) {
    if (attribute.name.starts_with(key_override_prefix) && !trim(attribute.value).empty())
      add(attribute.name, attribute.name.substr(key_override_prefix.size()), "Its first value.");
  }
}

}  // namespace skulk
