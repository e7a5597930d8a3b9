#include "runtime/systems/camera/rig.h"

#include <algorithm>

#include "core/base/spline.h"
#include "runtime/systems/physics/sweep.h"

namespace skulk {

namespace {

Shot orbit_shot(const CameraDef& camera, Vec2 orbit, Vec3 feet) {
  // Eye and target both move over, so the view stays parallel to the player's course.
  const Vec3 base = feet + direction_of(orbit.x - 90) * camera.shoulder;
  const float distance = std::max(camera.distances.at(orbit.y), 0.05F);
  return {base - direction_of(orbit.x) * distance + up * camera.heights.at(orbit.y),
          base + up * camera.look_height};
}

Shot first_person_shot(Vec2 orbit, Vec3 eye) {
  /// From straight up to straight down, less a little at each end.
  constexpr float range = 170;
  constexpr float focus = 10;
  const Vec3 tilt = direction_of((orbit.y - 0.5F) * range);
  return {eye, eye + (direction_of(orbit.x) * tilt.z - up * tilt.x) * focus};
}

Shot side_shot(const CameraDef& camera, Vec3 subject, Vec3 body) {
  // Of the way to the picture's top edge.
  constexpr float usable = 0.6F;
  const auto depth_of = [&](Vec3 point) {
    return std::max(glm::dot(point - camera.position, camera.facing), 0.5F);
  };
  const auto in_plane = [&](Vec3 point) {
    return point - camera.facing * glm::dot(point - camera.position, camera.facing);
  };
  const Vec3 aside = in_plane(subject) - in_plane(body);
  const float room = usable * depth_of(body) * portable::tan(glm::radians(camera.field_of_view / 2));
  const Vec3 eye = in_plane(body) + aside * (room / std::max(room, glm::length(aside)));
  return {eye, eye + camera.facing * depth_of(subject)};
}

/// Draws in at once, and lets out slowly.
void avoid_walls(const Terrain& terrain, Vec3 head, Rig& rig) {
  constexpr float lens_radius = 0.25F;
  constexpr float recovery = 4;  // m/s
  const Vec3 arm = rig.shot.eye - head;
  const float length = std::max(glm::length(arm), 1e-3F);
  const auto wall = sweep_ball(terrain, head, lens_radius, arm);
  const float free = wall ? std::max(wall->distance / length, 0.02F) : 1;
  rig.boom = rig.age == 0 ? free : std::min(free, rig.boom + recovery * step_seconds / length);
  rig.shot.eye = head + arm * rig.boom;
  rig.shot.target = glm::mix(head, rig.shot.target, rig.boom);
}

/// The way from one distance along a rail to another, which on a closed one is the shorter.
float way_along(const RailDef& rail, float from, float to) {
  return rail.is_closed != 0 && rail.length() > 0 ? std::remainder(to - from, rail.length()) : to - from;
}

/// It changes to another stretch only if that is nearer by the margin, so a hairpin does not make it dither.
float nearest_on_rail(const RailDef& rail, Vec3 player, std::optional<float> last) {
  constexpr float same_stretch = 3;
  std::pair best(infinity, 0.0F);
  for (std::size_t i = 1; i < rail.line.size(); ++i) {
    const float share = closest_on_segment(player, rail.line[i - 1], rail.line[i]);
    const float along = glm::mix(rail.distances[i - 1], rail.distances[i], share);
    const float penalty = last && std::abs(way_along(rail, *last, along)) > same_stretch ? rail.margin : 0;
    best = std::min(
        best, {glm::distance(player, glm::mix(rail.line[i - 1], rail.line[i], share)) + penalty, along});
  }
  return best.second;
}

void ride_rail(const RailDef& rail, std::optional<Vec3> player, Rig& rig) {
  if (rail.driver == RailDriver::time || !player) {
    const Step time = rail.is_closed != 0 ? rig.age % rail.duration : std::min(rig.age, rail.duration);
    rig.along = rail.length() * static_cast<float>(time) / static_cast<float>(rail.duration);
    return;
  }
  rig.nearest = nearest_on_rail(rail, *player, rig.age == 0 ? std::nullopt : std::optional(rig.nearest));
  if (rig.age == 0) rig.along = rig.nearest;
  // The margin shrinks towards the ends, or they could not be reached.
  const float margin =
      rail.is_closed != 0 ? rail.margin
                          : std::max(0.0F, std::min({rail.margin, rig.nearest, rail.length() - rig.nearest}));
  const float way = way_along(rail, rig.along, rig.nearest);
  const float most = rail.top_speed * step_seconds;
  rig.along += std::clamp(way - std::clamp(way, -margin, margin), -most, most);
  if (rail.is_closed != 0 && rail.length() > 0) rig.along = glm::mod(rig.along, rail.length());
}

/// Goes smoothly from `first`, at the start, through each key for which `given` has a value.
template <class Value, class Given>
Value keyed(std::span<const RailKey> keys, float share, Value first, const Given& given) {
  float since = 0;
  for (const RailKey& key : keys) {
    const std::optional<Value> value = given(key);
    if (!value) continue;
    if (key.share > share)
      return glm::mix(first, *value, eased(FadeCurve::smooth, (share - since) / (key.share - since)));
    first = *value;
    since = key.share;
  }
  return first;
}

}  // namespace

Vec3 RailDef::at(float distance) const {
  return point_at_distance(line, distances, distance);
}

Index choose_camera(std::span<const CameraDef> cameras, std::optional<Vec3> player, Index current) {
  const auto rank = [&](Index index) {
    return std::tuple(cameras[index].priority, !cameras[index].zone.outline.empty(), index == current);
  };
  Index best = no_index;
  for (Index index = 0; index < cameras.size(); ++index) {
    const Prism& zone = cameras[index].zone;
    const bool applies =
        zone.outline.empty() ? cameras[index].is_everywhere != 0 : player && zone.contains(*player);
    if (applies && (best == no_index || rank(index) > rank(best))) best = index;
  }
  return best;
}

Shot shot_on_rail(const CameraDef& camera, const FilmedScene& filming, float along) {
  constexpr float glance = 0.25F;  // Metres to each side, over which its direction is taken.
  const RailDef& rail = camera.rail;
  const Vec3 eye = rail.at(along);
  const Vec3 usual = camera.target != no_index ? filming.target_of(camera.target)
                     : rail.driver == RailDriver::player && filming.player
                         ? *filming.player + up * camera.look_height
                         : eye + (rail.at(along + glance) - rail.at(along - glance)) * 20.0F;
  const float share = rail.length() > 0 ? along / rail.length() : 0;
  return {
      eye,
      keyed(rail.keys, share, usual,
            [&](const RailKey& key) {
              if (key.target != no_index) return std::optional(filming.target_of(key.target));
              return key.look != Vec3(0) ? std::optional(rail.at(key.share * rail.length()) + key.look)
                                         : std::nullopt;
            }),
      keyed(rail.keys, share, 0.0F,
            [](const RailKey& key) { return key.roll < infinity ? std::optional(key.roll) : std::nullopt; }),
      keyed(rail.keys, share, camera.field_of_view,
            [](const RailKey& key) {
              return key.field_of_view > 0 ? std::optional(key.field_of_view) : std::nullopt;
            }),
      camera.blur};
}

void run_rig(const CameraDef& camera, const FilmedScene& filming, Rig& rig) {
  const Vec3 feet = filming.player.value_or(camera.position);
  const Vec3 subject = camera.kind == CameraKind::side ? filming.side_subject.value_or(feet) : feet;
  rig.followed = rig.age == 0 || camera.lag == 0
                     ? subject
                     : glm::mix(subject, rig.followed, portable::exp(-step_seconds / camera.lag));
  const Vec3 rise = up * camera.look_height;
  switch (camera.kind) {
    case CameraKind::orbit: rig.shot = orbit_shot(camera, filming.orbit, rig.followed); break;
    // Only the height lags, which smooths steps.
    case CameraKind::first_person:
      rig.shot = first_person_shot(filming.orbit, Vec3(feet.x, rig.followed.y, feet.z) + rise);
      break;
    case CameraKind::side: rig.shot = side_shot(camera, rig.followed + rise, feet + rise); break;
    case CameraKind::top_down:
      rig.shot = {rig.followed + rise - camera.facing * camera.distance, rig.followed + rise};
      break;
    case CameraKind::fixed:
      rig.shot = {camera.position,
                  camera.target != no_index
                      ? filming.target_of(camera.target)
                      : camera.position +
                            camera.facing * std::max(glm::dot(feet - camera.position, camera.facing), 1.0F),
                  camera.roll};
      break;
    case CameraKind::rail:
      ride_rail(camera.rail, filming.player, rig);
      rig.shot = shot_on_rail(camera, filming, rig.along);
      break;
  }
  if (camera.kind != CameraKind::rail)
    std::tie(rig.shot.field_of_view, rig.shot.blur) = std::pair(camera.field_of_view, camera.blur);
  if (camera.avoids_walls != 0 && filming.player) avoid_walls(filming.terrain, feet + rise, rig);
  ++rig.age;
}

Shot blended(const Shot& from, const Shot& to, float weight) {
  return {glm::mix(from.eye, to.eye, weight), glm::mix(from.target, to.target, weight),
          glm::mix(from.roll, to.roll, weight), glm::mix(from.field_of_view, to.field_of_view, weight),
          glm::mix(from.blur, to.blur, weight)};
}

}  // namespace skulk
