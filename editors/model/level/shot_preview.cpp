#include "editors/model/level/shot_preview.h"

#include "core/assets/level_types.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/compiler/level/camera_compiler.h"
#include "editors/model/level/figures.h"
#include "editors/model/level/markup.h"
#include "editors/model/level/scene_terrain.h"
#include "editors/model/level/timelines.h"
#include "runtime/mechanics/shadow_walking/shadows.h"
#include "runtime/systems/camera/rig.h"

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
Vec3 preview_player_for(const LevelSession& level, Handle camera) {
  const Handle player = first_player(level);
  if (level.play != nullptr && player != Handle::none) return Figures(level).of(player)->position;
  const Handle zone = camera == Handle::none
                          ? Handle::none
                          : level.scene.target_of(
                                camera, dynamic_cast<const CameraType&>(*level.project.type_of(camera)).zone);
  return level.preview_player.value_or(anchor_of(level, zone != Handle::none ? zone : player));
}

/// Cameras whose targets are handles.
class Rehearsed {
 public:
  Rehearsed(const LevelSession& level, Vec3 preview_player)
      : level_(level),
        terrain_(terrain_of(level)),
        filming{.player = preview_player, .terrain = *terrain_, .target_of = [this](Index target) {
                  return place_of(static_cast<Handle>(target));
                }} {
    for (const LitWall& wall : lit_walls_of(level))
      filming.side_subject = filming.side_subject ? filming.side_subject : shadow_of(wall, preview_player);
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
  FilmedScene filming;
};

PreviewedShot shot_by_zones(const LevelSession& level) {
  const Vec3 preview_player = preview_player_for(level, Handle::none);
  Rehearsed rehearsed(level, preview_player);
  std::vector<Handle> handles = objects_of(level.project, level.root);
  std::erase_if(handles, [&](Handle object) { return !can_film(level, object); });
  std::ranges::stable_sort(handles, {}, [&](Handle handle) { return level.project[handle].id(); });
  std::vector<CameraDef> cameras;
  for (const Handle handle : handles) cameras.push_back(rehearsed.compile(handle));
  cameras.push_back(default_camera(level.project[level.root]));
  const Index chosen = choose_camera(cameras, preview_player, no_index);
  const Handle camera = chosen < handles.size() ? handles[chosen] : Handle::none;
  return {rehearsed.settle(cameras[chosen]).shot, camera,
          camera == Handle::none ? "The level's own" : std::string(level.project[camera].id()),
          preview_player};
}

void draw_orbit_curve(Overlay& overlay, const LevelSession& level, Handle orbit, Vec3 preview_player) {
  constexpr int pieces = 20;
  Rehearsed rehearsed(level, preview_player);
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

  const Vec3 preview_player = preview_player_for(level, object);
  Rehearsed rehearsed(level, preview_player);
  const CameraDef camera = rehearsed.compile(object);
  const bool is_rail = camera.kind == CameraKind::rail;
  const Shot shot =
      is_rail ? shot_on_rail(camera, rehearsed.filming,
                             camera.rail.length() *
                                 std::min(level.playhead / seconds_of_object(level.project, object), 1.0F))
              : rehearsed.settle(camera).shot;
  return PreviewedShot{
      shot, object, std::string(level.project[object].id()),
      is_rail && camera.rail.driver == RailDriver::time ? std::nullopt : std::optional(preview_player)};
}

Camera camera_for(const Shot& shot, Vec2 picture_size) {
  Camera camera{
      .size = picture_size, .field_of_view = shot.field_of_view, .roll = shot.roll, .blur = shot.blur};
  camera.look_from(shot.eye, shot.target);
  return camera;
}

void move_preview_player(LevelSession& level, Vec3 feet) {
  level.preview_player = feet;
  if (const Handle object = level.selected_object(); can_film(level, object)) {
    Rehearsed rehearsed(level, feet);
    if (const CameraDef camera = rehearsed.compile(object); camera.rail.driver == RailDriver::player)
      level.playhead =
          rehearsed.settle(camera).along / camera.rail.length() * seconds_of_object(level.project, object);
  }
  level.view_changed();
}

void draw_preview_player(Overlay& overlay, const LevelSession& level, Vec3 feet) {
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
  if (!previewed->preview_player) return;
  draw_preview_player(overlay, level, *previewed->preview_player);
  if (previewed->camera != Handle::none && level.project.type_of(previewed->camera) == &orbit_camera_type)
    draw_orbit_curve(overlay, level, previewed->camera, *previewed->preview_player);
}

}  // namespace skulk
