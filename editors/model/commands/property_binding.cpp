#include "editors/model/commands/property_binding.h"

#include <fmt/format.h>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/behaviour_lookup.h"
#include "core/assets/lookup.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/model/properties/property_edits.h"
#include "editors/model/tools/eyedropper_tool.h"

namespace skulk {

std::vector<Handle> PropertyBinding::handles() const {
  std::vector<Handle> living = handles_;
  std::erase_if(living, [&](Handle handle) { return bench.project.elements().find(handle) == nullptr; });
  return living;
}

const PropertyDecl& PropertyBinding::property_of(Handle handle) const {
  const TypeDecl* type = bench.project.type_of(handle);
  return type != nullptr && type->find(property.name) != nullptr ? *type->find(property.name) : property;
}

bool PropertyBinding::is_port() const {
  return std::ranges::any_of(handles(), [&](Handle handle) {
    return bench.project.type_of(handle) != nullptr && bench.project.type_of(handle)->is_port(property);
  });
}

std::string PropertyBinding::component(Handle handle, std::optional<int> axis) const {
  if (!axis) return shown_text(bench.project, handle, property_of(handle));
  // The shortest spelling that reads back as the same number, so that the other components do not drift.
  return fmt::format("{}", std::get<Vec3>(property_of(handle).parse_or_default(
                               shown_text(bench.project, handle, property_of(handle))))[*axis]);
}

std::string PropertyBinding::with_component(Handle handle, std::string_view text,
                                            std::optional<int> axis) const {
  if (!axis) return std::string(text);
  std::array<std::string, 3> parts{component(handle, 0), component(handle, 1), component(handle, 2)};
  parts.at(*axis) = trim(text).empty()
                        ? fmt::format("{}", std::get<Vec3>(property.parse_or_default({}))[*axis])
                        : trim(text);
  return fmt::format("{} {} {}", parts[0], parts[1], parts[2]);
}

std::optional<std::string> PropertyBinding::text(std::optional<int> axis) const {
  std::optional<std::string> common;
  for (const Handle handle : handles()) {
    std::string own = component(handle, axis);
    if (common && *common != own) return std::nullopt;
    common = std::move(own);
  }
  return common;
}

bool PropertyBinding::differs_from_default() const {
  return std::ranges::any_of(handles(), [&](Handle handle) {
    return trim(component(handle, {})) != property_of(handle).facts.default_value;
  });
}

Handle PropertyBinding::inherited_from() const {
  const std::vector<Handle> living = handles();
  if (living.empty() || !inherits(bench.project, living.front(), lower_case(property.name)))
    return Handle::none;
  const std::vector<Handle> lineage = lineage_of(bench.project, living.front());
  return lineage.size() > 1 ? lineage[1] : Handle::none;
}

bool PropertyBinding::is_overridden() const {
  return inherited_from() != Handle::none && std::ranges::any_of(handles(), [&](Handle handle) {
           return bench.project[handle].text(property.name).has_value();
         });
}

Result<> PropertyBinding::set(std::string_view text, std::optional<int> axis) const {
  if (axis && !trim(text).empty() && !parse_number(trim(text))) {
    return failure("{} is not a number; write one such as 2 or -0.5", in_quotes(text));
  }
  const std::vector<Handle> living = handles();
  for (const Handle handle : living) {
    if (auto fine = check_property_text(bench.project, handle, property_of(handle),
                                        with_component(handle, text, axis));
        !fine)
      return fine;
  }
  bench.history.apply(property.kind == PropertyKind::id ? "Rename" : "Set " + lower_case(property.label()),
                      [&](Transaction& edit) {
                        for (const Handle handle : living)
                          set_property_text(edit, handle, property_of(handle),
                                            with_component(handle, text, axis));
                      });
  return {};
}

void PropertyBinding::preview_offset(double offset, std::optional<int> axis) const {
  bench.history.preview("Set " + lower_case(property.label()), [&](Transaction& edit) {
    for (const Handle handle : handles()) {
      const PropertyDecl& own = property_of(handle);
      const auto number = parse_number(component(handle, axis));
      if (!number) continue;
      const std::string text = with_component(
          handle, format_number(std::clamp(*number + offset, own.facts.min, own.facts.max)), axis);
      if (own.parse(text)) set_property_text(edit, handle, own, text);
    }
  });
}

std::vector<std::string> PropertyBinding::options() const {
  if (property.kind == PropertyKind::flag) return {"true", "false"};
  if (property.kind == PropertyKind::member && !handles().empty())
    return member_names(bench, handles().front(), property);
  std::vector<std::string> options = options_for(
      bench.project, property, bench.level() != nullptr ? bench.level()->session.root : Handle::none);
  if (const auto words = vocabulary())
    std::ranges::copy(words->values_for(bench.project, property, handles().front()),
                      std::inserter(options, options.begin()));
  return options;
}

bool PropertyBinding::is_among_several(const std::string& option) const {
  const std::string worn = text().value_or("");
  return (property.facts.of == extra_type.facts.tag || property.kind == PropertyKind::tags) &&
         std::ranges::count(extras_in(worn), option) > 0;
}

std::string PropertyBinding::after_choosing(const std::string& option) const {
  if (property.facts.of != extra_type.facts.tag && property.kind != PropertyKind::tags) return option;
  const std::string worn = text().value_or("");
  std::vector<std::string_view> names = extras_in(worn);
  if (std::erase(names, option) == 0) names.emplace_back(option);
  return fmt::format("{}", fmt::join(names, "+"));
}

std::optional<Vocabulary> PropertyBinding::vocabulary() const {
  const Handle graph = handles().empty() ? Handle::none : graph_of(bench.project, handles().front());
  if (graph == Handle::none && (handles().empty() || property.kind != PropertyKind::script))
    return std::nullopt;
  return Vocabulary(bench.project, bench.brains(), graph,
                    bench.level() != nullptr ? bench.level()->session.root : Handle::none);
}

Result<> PropertyBinding::check_typing(std::string_view text) const {
  const bool is_checked = property.kind == PropertyKind::script
                              ? !trim(text).empty()
                              : is_port() && (braced_key(text) || port_expression(property, text));
  if (!is_checked || handles().empty()) return {};
  // The keys of a query or a playtest are checked with the whole of it.
  return graph_of(bench.project, handles().front()) != Handle::none ? vocabulary()->check(property, text)
                                                                    : check_port_text(property, text);
}

Handle PropertyBinding::target() const {
  const Project& project = bench.project;
  const std::string name(trim(text().value_or("")));
  if (handles().empty()) return Handle::none;
  if (property.kind == PropertyKind::tree || &property == &invoke_type.source)
    return tree_run_by(project, handles().front());
  if (property.kind == PropertyKind::member) {
    const Document& home = project.document_of(handles().front());
    for (const Handle animation :
         home.kind == DocumentKind::animation ? std::vector{home.root()} : animations_of(project)) {
      if (const Handle member = member_named(project, animation, property.facts.of, name);
          member != Handle::none)
        return member;
    }
    return Handle::none;
  }
  if (property.kind == PropertyKind::state)
    return IdIndex(project, states_in(project, project.elements().root_of(handles().front()))).find(name);
  if (property.kind == PropertyKind::archetype) return IdIndex(project, archetypes_of(project)).find(name);
  if (property.kind == PropertyKind::setting)
    return IdIndex(project, settings_of(project, property.facts.of)).find(name);
  if (property.kind == PropertyKind::file || property.kind == PropertyKind::level) {
    const Document* document =
        project.document(property.kind == PropertyKind::file ? name : level_path(name));
    return document != nullptr ? document->root() : Handle::none;
  }
  return bench.level() != nullptr ? bench.level()->session.scene.ids().find(name) : Handle::none;
}

void PropertyBinding::pick_in_level() const {
  if (OpenLevel* level = bench.level())
    level->tools.use("eyedropper", std::make_unique<EyedropperTool>(level->session, handles(), property));
}

}  // namespace skulk
