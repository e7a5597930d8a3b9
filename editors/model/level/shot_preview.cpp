#include "editors/model/level/shot_preview.h"

#include "core/assets/level_types.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/compiler/level/camera_compiler.h"
#include "editors/model/level/figures.h"
#include "editors/model/level/markup.h"
#include "editors/model/level/scene_terrain.h"
#include "editors/model/level/timelines.h"
#include "runtime/systems/camera/rig.h"
#include "runtime/systems/physics/shadows.h"

namespace skulk {

namespace {

bool can_film(const LevelSession& level, Handle object) {
  const TypeDecl* type = object == Handle::none ? nullptr : level.project.type_of(object);
  return dynamic_cast<const CameraType*>(type) != nullptr &&
         (type != &rail_type || level.tracings[object].length > 0);
}

Handle first_player(const LevelSession& level) {
  const auto& markup = level.scene.markup();
  const auto found = std::ranges::find(markup, player_type.facts.tag, [&](const auto& entry) {
    return std::string_view(level.project[entry.first].tag);
  });
  return found == markup.end() ? Handle::none : found->first;
}

/// Where it was put; or else in the camera's zone, at the player, or at the origin.
Vec3 stand_in_for(const LevelSession& level, Handle camera) {
  const Handle player = first_player(level);
  if (level.play != nullptr && player != Handle::none) return Figures(level).of(player)->position;
  const Handle zone = camera == Handle::none
                          ? Handle::none
                          : level.scene.target_of(
                                camera, dynamic_cast<const CameraType&>(*level.project.type_of(camera)).zone);
  return level.stand_in.value_or(anchor_of(level, zone != Handle::none ? zone : player));
}

/// Cameras whose targets are handles.
class Rehearsed {
 public:
  Rehearsed(const LevelSession& level, Vec3 stand_in)
      : level_(level),
        terrain_(terrain_of(level)),
        filming{.player = stand_in, .terrain = *terrain_, .target_of = [this](Index target) {
                  return place_of(static_cast<Handle>(target));
                }} {
    for (const LitWall& wall : terrain_->lit_walls())
      filming.shadow = filming.shadow ? filming.shadow : shadow_of(wall, stand_in);
  }

  [[nodiscard]] CameraDef compile(Handle camera) const {
    return compile_camera(level_.project, camera, level_.scene.ids(),
                          [](Handle target) { return static_cast<Index>(target); });
  }

  Rig settle(const CameraDef& camera) {
    Rig rig;
    filming.orbit = first_orbit(camera);
    run_rig(camera, filming, rig);
    return rig;
  }

 private:
  [[nodiscard]] Vec3 place_of(Handle target) const {
    const auto figure = Figures(level_).of(target);
    if (!figure)
      return level_.project.type_of(target)->find<prop::Position>() != nullptr
                 ? shown_position(level_, target)
                 : anchor_of(level_, target);
    return (level_.project.type_of(target) == &player_type ? *filming.player : figure->position) +
           up * (0.7F * figure->height);
  }

  const LevelSession& level_;
  std::unique_ptr<Terrain> terrain_;

 public:
  CameraDirector filming;
};

PreviewedShot shot_by_zones(const LevelSession& level) {
  const Vec3 stand_in = stand_in_for(level, Handle::none);
  Rehearsed rehearsed(level, stand_in);
  std::vector<Handle> handles = objects_of(level.project, level.root);
  std::erase_if(handles, [&](Handle object) { return !can_film(level, object); });
  std::ranges::stable_sort(handles, {}, [&](Handle handle) { return level.project[handle].id(); });
  std::vector<CameraDef> cameras;
  for (const Handle handle : handles) cameras.push_back(rehearsed.compile(handle));
  cameras.push_back(usual_camera(level.project[level.root]));
  const Index chosen = choose_camera(cameras, stand_in, no_index);
  const Handle camera = chosen < handles.size() ? handles[chosen] : Handle::none;
  return {rehearsed.settle(cameras[chosen]).shot, camera,
          camera == Handle::none ? "The level's own" : std::string(level.project[camera].id()), stand_in};
}

void draw_orbit_curve(Overlay& overlay, const LevelSession& level, Handle orbit, Vec3 stand_in) {
  constexpr int pieces = 20;
  Rehearsed rehearsed(level, stand_in);
  CameraDef camera = rehearsed.compile(orbit);
  camera.avoids_walls = 0;
  Overlay::Stroke curve{.colour = camera_colour, .dashed = true};
  for (int piece = 0; piece <= pieces; ++piece) {
    camera.first_pitch = static_cast<float>(piece) / pieces;
    curve.points.push_back(rehearsed.settle(camera).shot.eye);
  }
  overlay.strokes.push_back(std::move(curve));
}

}  // namespace

std::optional<PreviewedShot> previewed_shot(const LevelSession& level) {
  if (level.is_in_game) return std::nullopt;
  if (level.previews_zones) return shot_by_zones(level);
  const Handle object = level.selected_object();
  if (object != Handle::none && level.play != nullptr && level.project.type_of(object) == &sequence_type)
    return PreviewedShot{level.play->world().state().camera.shot, Handle::none,
                         std::string(level.project[object].id())};
  if (!can_film(level, object)) return std::nullopt;

  const Vec3 stand_in = stand_in_for(level, object);
  Rehearsed rehearsed(level, stand_in);
  const CameraDef camera = rehearsed.compile(object);
  const bool is_rail = camera.kind == CameraKind::rail;
  const Shot shot =
      is_rail ? shot_on_rail(camera, rehearsed.filming,
                             camera.rail.length() *
                                 std::min(level.playhead / seconds_of_object(level.project, object), 1.0F))
              : rehearsed.settle(camera).shot;
  return PreviewedShot{
      shot, object, std::string(level.project[object].id()),
      is_rail && camera.rail.driver == RailDriver::time ? std::nullopt : std::optional(stand_in)};
}

Camera camera_for(const Shot& shot, Vec2 picture_size) {
  Camera camera{
      .size = picture_size, .field_of_view = shot.field_of_view, .roll = shot.roll, .blur = shot.blur};
  camera.look_from(shot.eye, shot.target);
  return camera;
}

void move_stand_in(LevelSession& level, Vec3 feet) {
  level.stand_in = feet;
  if (const Handle object = level.selected_object(); can_film(level, object)) {
    Rehearsed rehearsed(level, feet);
    if (const CameraDef camera = rehearsed.compile(object); camera.rail.driver == RailDriver::player)
      level.playhead =
          rehearsed.settle(camera).along / camera.rail.length() * seconds_of_object(level.project, object);
  }
  level.view_changed();
}

void draw_stand_in(Overlay& overlay, const LevelSession& level, Vec3 feet) {
  if (level.play != nullptr) return;
  const Handle player = first_player(level);
  Figure figure =
      player != Handle::none ? *Figures(level).of(player) : Figures(level).of(player_type, player_word);
  if (player != Handle::none && figure.position == feet) return;
  figure.position = feet;
  overlay.figures.push_back(figure);
}

void draw_previewed_shot(Overlay& overlay, const LevelSession& level) {
  const auto previewed = previewed_shot(level);
  if (!previewed) return;
  const Camera camera = camera_for(previewed->shot, {16, 9});
  const float reach = 45 * level.camera.metres_per_pixel(camera.eye());
  std::vector<Vec3> frame;
  for (const Vec2 corner : {Vec2(0, 0), Vec2(16, 0), Vec2(16, 9), Vec2(0, 9), Vec2(0, 0)}) {
    frame.push_back(camera.ray(corner).at(reach));
    overlay.strokes.push_back({{camera.eye(), frame.back()}, colours::white, 1});
  }
  overlay.strokes.push_back({.points = frame, .colour = colours::white, .fill = 0.2F});
  if (!previewed->stand_in) return;
  draw_stand_in(overlay, level, *previewed->stand_in);
  if (previewed->camera != Handle::none && level.project.type_of(previewed->camera) == &orbit_camera_type)
    draw_orbit_curve(overlay, level, previewed->camera, *previewed->stand_in);
}

}  // namespace skulk
