#include "editors/workbench/level/level_edits.h"

#include <algorithm>
#include <map>

#include "core/editing/naming.h"

namespace skulk {
namespace {

void set_position(Transaction& edit, Handle handle, Vec3 position) {
  edit.set(handle, *edit.project().type_of(handle)->find<prop::Position>(),
           glm::clamp(position, -max_coordinate, max_coordinate));
}

/// Calls `visit` for each object reference that the element holds.
template <class Visit>
void for_each_reference(const Project& project, Handle handle, const Visit& visit) {
  const TypeDecl* type = project.type_of(handle);
  if (type == nullptr) return;
  for (const PropertyDecl* property : type->properties()) {
    const auto text = project[handle].text(property->name);
    if (text && property->kind == PropertyKind::object) visit(*property, std::string(trim(*text)));
  }
}

}  // namespace

Handle add_object(Transaction& edit, Handle level, const ObjectType& type, std::string_view stem,
                  Random& random) {
  const Project& project = edit.project();
  const std::string id = fresh_id(stem, IdIndex(project, objects_of(project, level)), random);
  const Handle object = edit.insert(level, index_in_id_order(project, level, id), type.facts.tag);
  edit.set(object, type.id, id);
  return object;
}

Handle add_point(Transaction& edit, Handle owner, std::size_t index, Vec3 position) {
  const Handle point = edit.insert(owner, index, point_type_of(*edit.project().type_of(owner))->facts.tag);
  set_position(edit, point, position);
  return point;
}

void set_model(Transaction& edit, Handle mesh, const ModelPlacement& model) {
  edit.set(mesh, mesh_type.file, model.file.generic_string());
  edit.set(mesh, mesh_type.scale, Vec3(static_cast<float>(model.scale)));
  edit.set(mesh, mesh_type.up_axis, model.up_axis);
}

std::string id_from_file_name(const Path& file) {
  const std::string stem = file.stem().string();
  return mesh_type.id.parse(stem) ? stem : std::string(mesh_type.facts.tag);
}

std::vector<Handle> duplicate(Transaction& edit, std::span<const Handle> originals, Random& random) {
  const Project& project = edit.project();
  std::vector<Handle> copies;
  if (originals.empty()) return copies;
  IdIndex taken(project, objects_of(project, project.elements().root_of(originals.front())));
  std::map<std::string, std::string> new_ids;
  for (const Handle original : originals) {
    const Handle parent = project[original].parent;
    const std::string old_id(project[original].id());
    const std::string id = old_id.empty() ? "" : fresh_id(old_id, taken, random);
    const std::size_t index = id.empty() ? project.elements().index_in_parent(original) + 1
                                         : index_in_id_order(project, parent, id);
    copies.push_back(edit.insert_copy(parent, index, project.elements(), original));
    if (id.empty()) continue;
    edit.set_text(copies.back(), "id", id);
    taken.add(id, copies.back());
    new_ids[old_id] = id;
  }
  for (const Handle copy : copies) {
    for_each_reference(project, copy, [&](const PropertyDecl& property, const std::string& id) {
      if (const auto found = new_ids.find(id); found != new_ids.end())
        edit.set_text(copy, property.name, found->second);
    });
  }
  return copies;
}

void remove_objects(Transaction& edit, std::span<const Handle> handles) {
  if (handles.empty()) return;
  const Project& project = edit.project();
  const Handle level = project.elements().root_of(handles.front());
  const IdIndex before(project, objects_of(project, level));
  for (const Handle handle : handles) {
    const Element* element = project.elements().find(handle);
    if (element == nullptr) continue;
    const TypeDecl* owner = project.type_of(element->parent);
    const bool is_last_point =
        owner != nullptr && point_type_of(*owner) != nullptr && project[element->parent].children.size() == 1;
    edit.remove(is_last_point ? element->parent : handle);
  }
  const std::vector<Handle> remaining = objects_of(project, level);
  const IdIndex after(project, remaining);
  for (const Handle object : remaining) {
    for_each_reference(project, object, [&](const PropertyDecl& property, const std::string& id) {
      if (before.find(id) != Handle::none && after.find(id) == Handle::none)
        edit.unset(object, property.name);
    });
  }
}

const TypeDecl* point_type_of(const TypeDecl& type) {
  return type.child_type("point");
}

std::vector<Handle> positioned(const Project& project, std::span<const Handle> handles) {
  std::vector<Handle> found;
  for (const Handle handle : handles) {
    for (const Handle each : project.elements().subtree(handle)) {
      const TypeDecl* type = project.type_of(each);
      if (type != nullptr && type->find<prop::Position>() != nullptr) found.push_back(each);
    }
  }
  return found;
}

Vec3 position_of(const Project& project, Handle handle) {
  return project[handle][*project.type_of(handle)->find<prop::Position>()];
}

void translate(Transaction& edit, std::span<const Handle> handles, Vec3 offset) {
  if (offset == Vec3(0)) return;
  for (const Handle handle : positioned(edit.project(), handles))
    set_position(edit, handle, position_of(edit.project(), handle) + offset);
}

void rotate(Transaction& edit, std::span<const Handle> handles, Vec3 pivot, const Mat3& turn) {
  const Project& project = edit.project();
  for (const Handle handle : positioned(project, handles)) {
    if (const Vec3 offset = position_of(project, handle) - pivot; offset != Vec3(0))
      set_position(edit, handle, pivot + turn * offset);
    if (const auto* rotation = project.type_of(handle)->find<prop::Rotation>()) {
      edit.set(handle, *rotation, rotation_degrees(turn * rotation_matrix(project[handle][*rotation])));
    }
  }
}

void scale(Transaction& edit, std::span<const Handle> handles, Vec3 pivot, const Mat3& axes, Vec3 factors) {
  const Project& project = edit.project();
  for (const Handle handle : positioned(project, handles)) {
    const TypeDecl& type = *project.type_of(handle);
    const Element& element = project[handle];
    if (const Vec3 offset = position_of(project, handle) - pivot; offset != Vec3(0)) {
      set_position(edit, handle, pivot + axes * (factors * (glm::transpose(axes) * offset)));
    }
    const auto* rotation = type.find<prop::Rotation>();
    const Mat3 own_axes = rotation_matrix(rotation != nullptr ? element[*rotation] : Vec3(0));
    Vec3 own_factors{};
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 alignment = glm::abs(glm::transpose(axes) * own_axes[axis]);
      const int nearest_of_two = alignment.y > alignment.x ? 1 : 0;
      own_factors[axis] = factors[alignment.z > alignment[nearest_of_two] ? 2 : nearest_of_two];
    }
    const auto in_range = [](const PropertyDecl& property, auto value) {
      return glm::clamp(value, static_cast<float>(property.facts.min),
                        static_cast<float>(property.facts.max));
    };
    if (const auto* size = type.find<prop::Size>())
      edit.set(handle, *size, in_range(*size, element[*size] * own_factors));
    if (const auto* factor = type.find<prop::Scale>())
      edit.set(handle, *factor, in_range(*factor, element[*factor] * own_factors));
    if (const auto* radius = type.find<prop::Radius>()) {
      edit.set(handle, *radius,
               in_range(*radius, element[*radius] * (own_factors.x != 1 ? own_factors.x : own_factors.z)));
    }
  }
}

}  // namespace skulk
