#include "editors/compiler/level/camera_compiler.h"

#include "core/assets/level_types.h"
#include "core/assets/project.h"

namespace skulk {

namespace {

// Of a first-person camera.
constexpr float level_pitch = 0.5F;
constexpr float step_lag = 0.04F;

Curve plotted(const Element& element, const prop::Plot& property) {
  return Curve::parse(element[property]).value_or(Curve());
}

Easing easing_of(const Element& element, const EasingProperties& easing) {
  return {element[easing.shape], plotted(element, easing.curve)};
}

Vec3 looking_down(float yaw, float pitch) {
  return direction_of(yaw) * portable::cos(glm::radians(pitch)) - up * portable::sin(glm::radians(pitch));
}

RailDef compile_rail(const Project& project, const Element& element,
                     const std::function<Index(const Element&, const prop::Object&)>& target_of) {
  const RailType& type = rail_type;
  const Spline spline = type.spline(project.elements(), element);
  RailDef rail{{spline.line().begin(), spline.line().end()},
               {spline.distances().begin(), spline.distances().end()},
               {},
               element[type.driver],
               static_cast<std::uint8_t>(element[type.closed]),
               steps_in(element[type.seconds]),
               element[type.margin],
               element[type.top_speed]};
  for (const Handle handle : children_of(project, element.handle, rail_key_type)) {
    const Element& key = project[handle];
    rail.keys.push_back(
        {key[rail_key_type.at] / element[type.seconds], key.given(rail_key_type.field_of_view).value_or(0),
         key.given(rail_key_type.roll).value_or(infinity), target_of(key, rail_key_type.target),
         key.given(rail_key_type.look).value_or(Vec3(0))});
  }
  std::ranges::stable_sort(rail.keys, {}, &RailKey::share);
  return rail;
}

}  // namespace

CameraDef compile_camera(const Project& project, Handle camera, const IdIndex& objects,
                         const std::function<Index(Handle)>& number_of) {
  const Element& element = project[camera];
  const TypeDecl* declared = project.type_of(camera);
  const auto& type = dynamic_cast<const CameraType&>(*declared);
  const auto target_of = [&](const Element& holder, const prop::Object& property) {
    const Handle target = objects.find(holder[property]);
    return target == Handle::none ? no_index : number_of(target);
  };
  CameraDef def{
      .kind = type.kind,
      .is_everywhere = static_cast<std::uint8_t>(element[type.everywhere] && !element.given(type.zone)),
      .priority = element[type.priority],
      .blend = steps_in(element[type.blend]),
      .easing = easing_of(element, type.easing),
      .field_of_view = element[type.field_of_view],
      .blur = element[type.blur],
      .look_height = element[type.look_height]};
  if (const Handle zone = objects.find(element[type.zone]);
      zone != Handle::none && project.type_of(zone) == &zone_type)
    def.zone = zone_type.prism(project.elements(), project[zone]);
  if (type.kind == CameraKind::rail) {
    def.target = target_of(element, rail_type.target);
    def.rail = compile_rail(project, element, target_of);
    return def;
  }

  def.position = element[fixed_camera_type.position];
  def.facing = rotation_matrix(element[fixed_camera_type.rotation])[2];
  def.roll = element[fixed_camera_type.rotation].z;
  if (const auto* following = dynamic_cast<const FollowingCameraType*>(declared)) {
    def.lag = element[following->lag];
    def.avoids_walls = element[following->avoids_walls] ? 1 : 0;
  }
  if (type.kind == CameraKind::fixed) def.target = target_of(element, fixed_camera_type.target);
  if (type.kind == CameraKind::top_down) {
    def.facing = looking_down(yaw_of(def.facing), element[top_camera_type.pitch]);
    def.distance = element[top_camera_type.distance];
  }
  if (type.kind == CameraKind::first_person)
    std::tie(def.first_pitch, def.lag) = std::pair(level_pitch, step_lag);
  if (type.kind == CameraKind::orbit) {
    def.distances = plotted(element, orbit_camera_type.distance);
    def.heights = plotted(element, orbit_camera_type.height);
    def.first_pitch = element[orbit_camera_type.pitch];
    def.shoulder = element[orbit_camera_type.shoulder];
  }
  return def;
}

CameraDef default_camera(const Element& level) {
  return {.priority = std::numeric_limits<int>::min(),
          .blend = steps_per_second,
          .facing = looking_down(180, 60),
          .distance = level[level_type.camera_distance]};
}

CameraDef walking_camera(float yaw) {
  return {.kind = CameraKind::first_person,
          .priority = std::numeric_limits<int>::max(),
          .field_of_view = first_person_camera_type.field_of_view.value_of({}),
          .lag = step_lag,
          .facing = direction_of(yaw),
          .look_height = first_person_camera_type.look_height.value_of({}),
          .first_pitch = level_pitch};
}

TrackDef compile_track(const Project& project, Handle track) {
  const Element& element = project[track];
  const auto& type = dynamic_cast<const TrackType&>(*project.type_of(track));
  TrackDef def{.keys = {{}},
               .easing = easing_of(element, type.easing),
               .mode = element[type.mode],
               .pause = steps_in(element[type.pause]),
               .head_start = steps_in(element[type.head_start]),
               .waits = static_cast<std::uint8_t>(element[type.waits])};
  // The shares are metres or seconds, until the last is known.
  if (project.type_of(track) == &mover_type) {
    std::vector<Vec3> line = line_of(project.elements(), element);
    if (mover_type.is_closed(element) && !line.empty()) line.push_back(line.front());
    for (std::size_t i = 1; i < line.size(); ++i)
      def.keys.push_back(
          {def.keys.back().share + glm::distance(line[i - 1], line[i]), line[i] - line.front()});
    def.duration = steps_in(element[mover_type.seconds]);
    def.comes_when_called = element[mover_type.agents] == LiftUse::call ? 1 : 0;
  } else {
    for (const Handle pose : children_of(project, track, pose_type))
      def.keys.push_back(
          {project[pose][pose_type.at], project[pose][pose_type.offset], project[pose][pose_type.rotation]});
    std::ranges::stable_sort(def.keys, {}, &TrackKey::share);
    def.pivot = animated_type.frame(element);
    def.eases_each_key = 1;
    def.duration = std::max(steps_in(def.keys.back().share), 1U);
  }
  const float whole = def.keys.back().share;
  for (TrackKey& key : def.keys) key.share = whole > 0 ? key.share / whole : 0;
  return def;
}

}  // namespace skulk
