#include "editors/model/level/pointer.h"

namespace skulk {

float pixels_to(const Camera& camera, Vec2 pixel, Vec3 point) {
  const auto projected = camera.project(point);
  return projected ? glm::distance(*projected, pixel) : infinity;
}

float pixels_to(const Camera& camera, Vec2 pixel, std::span<const Vec3> line) {
  float least = infinity;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (const auto ends = camera.project(line[i - 1], line[i]))
      least = std::min(least, distance_to_segment(pixel, (*ends)[0], (*ends)[1]));
  }
  return least;
}

float grid_step(const LevelSession& level, const Pointer& pointer) {
  return level.snapping.enabled != pointer.control ? level.snapping.grid : 0;
}

float angle_step(const LevelSession& level, const Pointer& pointer) {
  return level.snapping.enabled != pointer.control ? level.snapping.angle : 0;
}

std::optional<LevelScene::Hit> surface_at(const LevelSession& level, const Ray& ray,
                                          const ObjectFilter& accept) {
  // A shorter ray, from just before the first hit, is far more precise than one to the far plane.
  const auto rough = level.scene.cast(ray, level.camera.far_plane(), LevelScene::Matter::drawn, accept);
  if (!rough || rough->distance < 1) return rough;
  auto fine =
      level.scene.cast({ray.at(rough->distance - 0.5F), ray.direction}, 1, LevelScene::Matter::drawn, accept);
  if (fine) fine->distance += rough->distance - 0.5F;
  return fine ? fine : rough;
}

std::optional<Vec3> vertex_at(const LevelSession& level, const Pointer& pointer, const ObjectFilter& accept) {
  constexpr float reach = 2 * pick_reach;
  if (!level.snapping.to_vertices || pointer.control) return std::nullopt;
  std::optional<Vec3> nearest;
  float least = reach;
  // Round about too, since the pointer may lie just off the solid whose corner is meant.
  for (const Vec2 aside : {Vec2(0, 0), Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1), Vec2(0, 1.5F),
                           Vec2(0, -1.5F), Vec2(1.5F, 0), Vec2(-1.5F, 0)}) {
    const auto hit = surface_at(level, level.camera.ray(pointer.pixel + aside * pick_reach), accept);
    if (!hit) continue;
    const Bounds around = Bounds{hit->position, hit->position}.grown(
        Vec3(3 * reach * level.camera.metres_per_pixel(hit->position)));
    for (const Triangle& face : level.scene.triangles_in(around, LevelScene::Matter::drawn, accept)) {
      for (const Vec3 corner : face) {
        const float pixels = pixels_to(level.camera, pointer.pixel, corner);
        if (pixels >= least || !around.overlaps({corner, corner})) continue;
        least = pixels;
        nearest = corner;
      }
    }
  }
  return nearest;
}

std::optional<Vec3> level_with(const LevelSession& level, const Pointer& pointer, Vec3 origin) {
  const Vec3 view = level.camera.forward();
  const Vec3 upright = std::abs(view.x) > std::abs(view.z) ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
  const Vec3 normal = std::abs(view.y) < 0.1F ? upright : up;
  const auto hit = intersect_plane(pointer.ray, origin, normal);
  if (!hit) return std::nullopt;
  Vec3 offset = (*hit - origin) * (1.0F - normal);
  for (int axis = 0; axis < 3; ++axis) offset[axis] = snap(offset[axis], grid_step(level, pointer));
  return origin + offset;
}

std::optional<Vec3> ground_at(const LevelSession& level, const Pointer& pointer, const ObjectFilter& accept) {
  constexpr float least_floor_normal = 0.5F;
  if (const auto corner = vertex_at(level, pointer, accept)) return corner;
  const float step = grid_step(level, pointer);
  const auto snapped = [&](Vec3 point) { return Vec3(snap(point.x, step), point.y, snap(point.z, step)); };
  const auto floor_below = [&](Vec3 from, float reach) {
    return level.scene.cast({from, -up}, reach, LevelScene::Matter::drawn, accept);
  };

  auto hit = surface_at(level, pointer.ray, accept);
  if (!hit) {
    const auto on_plane = intersect_plane(pointer.ray, Vec3(0), up);
    if (!on_plane || glm::distance(*on_plane, pointer.ray.origin) > level.camera.far_plane())
      return std::nullopt;
    return snapped({on_plane->x, 0, on_plane->z});
  }
  if (hit->normal.y < least_floor_normal) {
    if (const auto foot = floor_below(hit->position + hit->normal * 0.6F, 100)) hit = foot;
  }
  const float leeway = 0.05F + step * (1 - hit->normal.y * hit->normal.y);
  const auto on_grid = floor_below(snapped(hit->position) + up * leeway, 2 * leeway);
  return on_grid ? on_grid->position : hit->position;
}

bool is_hidden(const LevelSession& level, Vec3 point, float ceiling) {
  const Camera& camera = level.camera;
  const Vec3 from = camera.orthographic
                        ? point - camera.forward() * glm::dot(point - camera.eye(), camera.forward())
                        : camera.eye();
  const float distance = glm::distance(from, point);
  constexpr float own_floor = 0.5F;
  return distance > own_floor &&
         level.scene.cast({from, (point - from) / distance}, distance - own_floor, LevelScene::Matter::drawn,
                          [&](Handle object) {
                            return ceiling == infinity ||
                                   level.scene.shapes().at(object).placed.bounds().min.y <= ceiling;
                          });
}

std::optional<Vec3> solid_at(const LevelSession& level, const Pointer& pointer) {
  const auto hit = level.scene.cast(pointer.ray, level.camera.far_plane(), LevelScene::Matter::solid);
  return hit ? std::optional(hit->position) : std::nullopt;
}

}  // namespace skulk
