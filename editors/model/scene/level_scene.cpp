#include "editors/model/scene/level_scene.h"

#include <set>

#include "core/assets/animation_lookup.h"
#include "core/assets/level_types.h"
#include "core/base/archive.h"
#include "editors/compiler/models/level_geometry.h"

namespace skulk {

namespace {

std::uint32_t collision_id(Handle object, std::size_t hull) {
  return static_cast<std::uint32_t>(static_cast<std::size_t>(object) * Geometry::hull_count + hull);
}
Handle object_with(std::uint32_t id) {
  return static_cast<Handle>(id / Geometry::hull_count);
}
Use use_with(std::uint32_t id) {
  return Geometry::use_of_hull(id % Geometry::hull_count);
}

}  // namespace

bool is_flagged(const Project& project, Handle handle, const prop::Flag& flag) {
  for (const Element* element = &project[handle]; element->parent != Handle::none;
       element = &project[element->parent]) {
    if (element->attribute(flag.name) != nullptr && (*element)[flag]) return true;
  }
  return false;
}

LevelScene::LevelScene(const Project& project, Handle level, GeometrySource& source)
    : project_(project), level_(level), cuts_(project, level, source) {
  for (const Handle object : objects_of(project_, level_)) update(object);
}

void LevelScene::refresh() {
  const std::vector<Handle> objects = objects_of(project_, level_);
  for (const Handle object : objects) cuts_.update(object);
  for (const Handle object : objects) update(object);
}

void LevelScene::set_filter(ViewFilter filter) {
  const ViewFilter old = std::exchange(filter_, std::move(filter));
  for (const Handle object : objects_of(project_, level_)) {
    if (old.hides(project_, object) != hides(object)) update(object);
  }
  filter_changed();
}

bool LevelScene::changes_references(const Change& change) const {
  if (!change.before || !change.after || change.before->tag != change.after->tag) return true;
  const TypeDecl* type = project_.type_of(change.handle);
  return type != nullptr && std::ranges::any_of(type->properties(), [&](const PropertyDecl* property) {
           const bool is_name = property->kind == PropertyKind::id ||
                                property->kind == PropertyKind::object ||
                                property->kind == PropertyKind::archetype;
           return is_name && change.before->text(property->name) != change.after->text(property->name);
         });
}

void LevelScene::apply(const Changes& changes, bool is_gesture) {
  std::set<Handle> touched;
  bool names_changed = false;
  for (const Change& change : changes) {
    if (change.after && !project_.elements().is_within(change.handle, level_)) continue;
    names_changed = names_changed || change.handle == level_ || changes_references(change);
    // A part that goes changes its object too, so that is among the changes.
    touched.insert(change.after ? object_of(project_, change.handle) : change.handle);

    const bool affects_contents =
        change.before && change.after && holds_objects(project_.type_of(change.handle)) &&
        (change.before->parent != change.after->parent ||
         change.before->text(box_type.follows.name) != change.after->text(box_type.follows.name) ||
         (*change.before)[group_type.hidden] != (*change.after)[group_type.hidden]);
    for (const Handle inner : affects_contents ? objects_of(project_, change.handle) : std::vector<Handle>())
      touched.insert(inner);
  }
  if (names_changed) {
    ids_.reset();
    users_.reset();
    references_changed();
  }
  touched.erase(Handle::none);
  touched.merge(update_cuts(touched));
  if (!is_gesture) touched.merge(std::exchange(postponed_, {}));
  for (const Handle object : touched) update(object, is_gesture);
}

std::set<Handle> LevelScene::update_cuts(const std::set<Handle>& objects) {
  std::set<Handle> reached;
  for (const Handle object : objects) {
    for (const Bounds& box : cuts_.update(object)) {
      for (const Handle solid : solids_near(box)) reached.insert(solid);
    }
  }
  // One that was cut away whole has nothing left to be found by.
  reached.insert(vanished_.begin(), vanished_.end());
  return reached;
}

LevelScene::Shape LevelScene::shape_after_cuts(Handle object, bool is_gesture) {
  /// Cutting this many takes a few milliseconds.
  constexpr std::size_t most_triangles_in_a_gesture = 5000;
  const TypeDecl* type = project_.type_of(object);
  const auto old = shapes_.find(object);
  const bool waits = is_gesture && old != shapes_.end() && type == &mesh_type &&
                     !is_cut(type, project_[object]) &&
                     old->second.placed.geometry->triangle_count() > most_triangles_in_a_gesture;
  PlacedGeometry placed = waits ? cuts_.whole_geometry_of(object) : cuts_.geometry_of(object);
  if (waits) {
    placed.geometry = old->second.placed.geometry;
    postponed_.insert(object);
  }
  if (!placed.geometry || placed.geometry->bounds.empty()) return {};
  if (placed.geometry->triangle_count() == 0) vanished_.insert(object);
  const auto* tint = type->find<prop::Tint>();
  return {placed, tint != nullptr ? project_[object][*tint] : Colour{0xffffff}, hides(object),
          type == &terrain_type};
}

void LevelScene::update(Handle object, bool is_gesture) {
  const Element* element = project_.elements().find(object);
  const TypeDecl* type = element == nullptr ? nullptr : project_.type_of(object);
  const auto* solid_type = dynamic_cast<const SolidType*>(type);
  vanished_.erase(object);
  update_shape(object, solid_type != nullptr ? shape_after_cuts(object, is_gesture) : Shape());
  const bool is_markup =
      solid_type == nullptr || is_cut(type, *element) || dynamic_cast<const PropType*>(type) != nullptr;
  if (type != nullptr && is_markup && !hides(object) && !holds_objects(type)) {
    markup_[object] = bounds_of(object);
  } else {
    markup_.erase(object);
  }

  BakeInput own;
  if (type != nullptr) add_navigation_marks(own, project_, object);
  const bool is_carried = solid_type != nullptr && follower_of(project_, object) != Handle::none;
  // A mover's path and what it carries may make a lift.
  std::uint64_t lift = is_carried ? hash_bytes(project_[follower_of(project_, object)][box_type.follows]) : 0;
  if (type == &mover_type)
    lift = hash_of(line_of(project_.elements(), *element),
                   hash_bytes(element->id(), 4 * static_cast<unsigned>((*element)[mover_type.mode]) +
                                                 static_cast<unsigned>((*element)[mover_type.agents])));
  const std::uint64_t role = type != nullptr && is_unwalkable(project_, object) ? hash_of(lift, 1) : lift;
  if (!traits_of(type).is_baked && own.volumes.empty() && role == 0) {
    if (navigation_marks_.erase(object) > 0) bake_input_changed();
  } else if (const std::uint64_t hash = hash_of(
                 own.volumes,
                 hash_of(own.links, hash_of(own.seeds, hash_of(own.cover, hash_of(own.cover_vetoes, role)))));
             std::exchange(navigation_marks_[object], hash) != hash) {
    bake_input_changed();
  }
  object_changed(object);
}

void LevelScene::update_shape(Handle object, const Shape& shape) {
  const auto found = shapes_.find(object);
  const Shape old = found == shapes_.end() ? Shape() : found->second;
  if (old == shape) return;
  if (old.hidden != shape.hidden) hiding_key_ ^= hash_of(object);

  bool is_obstacle_changed = false;
  for (std::size_t hull = 0; hull < Geometry::hull_count; ++hull) {
    const Solid solid = shape.placed.hull(hull);
    if (solid == old.placed.hull(hull)) continue;
    solid.mesh ? collision_.put(collision_id(object, hull), solid)
               : collision_.remove(collision_id(object, hull));
    is_obstacle_changed = is_obstacle_changed || Geometry::use_of_hull(hull) != Use::drawn;
  }
  if (shape.placed.geometry) {
    shapes_[object] = shape;
  } else {
    shapes_.erase(object);
  }
  shape_changed(object);
  if (is_obstacle_changed) bake_input_changed();
}

Bounds LevelScene::bounds_of(Handle handle) const {
  Bounds bounds;
  for (const Handle each : project_.elements().subtree(handle)) {
    const TypeDecl* type = project_.type_of(each);
    const Element& element = project_[each];
    if (const auto shape = shapes_.find(each); shape != shapes_.end()) {
      bounds.add(shape->second.placed.bounds());
    } else if (is_cut(type, element)) {
      if (const PlacedGeometry space = cuts_.whole_geometry_of(each); space.geometry)
        bounds.add(space.bounds());
    } else if (const auto* volume = dynamic_cast<const VolumeType*>(type)) {
      if (Bounds own = volume->prism(project_.elements(), element).bounds(); !own.empty())
        bounds.add({own.min + up * Prism::footing, own.max});
    } else if (const auto* position = type == nullptr ? nullptr : type->find<prop::Position>();
               position != nullptr && (type != &instance_type || element.children.empty())) {
      const auto* radius = type->find<prop::Radius>();
      bounds.add(Bounds{element[*position], element[*position]}.grown(
          radius != nullptr && !type->facts.traits.shines ? Vec3(1, 0, 1) * element[*radius] : Vec3(0)));
    }
  }
  return bounds;
}

const IdIndex& LevelScene::ids() const {
  if (!ids_) ids_.emplace(project_, objects_of(project_, level_));
  return *ids_;
}

Handle LevelScene::target_of(Handle holder, const PropertyDecl& reference) const {
  const auto text = project_[holder].text(reference.name);
  const Handle target =
      text && reference.kind == PropertyKind::object ? ids().find(trim(*text)) : Handle::none;
  return target != Handle::none && (reference.facts.of.empty() || project_[target].tag == reference.facts.of)
             ? target
             : Handle::none;
}

std::span<const Handle> LevelScene::users_of(Handle object) const {
  if (!users_) {
    users_.emplace();
    for (const Handle user : objects_of(project_, level_)) {
      for (const PropertyDecl* property : project_.type_of(user)->properties()) {
        if (const Handle target = target_of(user, *property); target != Handle::none)
          (*users_)[target].push_back(user);
      }
    }
  }
  const auto found = users_->find(object);
  return found == users_->end() ? std::span<const Handle>() : found->second;
}

SolidFilter LevelScene::filter_for(Matter matter, const ObjectFilter& accept) const {
  return
      [this, &accept, matter, other = matter == Matter::drawn ? Use::solid : Use::drawn](std::uint32_t id) {
        return use_with(id) != other && (matter == Matter::baked || !shapes_.at(object_with(id)).hidden) &&
               (!accept || accept(object_with(id)));
      };
}

std::optional<LevelScene::Hit> LevelScene::cast(const Ray& ray, float reach, Matter matter,
                                                const ObjectFilter& accept) const {
  const auto hit = collision_.cast(ray, reach, Faces::front, filter_for(matter, accept));
  return hit ? std::optional(Hit{*hit, object_with(hit->id)}) : std::nullopt;
}

std::vector<Triangle> LevelScene::triangles_in(const Bounds& box, Matter matter,
                                               const ObjectFilter& accept) const {
  return collision_.triangles_in(box, filter_for(matter, accept));
}

std::optional<LevelScene::Hit> LevelScene::cast_two_sided(const Ray& ray, float reach) const {
  const auto hit =
      collision_.cast(ray, reach, Faces::both, [](std::uint32_t id) { return use_with(id) != Use::drawn; });
  return hit ? std::optional(Hit{*hit, object_with(hit->id)}) : std::nullopt;
}

std::vector<Handle> LevelScene::solids_near(const Bounds& box) const {
  std::vector<Handle> solids;
  for (const std::uint32_t id : collision_.ids_in(box)) {
    if (solids.empty() || solids.back() != object_with(id)) solids.push_back(object_with(id));
  }
  return solids;
}

Handle LevelScene::solid_across(std::span<const Vec3> line) const {
  for (std::size_t i = 1; i < line.size(); ++i) {
    const float length = glm::distance(line[i - 1], line[i]);
    if (length == 0) continue;
    // A ray misses a face that it ends on, so the pieces overlap.
    const float overlap = i + 1 < line.size() ? 1e-3F : 0;
    const auto hit =
        collision_.cast({line[i - 1], (line[i] - line[i - 1]) / length}, length + overlap, Faces::both,
                        [this](std::uint32_t id) {
                          return use_with(id) != Use::solid && shapes_.at(object_with(id)).placed.is_solid;
                        });
    if (hit) return object_with(hit->id);
  }
  return Handle::none;
}

}  // namespace skulk
