#include "editors/workbench/level/markup.h"

#include <algorithm>

#include "editors/workbench/level/level_edits.h"
#include "editors/workbench/level/picking.h"
#include "editors/workbench/play/play_session.h"
#include "editors/workbench/tree/node_text.h"

namespace skulk {
namespace {

constexpr float hidden_opacity = 0.4F;

/// Draws one object, in the colour of its type.
class ObjectPainter {
 public:
  ObjectPainter(Overlay& overlay, const LevelSession& level, const Figures& figures, Handle object)
      : overlay_(overlay),
        level_(level),
        project_(level.project),
        figures_(figures),
        object_(object),
        type_(*project_.type_of(object)),
        selected_(level.selection.covers(object)),
        active_(selected_ || std::ranges::any_of(project_[object].children, [&](Handle child) {
                  return level.selection.contains(child);
                })) {}

  void draw() {
    if (const auto figure = figures_.of(object_)) {
      draw_figure(*figure);
    } else if (type_.find<prop::Position>() != nullptr) {
      draw_spot();
    }
    if (&type_ == &route_type) {
      draw_legs(overlay_, level_.navigation.legs(object_), type_.facts.colour, active_);
    } else {
      for (std::vector<Vec3>& outline : outlines_of(level_, object_))
        overlay_.ribbons.push_back({std::move(outline), type_.facts.colour, active_ ? 0.2F : 0.12F});
    }
    draw_points();
    draw_label();
    if (selected_) draw_references();
  }

 private:
  [[nodiscard]] float opacity_at(Vec3 point) const {
    return !active_ && is_hidden(level_, point + up * 0.2F) ? hidden_opacity : 1;
  }

  void draw_figure(const Figure& figure) {
    overlay_.figures.push_back(figure);
    if (selected_)
      overlay_.ribbons.push_back(
          {ground_circle(figure.position, figure.radius + 0.25F), colours::accent, 0.12F});
  }

  void draw_spot() {
    const Vec3 position = position_of(project_, object_);
    overlay_.dots.push_back({position, type_.facts.colour, 3.5F, "", selected_, opacity_at(position)});
    if (const auto* rotation = type_.find<prop::Rotation>(); rotation != nullptr && selected_) {
      const Vec3 ahead = rotation_matrix(project_[object_][*rotation])[2];
      overlay_.strokes.push_back({.points = {position, position + ahead},
                                  .colour = type_.facts.colour,
                                  .ending = Overlay::Ending::arrow});
    }
  }

  void draw_points() {
    int number = 0;
    for (const Handle point : positioned(project_, project_[object_].children)) {
      const Vec3 position = position_of(project_, point);
      ++number;
      overlay_.dots.push_back({position, type_.facts.colour, active_ ? 9.0F : 4.5F,
                               active_ ? std::to_string(number) : "", level_.selection.contains(point),
                               opacity_at(position)});
      if (project_.type_of(point) != &route_point_type || !active_) continue;
      if (const float wait = project_[point][route_point_type.wait]; wait > 0) {
        overlay_.labels.push_back(
            {position + level_.camera.upward() * (8 * level_.camera.metres_per_pixel(position)), "clock",
             format_number(wait) + " s", "", type_.facts.colour});
      }
    }
  }

  [[nodiscard]] std::string detail() const {
    if (const Index agent = level_.play == nullptr ? no_index : level_.play->agent_of(object_);
        agent != no_index) {
      const Handle leaf = level_.play->running_leaf(agent);
      return project_.elements().find(leaf) == nullptr ? "" : node_title(project_[leaf]);
    }
    if (&type_ != &route_type || !active_) return "";
    float length = 0;
    for (const Leg& leg : level_.navigation.legs(object_)) length += leg.length;
    return fmt::format("{:.0f} m", length);
  }

  void draw_label() {
    const auto position = label_position(level_, figures_, object_);
    if (!position) return;
    overlay_.labels.push_back({*position, type_.facts.icon, std::string(project_[object_].id()), detail(),
                               type_.facts.colour, selected_, opacity_at(*position)});
  }

  void draw_references() {
    const auto figure = figures_.of(object_);
    const auto from = figure ? figure->position : label_position(level_, figures_, object_);
    if (!from || level_.play != nullptr) return;
    for (const PropertyDecl* property : type_.properties()) {
      if (property->kind != PropertyKind::object) continue;
      const Handle target =
          level_.scene.ids().find(trim(project_[object_].text(property->name).value_or("")));
      if (target == Handle::none) continue;
      const std::vector<Handle> places = positioned(project_, {&target, 1});
      if (places.empty()) continue;
      overlay_.strokes.push_back({.points = {*from, position_of(project_, places.front())},
                                  .colour = project_.type_of(target)->facts.colour,
                                  .dashed = true,
                                  .ending = Overlay::Ending::arrow});
    }
  }

  Overlay& overlay_;
  const LevelSession& level_;
  const Project& project_;
  const Figures& figures_;
  Handle object_;
  const TypeDecl& type_;
  bool selected_;
  bool active_;  ///< It, or one of its points, is selected.
};

}  // namespace

std::optional<Vec3> label_position(const LevelSession& level, const Figures& figures, Handle object) {
  const Project& project = level.project;
  if (const auto figure = figures.of(object)) return figure->position + up * (figure->height + 0.1F);
  if (project.type_of(object)->find<prop::Position>() != nullptr) return position_of(project, object);
  // Off the first point, where an agent often stands, and off the middle, where points are inserted.
  const std::vector<std::vector<Vec3>> outlines = outlines_of(level, object);
  if (!outlines.empty()) return point_along(outlines.front(), 0.3F);
  const std::vector<Handle> points = positioned(project, project[object].children);
  return points.empty() ? std::nullopt : std::optional(position_of(project, points.front()));
}

std::vector<std::vector<Vec3>> outlines_of(const LevelSession& level, Handle object) {
  const Project& project = level.project;
  const TypeDecl& type = *project.type_of(object);
  std::vector<std::vector<Vec3>> outlines;
  if (&type == &route_type) {
    for (const Leg& leg : level.navigation.legs(object)) outlines.push_back(leg.line);
  }
  if (const auto* radius = type.find<prop::Radius>())
    outlines.push_back(ground_circle(position_of(project, object), project[object][*radius]));
  return outlines;
}

void draw_legs(Overlay& overlay, std::span<const Leg> legs, Colour colour, bool selected) {
  for (const Leg& leg : legs) {
    if (!leg.reachable) {
      overlay.strokes.push_back(
          {.points = leg.line, .colour = colours::error, .width = 2.5F, .dashed = true});
      overlay.dots.push_back({point_along(leg.line, 0.7F), colours::error, 8, "!"});
      continue;
    }
    overlay.ribbons.push_back({leg.line, colour, selected ? 0.3F : 0.22F, selected ? 1 : 0.85F, true});
    // Also on top, so that it shows through walls and from afar.
    overlay.strokes.push_back(
        {.points = leg.line, .colour = colour, .width = 1.2F, .opacity = selected ? 0.6F : 0.22F});
  }
}

void draw_level(Overlay& overlay, const LevelSession& level) {
  const Figures figures(level);
  for (const Handle object : level.scene.markup()) ObjectPainter(overlay, level, figures, object).draw();
  for (const Handle selected : level.selected()) {
    for (const Handle object : level.project.elements().subtree(selected)) {
      const auto shape = level.scene.shapes().find(object);
      if (shape == level.scene.shapes().end()) continue;
      const Solid& solid = shape->second.solid;
      draw_box_edges(overlay, solid.mesh->bounds, solid.transform,
                     {.colour = colours::accent, .opacity = 0.9F});
    }
  }
}

}  // namespace skulk
