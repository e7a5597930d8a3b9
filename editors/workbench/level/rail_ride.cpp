#include "editors/workbench/level/rail_ride.h"

#include "core/assets/level_types.h"
#include "editors/workbench/level/figures.h"

namespace skulk {

Handle selected_rail(const LevelSession& level) {
  const Handle object = level.selected_object();
  return object != Handle::none && level.project.type_of(object) == &rail_type &&
                 level.tracings[object].length > 0
             ? object
             : Handle::none;
}

Camera camera_on_rail(const LevelSession& level, Handle rail, float share, Vec2 picture_size) {
  const Element& element = level.project[rail];
  const Spline spline = rail_type.spline(level.project.elements(), element);
  const float along = share * spline.length();
  const Vec3 eye = spline.at(along);

  constexpr float glance = 0.25F;  // Metres to each side, over which its direction is taken.
  Vec3 target = eye + (spline.at(along + glance) - spline.at(along - glance)) * 20.0F;
  if (const Handle object = level.scene.target_of(rail, rail_type.target); object != Handle::none) {
    const Bounds bounds = level.scene.bounds_of(object);
    if (const auto figure = Figures(level).of(object)) {
      target = figure->position + up * (0.7F * figure->height);
    } else if (!bounds.empty()) {
      target = bounds.centre();
    }
  }
  Camera camera{.size = picture_size, .field_of_view = element[rail_type.field_of_view]};
  camera.look_from(eye, target);
  return camera;
}

}  // namespace skulk
