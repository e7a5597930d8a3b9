#include "editors/workbench/tools/route_tool.h"

#include "editors/workbench/check/report.h"
#include "editors/workbench/level/level_edits.h"
#include "editors/workbench/level/markup.h"

namespace skulk {

std::vector<Handle> RouteTool::selected_actors() const {
  std::vector<Handle> actors = level_.selected();
  std::erase_if(actors, [&](Handle handle) {
    const auto* type = dynamic_cast<const ActorType*>(level_.project.type_of(handle));
    return type == nullptr || level_.project[handle].text(type->route.name);
  });
  return actors;
}

std::string RouteTool::hint() const {
  if (!points_.empty())
    return "Click to add a point. Enter or right click finishes, Backspace takes one back, Escape cancels.";
  const std::vector<Handle> actors = selected_actors();
  if (actors.empty()) return "Click on a surface to start a route.";
  return fmt::format("Click on a surface to start a route for {}.", actors.size() == 1
                                                                        ? describe(level_.project, actors[0])
                                                                        : counted(actors.size(), "agent"));
}

bool RouteTool::closes_loop(const Pointer& pointer) const {
  return points_.size() > 1 && pixels_to(level_.camera, pointer.pixel, points_.front()) < pick_reach;
}

void RouteTool::hover(const std::optional<Pointer>& pointer) {
  next_ = pointer ? ground_at(level_, *pointer) : std::nullopt;
  if (pointer && closes_loop(*pointer)) next_ = points_.front();
}

std::unique_ptr<Drag> RouteTool::press(const Pointer& pointer) {
  if (closes_loop(pointer)) {
    confirm();
  } else if (const auto point = ground_at(level_, pointer);
             point && (points_.empty() || *point != points_.back())) {
    points_.push_back(*point);
  }
  return nullptr;
}

void RouteTool::confirm() {
  finished_ = true;
  if (points_.empty()) return;
  Handle route = Handle::none;
  level_.history.apply("Draw route", [&](Transaction& edit) {
    route = add_object(edit, level_.root, route_type, route_type.facts.tag, level_.random);
    for (const Vec3 point : std::exchange(points_, {})) add_point(edit, route, Transaction::at_end, point);
    for (const Handle actor : selected_actors())
      edit.set_text(actor, agent_type.route.name, level_.project[route].id());
  });
  level_.selection.set({route});
}

bool RouteTool::step_back() {
  if (points_.empty()) return false;
  points_.pop_back();
  return true;
}

bool RouteTool::cancel() {
  return !std::exchange(points_, {}).empty();
}

void RouteTool::draw(Overlay& overlay) const {
  const Colour colour = route_type.facts.colour;
  std::vector<Vec3> points = points_;
  if (next_ && (points.empty() || *next_ != points.back())) points.push_back(*next_);
  const std::vector<Leg> legs = legs_between(points, RouteMode::once, level_.navigation.query());
  draw_legs(overlay, legs, colour, true);
  if (next_) overlay.dots.push_back({*next_, colour, 6, "", false, 0.7F});
  for (std::size_t i = 0; i < points_.size(); ++i)
    overlay.dots.push_back({points_[i], colour, 9, std::to_string(i + 1)});
  if (!next_) return;
  const NavQuery* navigation = level_.navigation.query();
  if (navigation != nullptr && !navigation->nearest(*next_)) {
    overlay.readout = "Off the navmesh";
  } else if (!legs.empty()) {
    overlay.readout = legs.back().reachable ? fmt::format("{:.1f} m", legs.back().length) : "No path";
  }
}

}  // namespace skulk
