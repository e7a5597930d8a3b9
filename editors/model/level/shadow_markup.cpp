#include "editors/model/level/shadow_markup.h"

#include "core/assets/cinematics_types.h"
#include "editors/model/level/scene_terrain.h"
#include "runtime/mechanics/shadow_walking/shadows.h"

namespace skulk {

namespace {

/// Clear of the wall's own face.
Vec3 lift_off(const LitWall& wall) {
  return normal_of(wall) * 0.03F;
}

void add_shadow(std::vector<Triangle>& shade, const LitWall& wall, const Triangle& corners) {
  const std::vector<Vec3> face = shadow_of(wall, corners);
  for (std::size_t i = 2; i < face.size(); ++i)
    shade.push_back({face[0] + lift_off(wall), face[i - 1] + lift_off(wall), face[i] + lift_off(wall)});
}

void add_shadow(std::vector<Triangle>& shade, const LitWall& wall, const Mesh& mesh, const Mat4& transform) {
  if (!shadow_of(wall, transform_point(transform, mesh.bounds.centre()))) return;
  for (const glm::uvec3 indices : mesh.triangles) {
    Triangle corners{};
    for (int i = 0; i < 3; ++i)
      corners.at(static_cast<std::size_t>(i)) = transform_point(transform, mesh.positions[indices[i]]);
    add_shadow(shade, wall, corners);
  }
}

/// Joins the edges of neighbouring columns, where the slope between them could be walked.
void outline_wall(Overlay& overlay, const LitWall& wall, std::span<const Face> casters) {
  const int columns = std::clamp(static_cast<int>(ground_distance(wall.from, wall.to) / 0.1F), 2, 300);
  const float step = 1.5F * ground_distance(wall.from, wall.to) / static_cast<float>(columns);
  std::vector<std::size_t> open;
  for (int column = 1; column < columns; ++column) {
    const Vec3 place = glm::mix(wall.from, wall.to, static_cast<float>(column) / static_cast<float>(columns));
    const std::vector<std::size_t> before = std::exchange(open, {});
    for (const ShadowEdge& edge : shadow_edges(wall, casters, place)) {
      const Vec3 point = Vec3(place.x, edge.height, place.z) + lift_off(wall);
      const auto line = std::ranges::find_if(before, [&](std::size_t stroke) {
        return std::abs(overlay.strokes[stroke].points.back().y - point.y) <= step;
      });
      open.push_back(line != before.end() ? *line : overlay.strokes.size());
      if (line == before.end()) overlay.strokes.push_back({.colour = colours::success, .width = 3});
      overlay.strokes[open.back()].points.push_back(point);
    }
  }
}

}  // namespace

void draw_shadows(Overlay& overlay, const LevelSession& level) {
  const std::unique_ptr<Terrain> terrain = terrain_of(level);
  for (const LitWall& wall : lit_walls_of(level)) {
    std::vector<Triangle> shade;
    for (const Face& face : casters_of(wall, *terrain)) add_shadow(shade, wall, face.corners);
    for (const Surface& skin : overlay.skins) add_shadow(shade, wall, *skin.mesh, Mat4(1));
    for (const Figure& figure : overlay.figures) {
      if (!figure.costume.character)
        add_shadow(shade, wall, unit_sphere(8),
                   compose(figure.position + up * (figure.height / 2), {},
                           {figure.radius, figure.height / 2, figure.radius}));
      if (!figure.costume.character || figure.is_posed) continue;
      const PlacedGeometry still = figure.still();
      for (const Surface& surface : still.geometry->surfaces)
        add_shadow(shade, wall, *surface.mesh, still.transform);
    }
    // Opaque, since the faces overlap.
    overlay.shadings.push_back(
        {std::make_shared<const std::vector<Triangle>>(std::move(shade)), Colour{0x2a2130}, 1});
  }
}

void outline_shadows(Overlay& overlay, const LevelSession& level) {
  const std::unique_ptr<Terrain> terrain = terrain_of(level);
  for (const LitWall& wall : lit_walls_of(level)) {
    const float top = std::min(wall.from.y, wall.to.y) + wall.height;
    overlay.strokes.push_back(
        {.points = {wall.from, {wall.from.x, top, wall.from.z}, {wall.to.x, top, wall.to.z}, wall.to},
         .colour = shadow_wall_type.facts.colour,
         .opacity = 0.7F,
         .dashed = true});
    std::vector<Face> casters = casters_of(wall, *terrain);
    std::erase_if(casters, [&](const Face& face) { return shadow_of(wall, face.corners).empty(); });
    outline_wall(overlay, wall, casters);
  }
}

}  // namespace skulk
