#include "editors/workbench/tools/grips.h"

#include <algorithm>

#include "editors/workbench/level/level_edits.h"

namespace skulk {
namespace {

Grip insertion_grip(LevelSession& level, Handle owner, std::size_t index, Vec3 position) {
  const auto press = [&level, owner, index, position](const Pointer& start) -> std::unique_ptr<Drag> {
    const auto added = std::make_shared<Handle>();
    auto drag = std::make_unique<EditDrag>(
        level.history, "Insert point",
        [&level, owner, index, added, start, reached = position](Transaction& edit,
                                                                 const Pointer& pointer) mutable {
          if (pointer.pixel != start.pixel) reached = ground_at(level, pointer).value_or(reached);
          *added = add_point(edit, owner, index, reached);
          return std::string();
        },
        [&level, added](const Pointer& /*pointer*/, bool /*moved*/) { level.selection.set({*added}); });
    drag->move(start);
    return drag;
  };
  return {{position, level.project.type_of(owner)->facts.colour, 6, "+", false, 0.85F},
          "Click or drag to insert a point.",
          press};
}

void add_insertion_grips(std::vector<Grip>& grips, LevelSession& level, Handle route) {
  const Project& project = level.project;
  const std::vector<Handle> points = children_of(project, route, route_point_type);
  const std::vector<Leg>& legs = level.navigation.legs(route);
  for (const Leg& leg : legs) {
    // A loop of two points has two legs in one place.
    if (points.size() == 2 && leg.from == 1) continue;
    grips.push_back(insertion_grip(level, route, project.elements().index_in_parent(points[leg.from]) + 1,
                                   point_along(leg.line, 0.5F)));
  }
  if (points.empty() || (points.size() > 2 && legs.size() == points.size())) return;
  const Vec3 last = position_of(project, points.back());
  const Vec3 heading = points.size() > 1
                           ? direction_of(yaw_of(last - position_of(project, points[points.size() - 2])))
                           : level.camera.right();
  grips.push_back(insertion_grip(level, route, Transaction::at_end,
                                 last + heading * (110 * level.camera.metres_per_pixel(last))));
}

Grip radius_grip(LevelSession& level, Handle object, const prop::Radius& radius) {
  const Vec3 centre = position_of(level.project, object);
  const auto update = [&level, &radius, object, centre](Transaction& edit, const Pointer& pointer) {
    if (const auto hit = intersect_plane(pointer.ray, centre, up)) {
      const double wanted = snap(glm::distance(*hit, centre), grid_step(level, pointer));
      edit.set(object, radius, static_cast<float>(std::clamp(wanted, radius.facts.min, radius.facts.max)));
    }
    return format_number(level.project[object][radius]) + " m";
  };
  return {{centre + level.camera.right() * level.project[object][radius],
           level.project.type_of(object)->facts.colour, 6, "", true},
          fmt::format("Drag to change the {}.", lower_case(radius.label())),
          [&level, update](const Pointer& /*start*/) {
            return std::make_unique<EditDrag>(level.history, "Resize", update);
          }};
}

/// Moves one face, and leaves the opposite one where it is.
Grip face_grip(LevelSession& level, Handle object, const PlacedType& type, int axis, float side) {
  const prop::Size& size_property = *type.find<prop::Size>();
  const Vec3 size = level.project[object][size_property];
  const Vec3 centre = level.project[object][type.position];
  const Vec3 outward = rotation_matrix(level.project[object][type.rotation])[axis] * side;
  const Ray line{centre + outward * (size[axis] / 2), outward};
  const auto press = [=, &level, &type, &size_property](const Pointer& start) {
    const float grabbed = closest_along(line, start.ray).value_or(0);
    return std::make_unique<EditDrag>(
        level.history, "Resize",
        [=, &level, &type, &size_property](Transaction& edit, const Pointer& pointer) {
          const float step = grid_step(level, pointer);
          const float pulled = snap(closest_along(line, pointer.ray).value_or(grabbed) - grabbed, step);
          Vec3 resized = size;
          resized[axis] =
              std::clamp(size[axis] + pulled, std::min(size[axis], std::max(step, 0.01F)), max_coordinate);
          edit.set(object, size_property, resized);
          translate(edit, {&object, 1}, outward * ((resized[axis] - size[axis]) / 2));
          return format_number(resized[axis]) + " m";
        });
  };
  return {{line.origin, colours::axes.at(static_cast<std::size_t>(axis)), 4.5F, "", true},
          "Drag to push or pull this face.",
          press};
}

void add_face_grips(std::vector<Grip>& grips, LevelSession& level, Handle object, const PlacedType& type) {
  const auto centre = level.camera.project(level.project[object][type.position]);
  for (int axis = 0; axis < 3 && centre; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      Grip grip = face_grip(level, object, type, axis, side);
      // One that would lie on the gizmo's centre, or on its opposite, could not be told apart.
      if (pixels_to(level.camera, *centre, grip.dot.position) > 2 * pick_reach)
        grips.push_back(std::move(grip));
    }
  }
}

}  // namespace

std::vector<Grip> grips_of(LevelSession& level) {
  const Project& project = level.project;
  const std::vector<Handle> selected = level.selected();
  if (selected.empty() || project.type_of(selected.front()) == nullptr) return {};
  const auto owner_of = [&](Handle handle) {
    return dynamic_cast<const ObjectType*>(project.type_of(handle)) != nullptr ? handle
                                                                               : project[handle].parent;
  };
  const Handle object = owner_of(selected.front());
  if (!std::ranges::all_of(selected, [&](Handle handle) { return owner_of(handle) == object; })) return {};

  std::vector<Grip> grips;
  const TypeDecl& type = *project.type_of(object);
  if (&type == &route_type) add_insertion_grips(grips, level, object);
  if (const auto* radius = type.find<prop::Radius>()) grips.push_back(radius_grip(level, object, *radius));
  if (const auto* placed = dynamic_cast<const PlacedType*>(&type);
      placed != nullptr && type.find<prop::Size>() != nullptr) {
    add_face_grips(grips, level, object, *placed);
  }
  return grips;
}

}  // namespace skulk
