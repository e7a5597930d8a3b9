#include "core/assets/solid_types.h"

#include "core/base/archive.h"
#include "core/base/polygon.h"

namespace skulk {
namespace {

/// Measured from `origin` and rounded, so that a shape keeps its mesh while it is moved about.
Vec3 measured_from(Vec3 origin, Vec3 point) {
  return glm::round((point - origin) * 1000.0F) / 1000.0F + 0.0F;
}

}  // namespace

PlacedGeometry StairsType::geometry(const ElementStore& /*elements*/, const Element& stairs,
                                    GeometrySource& source) const {
  constexpr int most_steps = 500;
  const int steps =
      std::clamp(static_cast<int>(std::ceil(stairs[size].y / stairs[riser] - 1e-3F)), 1, most_steps);
  return stretched(stairs,
                   source.generated(fmt::format("stairs {}", steps), [&] { return unit_stairs(steps); }));
}

PlacedGeometry CylinderType::geometry(const ElementStore& /*elements*/, const Element& cylinder,
                                      GeometrySource& source) const {
  const int count = cylinder[sides];
  return stretched(cylinder,
                   source.generated(fmt::format("cylinder {}", count), [&] { return unit_cylinder(count); }));
}

WallPlan WallType::plan(const ElementStore& elements, const Element& wall) const {
  WallPlan plan{line_of(elements, wall), wall[closed], wall[height], wall[thickness]};
  for (const Handle child : wall.children) {
    const Element& door = elements[child];
    if (door.tag != doorway_type.facts.tag || plan.openings.size() == max_points) continue;
    plan.openings.push_back({door[doorway_type.position], door[doorway_type.width], door[doorway_type.height],
                             door[doorway_type.sill]});
  }
  return plan;
}

PlacedGeometry WallType::geometry(const ElementStore& elements, const Element& wall,
                                  GeometrySource& source) const {
  WallPlan local = plan(elements, wall);
  const Vec3 origin = local.points.empty() ? Vec3(0) : local.points.front();
  for (Vec3& point : local.points) point = measured_from(origin, point);
  std::uint64_t key = hash_of(local.points, hash_of(Vec3(local.closed, local.height, local.thickness)));
  for (Opening& opening : local.openings) {
    opening.position = measured_from(origin, opening.position);
    key = hash_of(std::array{opening.position, Vec3(opening.width, opening.height, opening.sill)}, key);
  }
  return {source.generated(fmt::format("wall {}", key), [&] { return wall_mesh(local); }),
          compose(origin, {}, Vec3(1))};
}

PlacedGeometry ExtrusionType::geometry(const ElementStore& elements, const Element& extrusion,
                                       GeometrySource& source) const {
  std::vector<Vec3> points = line_of(elements, extrusion);
  const Vec3 origin =
      points.empty() ? Vec3(0) : Vec3(points[0].x, Prism::over(points, 0).bottom, points[0].z);
  for (Vec3& point : points) point = measured_from(origin, point);
  const std::vector<Vec2> outline = on_ground(points);
  return {
      source.generated(fmt::format("extrusion {}", hash_of(outline)), [&] { return extruded(outline, 1); }),
      compose(origin, {}, {1, extrusion[height], 1})};
}

PlacedGeometry MeshType::geometry(const ElementStore& elements, const Element& mesh,
                                  GeometrySource& source) const {
  return {source.imported(mesh[file], part_uses(elements, mesh)), transform(mesh)};
}

PartUses part_uses(const ElementStore& elements, const Element& mesh) {
  PartUses uses;
  for (const Handle child : mesh.children) {
    const Element& part = elements[child];
    if (part.tag != part_type.facts.tag) continue;
    if (part.text(part_type.material.name)) uses.materials[part[part_type.material]] = part[part_type.use];
    if (part.text(part_type.node.name)) uses.nodes[part[part_type.node]] = part[part_type.use];
  }
  return uses;
}

}  // namespace skulk
