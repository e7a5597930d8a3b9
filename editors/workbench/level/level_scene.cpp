#include "editors/workbench/level/level_scene.h"

namespace skulk {

LevelScene::LevelScene(const Project& project, Handle level, MeshSource& meshes)
    : project_(project), level_(level), meshes_(meshes) {
  refresh();
}

void LevelScene::refresh() {
  for (const Handle object : objects_of(project_, level_)) update(object);
}

void LevelScene::apply(const Changes& changes) {
  for (const Change& change : changes) {
    if (!change.before || !change.after || change.before->id() != change.after->id() ||
        change.handle == level_)
      ids_.reset();
    if (!change.after || project_.elements().is_within(change.handle, level_)) update(change.handle);
  }
}

void LevelScene::update(Handle object) {
  const Element* element = project_.elements().find(object);
  const auto* type = element == nullptr ? nullptr : dynamic_cast<const ObjectType*>(project_.type_of(object));
  const auto* solid_type = dynamic_cast<const SolidType*>(type);
  if (type != nullptr && solid_type == nullptr) {
    markup_.insert(object);
    return;
  }
  markup_.erase(object);

  Shape shape;
  if (solid_type != nullptr) {
    const auto* tint = type->find<prop::Tint>();
    shape = {solid_type->solid(*element, meshes_), tint != nullptr ? (*element)[*tint] : Colour{0xffffff}};
  }
  const auto old = shapes_.find(object);
  const bool was_there = old != shapes_.end();
  if (was_there ? old->second == shape : !shape.solid.mesh) return;
  const bool moved = !was_there || old->second.solid != shape.solid;
  const auto id = static_cast<std::uint32_t>(object);
  if (shape.solid.mesh) {
    if (moved) collision_.put(id, shape.solid);
    shapes_[object] = std::move(shape);
  } else {
    collision_.remove(id);
    shapes_.erase(old);
  }
  shape_changed(object);
  if (moved) geometry_changed();
}

const IdIndex& LevelScene::ids() const {
  if (!ids_) ids_.emplace(project_, objects_of(project_, level_));
  return *ids_;
}

Bounds LevelScene::bounds_of(Handle handle) const {
  Bounds bounds;
  for (const Handle each : project_.elements().subtree(handle)) {
    const TypeDecl* type = project_.type_of(each);
    if (const auto shape = shapes_.find(each); shape != shapes_.end()) {
      bounds.add(shape->second.solid.bounds());
    } else if (const auto* position = type == nullptr ? nullptr : type->find<prop::Position>()) {
      bounds.add(project_[each][*position]);
    }
  }
  return bounds;
}

}  // namespace skulk
