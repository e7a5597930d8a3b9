#include "app/cli/commands/reference_page.h"

#include <set>

#include <fmt/format.h>

#include "core/assets/document.h"
#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "editors/compiler/project/node_text.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/world/function_library.h"

namespace skulk {
namespace {

std::string syntax_of(const PropertyDecl& property) {
  using enum PropertyKind;
  const PropertyFacts& facts = property.facts;
  switch (property.kind) {
    case flag: return "`true` or `false`";
    case integer: return "whole number";
    case number:
    case height:
    case heading:
    case radius: return "number";
    case amount: return fmt::format("`{}` or a number", fmt::join(facts.choices, "`, `"));
    case setting:
      return table_of_settings(facts.of) != nullptr
                 ? fmt::format("{} in `{}`", facts.of == "topic" ? "topic" : "id",
                               table_of_settings(facts.of)->path)
                 : fmt::format("id of a project's `{}`", facts.of);
    case offset:
    case position:
    case rotation:
    case size: return "three numbers";
    case scale: return "one number or three";
    case colour: return "`#rrggbb`";
    case choice: return fmt::format("`{}`", fmt::join(facts.choices, "`, `"));
    case text: return "text";
    case curve: return "curve, as in `0=4 1=0.5`";
    case tags: return "tags, with + between them";
    case id: return "id";
    case object:
      return fmt::format("id of {}", facts.of.empty() ? "an object" : fmt::format("a {}", facts.of));
    case archetype: return "id of an archetype";
    case level: return "name of a level";
    case file: return "path";
    case script: return "script";
    case place: return "id or position";
    case key: return "name of a key";
    case event: return "name of an event";
    case state: return "id of a state";
    case tree: return "ID of a tree";
    case member:
      return fmt::format("name of {}", facts.of == "motion"  ? "a clip or a blend"
                                       : facts.of == "extra" ? "extras"
                                                             : fmt::format("a {}", facts.of));
    case output: break;
  }
  return "`{key}`";
}

std::string table_row(const PropertyDecl& property) {
  const PropertyFacts& facts = property.facts;
  std::string value = syntax_of(property);
  if (std::isfinite(facts.min))
    value += fmt::format(std::isfinite(facts.max) ? fmt::runtime(", {} to {}") : fmt::runtime(", from {}"),
                         facts.min, facts.max);
  if (!facts.unit.empty()) value += fmt::format(" ({})", facts.unit);
  std::string fallback = facts.default_value.empty() ? "" : fmt::format("`{}`", facts.default_value);
  if (facts.required) fallback = "required";
  return fmt::format("| `{}` | {} | {} | {} |\n", property.name, value, fallback, facts.help);
}

std::string table_of(std::span<const PropertyDecl* const> properties) {
  if (properties.empty()) return "";
  std::string text = "\n| Name | Value | Default | Meaning |\n|---|---|---|---|\n";
  for (const PropertyDecl* property : properties) text += table_row(*property);
  return text;
}

void add_type(std::string& page, const TypeDecl& type, std::set<const TypeDecl*>& listed) {
  if (!listed.insert(&type).second) return;
  const bool is_object = dynamic_cast<const ObjectType*>(&type) != nullptr;
  const auto own = type.properties().subspan(is_object ? group_type.properties().size() : 0);
  page +=
      fmt::format("\n### {} (`{}`)\n\n{}\n{}", type.label(), type.facts.tag, type.facts.help, table_of(own));
  for (const TypeDecl* child : type.facts.children) add_type(page, *child, listed);
}

}  // namespace

std::string reference_page(const NodeLibrary& library) {
  std::string page = "# Reference\n\nMade from the declarations by `skulk reference > docs/reference.md`.\n";
  std::set<const TypeDecl*> listed;
  for (const auto& [title, kind] : {std::pair{"Levels", DocumentKind::level},
                                    {"Prefabs", DocumentKind::prefab},
                                    {"Animations", DocumentKind::animation},
                                    {"Tables", DocumentKind::table},
                                    {"Queries", DocumentKind::query},
                                    {"Playtests", DocumentKind::playtest},
                                    {"Project settings", DocumentKind::project},
                                    {"Behaviour files", DocumentKind::tree},
                                    {"State charts", DocumentKind::chart}}) {
    page += fmt::format("\n## {}\n", title);
    if (kind == DocumentKind::level)
      page += "\nEvery object has these attributes, besides those of its type:\n" +
              table_of(group_type.properties());
    add_type(page, root_type(kind), listed);
    for (const TableType* table :
         std::span(table_types).first(kind == DocumentKind::table ? table_types.size() : 0))
      add_type(page, *table, listed);
  }
  const NodeType& any = *library.types().front();
  const std::size_t common = any.post.index + 1;
  page += "\n## Tree nodes\n\nA port takes a literal or a `{key}`. Every node also has these attributes:\n";
  page += table_of(any.properties().first(common));
  for (const auto& type : library.types()) {
    page += fmt::format("\n### {}\n\n{} of {}. {}\n{}", type->facts.tag, name_of(type->kind),
                        type->is_stock ? "BehaviorTree.CPP" : "Skulk", type->facts.help,
                        table_of(type->properties().subspan(common)));
  }
  page +=
      "\n## Script functions\n\n| Function | Gives |\n|---|---|\n| `In(state)` | Whether the chart's state "
      "with this id, in quotes, is active. |\n";
  for (const Function& function : all_functions())
    page += fmt::format("| `{}` | {} |\n", function.signature(), function.help);
  return page;
}

}  // namespace skulk
