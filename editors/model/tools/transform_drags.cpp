#include "editors/model/tools/transform_drags.h"

#include "editors/model/scene/level_edits.h"

namespace skulk {
namespace {

std::string offset_readout(Vec3 offset) {
  return fmt::format("{} m", format_number(snap(glm::length(offset), 0.01F)));
}

/// Leaves out the solids that move with the selection, or are reshaped by it.
ObjectFilter staying_put(const LevelSession& level) {
  return [&level, edited = level.selected_object()](Handle object) {
    return object != edited && !level.selection.covers(object);
  };
}

/// Finds the ground for something that is dragged, so that it stays on its storey.
class StoreyKeeper {
 public:
  StoreyKeeper(const LevelSession& level, Vec3 anchor, ObjectFilter others)
      : level_(level),
        others_(std::move(others)),
        ceiling_(anchor.y + highest_climb),
        is_indoors_(level.scene
                        .cast({anchor + up * indoor_reach, -up}, indoor_reach - highest_climb,
                              LevelScene::Matter::drawn, others_)
                        .has_value() &&
                    is_hidden(level, anchor + up * 0.3F)) {}

  [[nodiscard]] std::optional<Vec3> ground_at(const Pointer& pointer) const {
    const auto seen = skulk::ground_at(level_, pointer, others_);
    if (!seen || seen->y <= ceiling_ || (!is_indoors_ && !level_.camera.orthographic)) return seen;
    const auto lower = skulk::ground_at(level_, pointer, others_, ceiling_);
    if (is_indoors_ || !lower) return is_indoors_ ? lower : seen;
    // From outside it goes in under a floor, but up onto a solid block.
    const auto overhead = level_.scene.cast_two_sided({*lower + up * 0.1F, up}, seen->y - lower->y);
    const bool is_buried = overhead && overhead->normal.y > 0 && others_(overhead->object) &&
                           level_.scene.shapes().at(overhead->object).placed.geometry->is_closed;
    return is_buried ? seen : lower;
  }

 private:
  static constexpr float highest_climb = 1.8F;
  static constexpr float indoor_reach = 200;

  const LevelSession& level_;
  ObjectFilter others_;
  float ceiling_;
  bool is_indoors_;  ///< It started out of sight, under another floor or a roof.
};

/// Puts the nearest of the selection's own corners on the vertex at the pointer.
class VertexSnap {
 public:
  explicit VertexSnap(const LevelSession& level) : level_(level), others_(staying_put(level)) {
    if (!level.snapping.to_vertices) return;
    for (const Handle selected : level.selected()) {
      for (const Handle handle : level.project.elements().subtree(selected)) add_corners(handle);
    }
  }

  /// The offset that does so, if there is such a vertex. `rough` is the offset without snapping.
  [[nodiscard]] std::optional<Vec3> offset(const Pointer& pointer, Vec3 rough) const {
    const auto target = corners_.empty() ? std::nullopt : vertex_at(level_, pointer, others_);
    if (!target) return std::nullopt;
    return *target - std::ranges::min(corners_, {},
                                      [&](Vec3 corner) { return glm::distance(corner + rough, *target); });
  }

 private:
  void add_corners(Handle handle) {
    const auto shape = level_.scene.shapes().find(handle);
    if (shape != level_.scene.shapes().end()) {
      for (const Surface& surface : shape->second.placed.geometry->surfaces) {
        for (const Vec3 position : surface.mesh->positions)
          corners_.push_back(transform_point(shape->second.placed.transform, position));
      }
    } else if (const TypeDecl* type = level_.project.type_of(handle);
               type != nullptr && type->find<prop::Position>() != nullptr) {
      corners_.push_back(position_of(level_.project, handle));
    }
  }

  const LevelSession& level_;
  ObjectFilter others_;
  std::vector<Vec3> corners_;
};

EditDrag::Update moving(const LevelSession& level, const Gizmo& gizmo, Gizmo::Part part,
                        const Pointer& start) {
  const Vec3 grabbed = gizmo.locate(part, start).value_or(Vec3(0));
  return [&level, gizmo, part, grabbed, handles = level.selected(), reached = grabbed,
          vertices = VertexSnap(level)](Transaction& edit, const Pointer& pointer) mutable {
    reached = gizmo.locate(part, pointer).value_or(reached);
    // By whole steps, so that a box whose faces lie on the grid keeps them there.
    Vec3 local = reached - grabbed;
    for (int axis = 0; axis < 3; ++axis) local[axis] = snap(local[axis], grid_step(level, pointer));
    if (const auto snapped = vertices.offset(pointer, gizmo.axes * local)) {
      Vec3 own_axis{};
      own_axis[part.axis] = 1;
      local = (glm::transpose(gizmo.axes) * *snapped) *
              (part.shape == Gizmo::Shape::axis ? own_axis : 1.0F - own_axis);
    }
    translate(edit, handles, gizmo.axes * local);
    return offset_readout(local);
  };
}

EditDrag::Update rotating(const LevelSession& level, const Gizmo& gizmo, Gizmo::Part part,
                          const Pointer& start) {
  const float grabbed = gizmo.angle_at(part, start).value_or(0);
  return [&level, gizmo, part, grabbed, handles = level.selected(), reached = grabbed](
             Transaction& edit, const Pointer& pointer) mutable {
    reached = gizmo.angle_at(part, pointer).value_or(reached);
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
    const auto grabbed = gizmo.locate(part, start);
    const auto reached = gizmo.locate(part, pointer);
    if (uniform) {
      const Vec2 travel = pointer.pixel - start.pixel;
      factor = portable::pow(2.0F, (travel.x - travel.y) / pixels_to_double);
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
  const std::vector<Handle> handles = level.selected();
  const auto hangs_in_the_air = [&](Handle handle) {
    const TypeDecl* type = level.project.type_of(object_of(level.project, handle));
    return traits_of(type).floats ||
           (dynamic_cast<const SolidType*>(type) != nullptr && level.project.type_of(handle) != type);
  };
  const bool keeps_height = !level.snapping.to_surfaces || std::abs(level.camera.forward().y) < 0.1F ||
                            std::ranges::all_of(handles, hangs_in_the_air);

  auto update = [&level, anchor, grip, handles, keeps_height, reached = anchor,
                 storey = StoreyKeeper(level, anchor, staying_put(level)),
                 vertices = VertexSnap(level)](Transaction& edit, const Pointer& pointer) mutable {
    const Pointer held{pointer.pixel + grip, level.camera.ray(pointer.pixel + grip), pointer.shift,
                       pointer.control};
    reached = (keeps_height ? level_with(level, held, anchor) : storey.ground_at(held)).value_or(reached);
    const Vec3 offset = vertices.offset(pointer, reached - anchor).value_or(reached - anchor);
    translate(edit, handles, offset);
    return offset_readout(offset);
  };
  return std::make_unique<EditDrag>(level.history, "Move", std::move(update), std::move(finish));
}

}  // namespace skulk
