#include "editors/workbench/tools/block_tool.h"

#include "editors/workbench/level/level_edits.h"

namespace skulk {
namespace {

constexpr float block_height = 2;
constexpr float floor_thickness = 0.5F;

}  // namespace

std::string BlockTool::hint() const {
  return fmt::format("Drag out the footprint of a {}, or click for a small one. Hold Shift to place several.",
                     lower_case(type_.label()));
}

void BlockTool::hover(const std::optional<Pointer>& pointer) {
  spot_ = pointer ? ground_at(level_, *pointer) : std::nullopt;
}

std::unique_ptr<Drag> BlockTool::press(const Pointer& pointer) {
  const auto corner = ground_at(level_, pointer);
  if (!corner) return nullptr;
  spot_.reset();
  // A box that is drawn over nothing is a floor, with its top at the height where it was drawn.
  const bool is_floor = &type_ == &box_type && !surface_at(level_, pointer.ray);
  const auto placed = std::make_shared<Handle>();
  auto place = [this, placed, is_floor, corner = *corner, start = pointer, seed = level_.random.next(),
                opposite = *corner](Transaction& edit, const Pointer& now) mutable {
    Bounds bounds{corner - Vec3(0.5F, 0, 0.5F), corner + Vec3(0.5F, 1, 0.5F)};
    if (now.pixel != start.pixel) {
      const float step = grid_step(level_, now);
      opposite = intersect_plane(now.ray, corner, up).value_or(opposite);
      const auto side = [&](float length) {
        return std::copysign(glm::clamp(snap(std::abs(length), step), std::max(step, 0.05F), 2000.0F),
                             length);
      };
      bounds = {corner, corner};
      bounds.add(corner + Vec3(side(opposite.x - corner.x), is_floor ? -floor_thickness : block_height,
                               side(opposite.z - corner.z)));
    }
    Random same_each_time{seed};
    *placed = add_object(edit, level_.root, type_, type_.facts.tag, same_each_time);
    edit.set(*placed, type_.position, bounds.centre());
    edit.set(*placed, *type_.find<prop::Size>(), bounds.size());
    return fmt::format("{} × {} m", format_number(bounds.size().x), format_number(bounds.size().z));
  };
  auto drag = std::make_unique<EditDrag>(level_.history, "Add " + lower_case(type_.label()), std::move(place),
                                         [this, placed](const Pointer& end, bool /*moved*/) {
                                           level_.selection.set({*placed});
                                           finished_ = !end.shift;
                                         });
  drag->move(pointer);
  return drag;
}

void BlockTool::draw(Overlay& overlay) const {
  if (!spot_) return;
  for (const Vec3 arm : {Vec3(0.5F, 0, 0), Vec3(0, 0, 0.5F)})
    overlay.strokes.push_back({{*spot_ - arm, *spot_ + arm}, colours::white});
  overlay.dots.push_back({*spot_, colours::accent, 3.5F});
}

}  // namespace skulk
