#include "editors/model/properties/property_edits.h"

#include <algorithm>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/behaviour_lookup.h"
#include "core/assets/level_types.h"
#include "core/bake/tile_set_file.h"
#include "core/editing/naming.h"
#include "core/import/model_import.h"
#include "editors/compiler/brains/action_compiler.h"
#include "editors/compiler/brains/behaviour_check.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/project/property_check.h"
#include "editors/compiler/project/tag_check.h"
#include "editors/model/properties/key_edits.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {
namespace {

bool declares_key(const Project& project, Handle handle) {
  return dynamic_cast<const KeyDeclarationType*>(project.type_of(handle)) != nullptr &&
         graph_of(project, handle) != Handle::none;
}

/// Whether a position stands for that of all the element's points or members, as a wall's or a group's does.
bool is_joint_position(const Project& project, Handle handle, const PropertyDecl& property) {
  const TypeDecl* type = project.type_of(handle);
  return property.kind == PropertyKind::position && type != nullptr && type->find(property.name) == nullptr;
}

std::vector<std::string> files_in(const Project& project, std::string_view folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(project.folder() / folder, error), end;
       entry != end; entry.increment(error)) {
    const std::string path = entry->path().lexically_relative(project.folder()).generic_string();
    if (project.document(path) != nullptr || is_model_file(path) ||
        lower_case(entry->path().extension().string()) == ".wav" ||
        (folder == level_type.navmesh.facts.of && is_tile_set_file(path)))
      paths.push_back(path);
  }
  return paths;
}

}  // namespace

std::string shown_text(const Project& project, Handle handle, const PropertyDecl& property) {
  if (is_joint_position(project, handle, property))
    return format_vector(origin_of(project, {&handle, 1}).value_or(Vec3(0)));
  if (const Handle giver = giver_of(project, handle, property.name); giver != Handle::none) handle = giver;
  return std::string(project[handle]
                         .text(property.name)
                         .value_or(property.facts.required ? "" : property.facts.default_value));
}

Result<> check_property_text(const Project& project, Handle handle, const PropertyDecl& property,
                             std::string_view text) {
  if (trim(text).empty()) return property.facts.required ? failure("this cannot be left empty") : Result<>();
  if (property.kind == PropertyKind::id && declares_key(project, handle)) {
    Report ignored(project);
    return trim(text) == id_of(project, handle)
               ? Result<>()
               : check_key_name(keys_of(check_behaviours(ignored), graph_of(project, handle)), text);
  }
  if (&property == &parameter_type.id && trim(text) != id_of(project, handle)) {
    if (Result<> fine = check_key_name({}, text); !fine) return fine;
  }
  if (property.kind == PropertyKind::id) return check_new_id(project, handle, text);
  if (&property == &send_type.delay) return parse_delay(text).map([](double /*seconds*/) {});
  const bool is_port = (project.type_of(handle) != nullptr && project.type_of(handle)->is_port(property) &&
                        property.kind != PropertyKind::text) ||
                       property.kind == PropertyKind::script;
  return is_port ? check_port_text(property, text)
                 : property.parse(text).map([](const PropertyValue& /*unused*/) {});
}

void set_property_text(Transaction& edit, Handle handle, const PropertyDecl& property,
                       std::string_view text) {
  text = trim(text);
  if (is_joint_position(edit.project(), handle, property)) {
    const Vec3 now = std::get<Vec3>(property.parse_or_default(shown_text(edit.project(), handle, property)));
    translate(edit, {&handle, 1}, std::get<Vec3>(property.parse_or_default(text)) - now);
  } else if (text.empty()) {
    edit.unset(handle, property.name);
  } else if (property.kind == PropertyKind::id && declares_key(edit.project(), handle)) {
    rename_key(edit, graph_of(edit.project(), handle), id_of(edit.project(), handle), std::string(text));
    edit.set_text(handle, property.name, text);
  } else if (property.kind == PropertyKind::id) {
    const Project& project = edit.project();
    const Handle chart = project.type_of(handle) == &parameter_type
                             ? director_of(project, project[handle].parent)
                             : Handle::none;
    if (chart != Handle::none) rename_key(edit, chart, id_of(project, handle), std::string(text));
    rename(edit, handle, text);
  } else if (text != trim(shown_text(edit.project(), handle, property))) {
    if (property.name.starts_with("skulk:"))
      edit.set_text(edit.project().elements().root_of(handle), "xmlns:skulk", ChartType::own_namespace);
    const auto* key = dynamic_cast<const KeyDeclarationType*>(edit.project().type_of(handle));
    key != nullptr && &property == &key->type ? set_key_type(edit, handle, text)
                                              : edit.set_text(handle, property.name, text);
  }
}

std::vector<std::string> options_for(const Project& project, const PropertyDecl& property, Handle level) {
  if (!property.facts.choices.empty()) return {property.facts.choices.begin(), property.facts.choices.end()};
  std::vector<std::string> names;
  if (property.kind == PropertyKind::file) names = files_in(project, property.facts.of);
  const std::map<std::string_view, DocumentKind> kinds{
      {"tree", DocumentKind::tree}, {"chart", DocumentKind::chart}, {"animation", DocumentKind::animation}};
  if (const auto kind = kinds.find(property.name); kind != kinds.end())
    std::erase_if(names, [&](const std::string& path) { return document_kind(path) != kind->second; });
  if (property.kind == PropertyKind::archetype) {
    for (const Handle row : archetypes_of(project)) names.emplace_back(project[row].id());
  }
  if (property.kind == PropertyKind::setting) names = setting_names(project, property.facts.of);
  if (property.kind == PropertyKind::tags) names = tags_in(project);
  if (property.kind == PropertyKind::level) {
    for (const Document& document : project.documents()) {
      if (document.kind == DocumentKind::level) names.push_back(level_name(document));
    }
  }
  if ((property.kind == PropertyKind::object || property.kind == PropertyKind::place) &&
      level != Handle::none) {
    const IdIndex ids(project, objects_of(project, level));
    for (const std::string_view id : ids.ids()) {
      if (check_object_reference(project, ids, property, id)) names.emplace_back(id);
    }
  }
  std::erase(names, "");
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

std::vector<const PropertyDecl*> shared_properties(const Project& project, std::span<const Handle> handles) {
  std::vector<const TypeDecl*> types;
  for (const Handle handle : handles) {
    const TypeDecl* type = project.type_of(handle);
    if (type == nullptr) return {};
    if (std::ranges::count(types, type) == 0) types.push_back(type);
  }
  if (types.empty()) return {};
  std::vector<const PropertyDecl*> shared(types[0]->properties().begin(), types[0]->properties().end());
  std::erase_if(shared, [&](const PropertyDecl* property) {
    const auto lacks_it = [&](const TypeDecl* type) {
      const PropertyDecl* same = type->find(property->name);
      return same == nullptr || same->kind != property->kind ||
             same->facts.choices != property->facts.choices;
    };
    return !property->facts.listed || (property->kind == PropertyKind::id && handles.size() > 1) ||
           std::ranges::any_of(types, lacks_it);
  });
  const auto has_parts_to_move = [](const TypeDecl* type) {
    return type == &group_type || dynamic_cast<const LineType*>(type) != nullptr;
  };
  if (std::ranges::all_of(types, has_parts_to_move))
    shared.insert(shared.begin() + (handles.size() == 1 ? 1 : 0), &box_type.position);
  return shared;
}

}  // namespace skulk
