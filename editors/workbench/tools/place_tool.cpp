#include "editors/workbench/tools/place_tool.h"

#include "editors/workbench/level/figures.h"
#include "editors/workbench/level/level_edits.h"

namespace skulk {

std::string PlaceTool::noun() const {
  return archetype_.empty() ? std::string(type_.facts.tag) : archetype_;
}

std::string PlaceTool::hint() const {
  return fmt::format("Click to place the {}{}; drag to aim it. Hold Shift to place several.", noun(),
                     route_.empty() ? "" : " on route " + in_quotes(route_));
}

std::string PlaceTool::route_at(const Pointer& pointer) const {
  const Project& project = level_.project;
  Handle picked = dynamic_cast<const ActorType*>(&type_) != nullptr
                      ? pick(level_, pointer, route_type.facts.tag)
                      : Handle::none;
  if (picked != Handle::none && project.type_of(picked) == &route_point_type) picked = project[picked].parent;
  return picked != Handle::none && project.type_of(picked) == &route_type ? std::string(project[picked].id())
                                                                          : "";
}

void PlaceTool::hover(const std::optional<Pointer>& pointer) {
  spot_ = pointer ? ground_at(level_, *pointer) : std::nullopt;
  route_ = pointer ? route_at(*pointer) : "";
}

std::unique_ptr<Drag> PlaceTool::press(const Pointer& pointer) {
  const auto spot = ground_at(level_, pointer);
  if (!spot) return nullptr;
  spot_.reset();
  const auto placed = std::make_shared<Handle>();
  const auto place = [this, placed, spot = *spot, start = pointer, route = route_at(pointer),
                      seed = level_.random.next()](Transaction& edit, const Pointer& now) {
    Random same_each_time{seed};
    *placed = add_object(edit, level_.root, type_, noun(), same_each_time);
    if (!archetype_.empty()) edit.set(*placed, agent_type.archetype, archetype_);
    edit.set(*placed, type_.position, spot);
    const auto aim = now.pixel == start.pixel ? std::nullopt : intersect_plane(now.ray, spot, up);
    const float yaw = aim ? snap(yaw_of(*aim - spot), std::max(angle_step(level_, now), 1.0F)) : 0;
    edit.set(*placed, type_.rotation, {0, yaw, 0});
    if (!route.empty()) edit.set(*placed, agent_type.route, route);
    return aim ? format_number(yaw) + "°" : "";
  };
  auto drag = std::make_unique<EditDrag>(level_.history, "Place " + noun(), place,
                                         [this, placed](const Pointer& end, bool /*moved*/) {
                                           level_.selection.set({*placed});
                                           finished_ = !end.shift;
                                         });
  drag->move(pointer);
  return drag;
}

void PlaceTool::draw(Overlay& overlay) const {
  if (!spot_) return;
  float radius = 0.3F;
  if (const auto* actor = dynamic_cast<const ActorType*>(&type_)) {
    Figure figure = Figures(level_).of(*actor, archetype_);
    figure.position = *spot_;
    overlay.figures.push_back(figure);
    radius += figure.radius;
  } else {
    overlay.labels.push_back({*spot_, type_.facts.icon, "", "", type_.facts.colour});
  }
  overlay.strokes.push_back({ground_circle(*spot_, radius), type_.facts.colour});
  if (!route_.empty()) overlay.readout = "Patrols " + route_;
}

}  // namespace skulk
