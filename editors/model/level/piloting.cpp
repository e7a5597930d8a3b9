#include "editors/model/level/piloting.h"

#include "core/assets/lookup.h"
#include "editors/model/level/shot_preview.h"
#include "editors/model/level/timelines.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {

namespace {

Vec3 to_centimetres(Vec3 metres) {
  return glm::round(metres * 100.0F) / 100.0F + 0.0F;
}

/// Metres along the rail to each of its points, and to its end if that is the first again.
std::vector<float> point_distances(const Project& project, Handle rail) {
  const Spline spline = rail_type.spline(project.elements(), project[rail]);
  std::vector<float> distances{0};
  for (std::size_t piece = 1; piece <= spline.pieces(); ++piece)
    distances.push_back(spline.distances()[piece * (spline.distances().size() - 1) / spline.pieces()]);
  return distances;
}

/// The place that lies as far between the same two points on a rail whose points have moved.
float matching_distance(std::span<const float> before, std::span<const float> after, float distance) {
  if (before.size() < 2) return 0;
  const auto piece = static_cast<std::size_t>(
                         std::upper_bound(before.begin() + 1, before.end() - 1, distance) - before.begin()) -
                     1;
  const float length = before[piece + 1] - before[piece];
  return glm::mix(after[piece], after[piece + 1], length > 0 ? (distance - before[piece]) / length : 0);
}

void key_rail(Transaction& edit, Handle rail, Handle point, const Camera& view) {
  /// The pace of a new rail, in m/s.
  constexpr float first_speed = 3;
  const Project& project = edit.project();
  const std::vector<float> before = point_distances(project, rail);
  const float old_seconds = project[rail][rail_type.seconds];
  const std::vector<Handle> points = children_of(project, rail, rail_point_type);
  const auto index = static_cast<std::size_t>(std::ranges::find(points, point) - points.begin());
  if (point == Handle::none) add_point(edit, rail, points.size(), to_centimetres(view.eye()));
  if (point != Handle::none) edit.set(point, rail_point_type.position, to_centimetres(view.eye()));

  // The ride keeps its speed, and each key its place among the points.
  const std::vector<float> after = point_distances(project, rail);
  if (after.back() > 0)
    edit.set(rail, rail_type.seconds,
             std::max(0.1F,
                      snap(after.back() * (before.back() > 0 ? old_seconds / before.back() : 1 / first_speed),
                           0.01F)));
  const auto time_at = [&](float distance) {
    return after.back() > 0 ? snap(distance / after.back() * project[rail][rail_type.seconds], 0.01F) : 0;
  };
  Handle key = Handle::none;
  for (const Handle old : children_of(project, rail, rail_key_type)) {
    edit.set(old, rail_key_type.at,
             time_at(matching_distance(before, after,
                                       project[old][rail_key_type.at] / old_seconds * before.back())));
    if (std::abs(project[old][rail_key_type.at] - time_at(after[index])) < 0.05F) key = old;
  }
  if (key == Handle::none) key = add_timed_part(edit, rail, rail_key_type, time_at(after[index]));
  edit.set(key, rail_key_type.target, "");
  edit.set(key, rail_key_type.look, to_centimetres(view.pivot - view.eye()));
  if (points.empty()) edit.set(rail, rail_type.field_of_view, view.field_of_view);
}

}  // namespace

bool can_pilot(const LevelSession& level) {
  const Handle object = level.selected_object();
  const TypeDecl* type = object == Handle::none ? nullptr : level.project.type_of(object);
  return !level.is_in_game && (type == &fixed_camera_type || type == &rail_type) && previewed_shot(level);
}

void set_piloting(LevelSession& level, bool pilots) {
  level.piloted = pilots ? level.selected_object() : Handle::none;
  if (!pilots) {
    level.camera.field_of_view = Camera().field_of_view;
    level.camera.roll = level.camera.blur = 0;
  }
  follow_piloted(level);
  level.view_changed();
}

void follow_piloted(LevelSession& level) {
  if (level.piloted == Handle::none) return;
  if (level.selected_object() != level.piloted || !can_pilot(level)) return set_piloting(level, false);
  Shot shot = previewed_shot(level)->shot;
  // Flying and orbiting go by the pivot's distance.
  constexpr float least_distance = 5;
  shot.target =
      shot.eye + (shot.target - shot.eye) *
                     std::max(1.0F, least_distance / std::max(glm::distance(shot.target, shot.eye), 1e-3F));
  level.camera = camera_for(shot, level.camera.size);
}

void settle_piloted(LevelSession& level) {
  const Handle camera = level.piloted;
  if (level.project.elements().find(camera) == nullptr || level.project.type_of(camera) != &fixed_camera_type)
    return;
  const Camera& view = level.camera;
  const Vec3 position = to_centimetres(view.eye());
  const Vec3 rotation(snap(view.pitch, 0.1F), snap(wrap_degrees(view.yaw), 0.1F),
                      level.project[camera][fixed_camera_type.rotation].z);
  level.history.apply("Pilot camera", [&](Transaction& edit) {
    edit.set(camera, fixed_camera_type.position, position);
    if (!level.project[camera].given(fixed_camera_type.target))
      edit.set(camera, fixed_camera_type.rotation, rotation);
  });
}

void key_rail_from_view(LevelSession& level) {
  const Project& project = level.project;
  Handle rail = level.selected_object();
  if (rail != Handle::none && project.type_of(rail) != &rail_type) rail = Handle::none;
  const std::vector<Handle> selected = level.selected();
  const Handle point =
      rail != Handle::none && selected.size() == 1 && project.type_of(selected[0]) == &rail_point_type
          ? selected[0]
          : Handle::none;
  const Camera view = level.camera;
  level.history.apply("Key rail from view", [&](Transaction& edit) {
    if (rail == Handle::none)
      rail = add_object(edit, level.home_for_new_objects(), rail_type, "rail", level.random);
    key_rail(edit, rail, point, view);
  });
  if (point == Handle::none) {
    level.selection.set({rail});
    level.playhead = project[rail][rail_type.seconds];
  }
  level.camera = view;
  level.view_changed();
}

}  // namespace skulk
