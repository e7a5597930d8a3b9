#include "editors/workbench/level/picking.h"

#include <algorithm>

#include "editors/workbench/level/figures.h"
#include "editors/workbench/level/level_edits.h"
#include "editors/workbench/level/markup.h"

namespace skulk {
namespace {

constexpr float least_floor_normal = 0.5F;
constexpr float label_height = 14;  // Pixels from a label's position up to its icon.

/// The nearest of the candidates that are offered.
struct Nearest {
  Handle handle = Handle::none;
  float pixels = pick_reach;

  void offer(Handle candidate, float distance) {
    if (distance >= pixels) return;
    handle = candidate;
    pixels = distance;
  }
};

float pixels_to_figure(const Camera& camera, Vec2 pixel, const Figure& figure) {
  const std::array spine{figure.position, figure.position + up * figure.height};
  return std::max(0.0F,
                  pixels_to(camera, pixel, spine) - figure.radius / camera.metres_per_pixel(figure.position));
}

}  // namespace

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

std::optional<RayHit> surface_at(const LevelSession& level, const Ray& ray, const SolidFilter& accept) {
  // A shorter ray, from just before the first hit, is far more precise than one to the far plane.
  const CollisionWorld& collision = level.scene.collision();
  const auto rough = collision.cast(ray, level.camera.far_plane(), Faces::front, accept);
  if (!rough || rough->distance < 1) return rough;
  auto fine = collision.cast({ray.at(rough->distance - 0.5F), ray.direction}, 1, Faces::front, accept);
  if (fine) fine->distance += rough->distance - 0.5F;
  return fine ? fine : rough;
}

std::optional<Vec3> ground_at(const LevelSession& level, const Pointer& pointer, const SolidFilter& accept) {
  const float step = grid_step(level, pointer);
  const auto snapped = [&](Vec3 point) { return Vec3(snap(point.x, step), point.y, snap(point.z, step)); };
  const auto floor_below = [&](Vec3 from, float reach) {
    return level.scene.collision().cast({from, -up}, reach, Faces::front, accept);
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

bool is_hidden(const LevelSession& level, Vec3 point) {
  const Camera& camera = level.camera;
  const Vec3 from = camera.orthographic
                        ? point - camera.forward() * glm::dot(point - camera.eye(), camera.forward())
                        : camera.eye();
  const float distance = glm::distance(from, point);
  constexpr float own_floor = 0.5F;
  return distance > own_floor &&
         level.scene.collision().cast({from, (point - from) / distance}, distance - own_floor, Faces::front);
}

Handle pick(const LevelSession& level, const Pointer& pointer, std::string_view only_tag) {
  const Project& project = level.project;
  const Camera& camera = level.camera;
  const Figures figures(level);
  Nearest point;
  Nearest body;
  Nearest line;
  for (const Handle object : level.scene.markup()) {
    if (!only_tag.empty() && project[object].tag != only_tag) continue;
    if (const auto anchor = label_position(level, figures, object)) {
      body.offer(object, pixels_to(camera, pointer.pixel + Vec2(0, label_height), *anchor) - 3);
    }
    if (const auto figure = figures.of(object)) {
      body.offer(object, pixels_to_figure(camera, pointer.pixel, *figure) + pick_reach / 2);
    } else if (project.type_of(object)->find<prop::Position>() != nullptr) {
      body.offer(object, pixels_to(camera, pointer.pixel, position_of(project, object)));
    }
    for (const Handle child : positioned(project, project[object].children)) {
      point.offer(child, pixels_to(camera, pointer.pixel, position_of(project, child)));
    }
    for (const std::vector<Vec3>& outline : outlines_of(level, object)) {
      if (const float distance = pixels_to(camera, pointer.pixel, outline); distance < line.pixels) {
        const auto nearest = std::ranges::min_element(
            outline, {}, [&](Vec3 each) { return pixels_to(camera, pointer.pixel, each); });
        if (level.selection.covers(object) || !is_hidden(level, *nearest + up * 0.2F))
          line.offer(object, distance + 3);
      }
    }
  }
  // An agent often stands on a point of its route. The point is preferred only while its route is being
  // edited.
  const bool editing_points =
      point.handle != Handle::none && std::ranges::any_of(level.selection.handles(), [&](Handle selected) {
        return project.elements().is_within(selected, project[point.handle].parent);
      });
  if (editing_points) return point.handle;
  for (const Nearest& nearest : {body, point, line}) {
    if (nearest.handle != Handle::none) return nearest.handle;
  }
  const auto hit = surface_at(level, pointer.ray);
  return hit ? static_cast<Handle>(hit->id) : Handle::none;
}

std::vector<Handle> pick_within(const LevelSession& level, Vec2 corner, Vec2 opposite) {
  const Project& project = level.project;
  const auto inside = [&](Vec3 point) {
    const auto pixel = level.camera.project(point);
    return pixel && *pixel == glm::clamp(*pixel, glm::min(corner, opposite), glm::max(corner, opposite));
  };
  const Figures figures(level);
  std::vector<Handle> found;
  for (const Handle object : objects_of(project, level.root)) {
    if (const auto shape = level.scene.shapes().find(object); shape != level.scene.shapes().end()) {
      const Solid& solid = shape->second.solid;
      const auto corner_inside = [&](Vec3 local) { return inside(transform_point(solid.transform, local)); };
      if (std::ranges::all_of(solid.mesh->bounds.corners(), corner_inside)) found.push_back(object);
    } else if (const auto figure = figures.of(object)) {
      if (inside(figure->position + up * (figure->height / 2))) found.push_back(object);
    } else {
      std::vector<Handle> points = positioned(project, {&object, 1});
      const bool whole =
          std::erase_if(points, [&](Handle each) { return !inside(position_of(project, each)); }) == 0;
      if (whole && !points.empty()) points = {object};
      found.insert(found.end(), points.begin(), points.end());
    }
  }
  return found;
}

}  // namespace skulk
