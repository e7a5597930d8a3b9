#include "editors/workbench/tools/transform_drags.h"

#include "editors/workbench/level/level_edits.h"

namespace skulk {
namespace {

std::string offset_readout(Vec3 offset) {
  return fmt::format("{} m", format_number(snap(glm::length(offset), 0.01F)));
}

/// Where the pointer is on an axis or in a plane of the gizmo, along the gizmo's axes.
std::optional<Vec3> locate(const Gizmo& gizmo, Gizmo::Part part, const Pointer& pointer) {
  const Vec3 axis = gizmo.axes[part.axis];
  Vec3 local{};
  if (part.shape == Gizmo::Shape::axis) {
    const auto along = closest_along({gizmo.origin, axis}, pointer.ray);
    if (!along) return std::nullopt;
    local[part.axis] = *along;
    return local;
  }
  const auto hit = intersect_plane(pointer.ray, gizmo.origin, axis);
  if (!hit) return std::nullopt;
  local = glm::transpose(gizmo.axes) * (*hit - gizmo.origin);
  local[part.axis] = 0;
  return local;
}

EditDrag::Update moving(const LevelSession& level, const Gizmo& gizmo, Gizmo::Part part,
                        const Pointer& start) {
  const Vec3 grabbed = locate(gizmo, part, start).value_or(Vec3(0));
  return [&level, gizmo, part, grabbed, handles = level.selected(), reached = grabbed](
             Transaction& edit, const Pointer& pointer) mutable {
    reached = locate(gizmo, part, pointer).value_or(reached);
    // By whole steps, so that a box whose faces lie on the grid keeps them there.
    Vec3 local = reached - grabbed;
    for (int axis = 0; axis < 3; ++axis) local[axis] = snap(local[axis], grid_step(level, pointer));
    translate(edit, handles, gizmo.axes * local);
    return offset_readout(local);
  };
}

EditDrag::Update rotating(const LevelSession& level, const Gizmo& gizmo, Gizmo::Part part,
                          const Pointer& start) {
  const auto angle_of = [gizmo, part](const Pointer& pointer) -> std::optional<float> {
    const auto local = locate(gizmo, part, pointer);
    if (!local) return std::nullopt;
    return glm::degrees(std::atan2((*local)[(part.axis + 2) % 3], (*local)[(part.axis + 1) % 3]));
  };
  const float grabbed = angle_of(start).value_or(0);
  return [&level, gizmo, part, angle_of, grabbed, handles = level.selected(), reached = grabbed](
             Transaction& edit, const Pointer& pointer) mutable {
    reached = angle_of(pointer).value_or(reached);
    Vec3 turn{};
    turn[part.axis] = snap(wrap_degrees(reached - grabbed), std::max(angle_step(level, pointer), 0.1F));
    if (turn != Vec3(0))
      rotate(edit, handles, gizmo.origin, gizmo.axes * rotation_matrix(turn) * glm::transpose(gizmo.axes));
    return format_number(turn[part.axis]) + "°";
  };
}

EditDrag::Update scaling(const LevelSession& level, const Gizmo& gizmo, Gizmo::Part part,
                         const Pointer& start) {
  constexpr float pixels_to_double = 120;
  return [&level, gizmo, part, start, handles = level.selected(), factor = 1.0F](
             Transaction& edit, const Pointer& pointer) mutable {
    const bool uniform = part.shape == Gizmo::Shape::centre;
    const auto grabbed = locate(gizmo, part, start);
    const auto reached = locate(gizmo, part, pointer);
    if (uniform) {
      const Vec2 travel = pointer.pixel - start.pixel;
      factor = std::exp2((travel.x - travel.y) / pixels_to_double);
    } else if (grabbed && reached) {
      factor = (*reached)[part.axis] / std::max((*grabbed)[part.axis], gizmo.length * 0.1F);
    }
    const float step = grid_step(level, pointer) > 0 ? 0.1F : 0.01F;
    const float snapped = glm::clamp(snap(factor, step), step, 1000.0F);
    Vec3 factors(uniform ? snapped : 1);
    factors[part.axis] = snapped;
    if (factors != Vec3(1)) scale(edit, handles, gizmo.origin, gizmo.axes, factors);
    return "× " + format_number(snapped);
  };
}

}  // namespace

std::unique_ptr<Drag> drag_gizmo(LevelSession& level, const Gizmo& gizmo, Gizmo::Part part,
                                 const Pointer& start) {
  switch (gizmo.mode) {
    case GizmoMode::rotate:
      return std::make_unique<EditDrag>(level.history, "Rotate", rotating(level, gizmo, part, start));
    case GizmoMode::scale:
      return std::make_unique<EditDrag>(level.history, "Scale", scaling(level, gizmo, part, start));
    case GizmoMode::move: break;
  }
  if (part.shape != Gizmo::Shape::centre)
    return std::make_unique<EditDrag>(level.history, "Move", moving(level, gizmo, part, start));
  Bounds bounds;
  for (const Handle handle : level.selected()) bounds.add(level.scene.bounds_of(handle));
  return drag_over_surfaces(level, {gizmo.origin.x, bounds.min.y, gizmo.origin.z}, start);
}

std::unique_ptr<Drag> drag_over_surfaces(LevelSession& level, Vec3 anchor, const Pointer& start,
                                         EditDrag::Finish finish) {
  const Vec2 grip = level.camera.project(anchor).value_or(start.pixel) - start.pixel;
  auto update = [&level, anchor, grip, handles = level.selected(), reached = anchor](
                    Transaction& edit, Pointer pointer) mutable {
    pointer.ray = level.camera.ray(pointer.pixel + grip);
    const auto stays_put = [&](std::uint32_t id) { return !level.selection.covers(static_cast<Handle>(id)); };
    reached = ground_at(level, pointer, stays_put).value_or(reached);
    translate(edit, handles, reached - anchor);
    return offset_readout(reached - anchor);
  };
  return std::make_unique<EditDrag>(level.history, "Move", std::move(update), std::move(finish));
}

}  // namespace skulk
