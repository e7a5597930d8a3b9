#include "editors/model/tools/gizmo.h"

#include <algorithm>

#include "editors/model/scene/level_edits.h"

namespace skulk {
namespace {

constexpr float axis_pixels = 84;

}  // namespace

std::optional<Gizmo> Gizmo::of(const LevelSession& level, GizmoSettings settings) {
  const Project& project = level.project;
  const std::vector<Handle> placed = positioned(project, level.selected());
  const auto is_actor = [&](Handle handle) {
    return dynamic_cast<const ActorType*>(project.type_of(handle)) != nullptr;
  };
  const auto is_out_of_reach = [&](Handle handle) {
    return is_flagged(project, handle, group_type.locked) || level.scene.hides(handle);
  };
  if (placed.empty() || std::ranges::any_of(placed, is_out_of_reach) ||
      (level.play != nullptr && std::ranges::any_of(placed, is_actor)))
    return std::nullopt;

  Bounds bounds;
  for (const Handle handle : placed) bounds.add(position_of(project, handle));
  const auto* rotation = project.type_of(placed.back())->find<prop::Rotation>();
  const bool is_local = rotation != nullptr && (settings.local || settings.mode == GizmoMode::scale);
  const std::vector<Shape> shapes = settings.mode == GizmoMode::rotate ? std::vector{Shape::ring}
                                    : settings.mode == GizmoMode::scale
                                        ? std::vector{Shape::centre, Shape::axis}
                                        : std::vector{Shape::centre, Shape::axis, Shape::plane};
  std::optional<Gizmo> gizmo =
      at(level.camera, bounds.centre(),
         is_local ? rotation_matrix(project[placed.back()][*rotation]) : Mat3(1), shapes);
  if (!gizmo) return gizmo;
  gizmo->mode = settings.mode;
  // Actors stay upright.
  if (std::ranges::all_of(placed, is_actor))
    std::erase_if(gizmo->parts, [](Part part) { return part.shape == Shape::ring && part.axis != 1; });
  return gizmo;
}

std::optional<Gizmo> Gizmo::at(const Camera& camera, Vec3 origin, const Mat3& axes,
                               std::span<const Shape> shapes) {
  if (!camera.project(origin)) return std::nullopt;
  Gizmo gizmo{.camera = camera,
              .origin = origin,
              .axes = axes,
              .length = axis_pixels * camera.metres_per_pixel(origin)};
  const Vec3 view = camera.orthographic ? camera.forward() : glm::normalize(origin - camera.eye());
  for (int axis = 0; axis < 3; ++axis) {
    // A part that is seen end on or edge on is left out.
    const float facing = std::abs(glm::dot(axes[axis], view));
    for (const Shape shape : shapes) {
      if (shape == Shape::centre ? axis == 0 : shape == Shape::axis ? facing < 0.97F : facing > (shape == Shape::ring ? 0.08F : 0.25F))
        gizmo.parts.push_back({shape, axis});
    }
  }
  return gizmo;
}

std::optional<Vec3> Gizmo::locate(Part part, const Pointer& pointer) const {
  const Vec3 axis = axes[part.axis];
  Vec3 local{};
  if (part.shape == Shape::axis) {
    const auto along = closest_along({origin, axis}, pointer.ray);
    if (!along) return std::nullopt;
    local[part.axis] = *along;
    return local;
  }
  const auto hit = intersect_plane(pointer.ray, origin, axis);
  if (!hit) return std::nullopt;
  local = glm::transpose(axes) * (*hit - origin);
  local[part.axis] = 0;
  return local;
}

std::optional<float> Gizmo::angle_at(Part part, const Pointer& pointer) const {
  const auto local = locate(part, pointer);
  if (!local) return std::nullopt;
  return glm::degrees(portable::atan2((*local)[(part.axis + 2) % 3], (*local)[(part.axis + 1) % 3]));
}

std::vector<Vec3> Gizmo::outline(Part part) const {
  const Vec3 along = axes[part.axis] * length;
  const Vec3 u = axes[(part.axis + 1) % 3] * length;
  const Vec3 v = axes[(part.axis + 2) % 3] * length;
  constexpr float near = 0.28F;
  constexpr float far = 0.48F;
  switch (part.shape) {
    case Shape::axis: return {origin + along * 0.2F, origin + along};
    case Shape::plane:
      return {origin + u * near + v * near, origin + u * far + v * near, origin + u * far + v * far,
              origin + u * near + v * far, origin + u * near + v * near};
    case Shape::ring: return circle(origin, u * 0.85F, v * 0.85F);
    case Shape::centre: break;
  }
  return circle(origin, camera.right() * length * 0.14F, camera.upward() * length * 0.14F);
}

std::optional<Gizmo::Part> Gizmo::part_at(const Pointer& pointer) const {
  std::optional<Part> nearest;
  float least = pick_reach;
  for (const Part part : parts) {
    const std::vector<Vec3> line = outline(part);
    float pixels = pixels_to(camera, pointer.pixel, line);
    if (part.shape == Shape::centre) pixels = pixels_to(camera, pointer.pixel, origin) - pick_reach;
    if (part.shape == Shape::plane)
      pixels = pixels_to(camera, pointer.pixel, (line[0] + line[2]) / 2.0F) - pick_reach / 2;
    if (pixels >= least) continue;
    least = pixels;
    nearest = part;
  }
  return nearest;
}

void Gizmo::draw(Overlay& overlay, std::optional<Part> hot) const {
  for (const Part part : parts) {
    Overlay::Stroke stroke{outline(part), colours::axes.at(static_cast<std::size_t>(part.axis)), 2.5F};
    if (part.shape == Shape::centre) stroke = {stroke.points, colours::white, 1.5F};
    if (part.shape == Shape::plane)
      stroke = {.points = stroke.points, .colour = stroke.colour, .width = 1, .fill = 0.4F};
    if (part.shape == Shape::axis)
      stroke.ending = mode == GizmoMode::move ? Overlay::Ending::arrow : Overlay::Ending::square;
    if (part == hot) stroke.colour = colours::hot;
    overlay.handles.push_back(std::move(stroke));
  }
}

}  // namespace skulk
