#include <algorithm>

#include "core/base/polygon.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/navmesh/nav_mesh.h"

namespace skulk {

namespace {

/// The barrier whose footprint is nearest. The baker has cut the polygon to the shape of one.
Index barrier_on(const Definitions& definitions, std::span<const Index> barriers, Vec3 centre) {
  const auto gap = [&](Index barrier) {
    const PropDef& prop = definitions.props[barrier];
    return glm::length(glm::max(glm::abs(prop.local(centre)) - prop.size * Vec3(0.5F, 0, 0.5F), 0.0F));
  };
  return *std::ranges::min_element(barriers, {}, gap);
}

/// On a navmesh from a file, which is not cut to its shape, a barrier takes all the polygons that it stands
/// across. One that can be walked round takes none, since those may be wide.
void shut_whole_polygons(const PropDef& barrier, Index index, const NavMesh& mesh,
                         std::vector<Index>& gates) {
  const Vec2 along = on_ground(direction_of(barrier.yaw + 90)) * (barrier.size.x / 2);
  const Vec2 middle = on_ground(barrier.position);
  std::vector<Index> crossed;
  for (Index polygon = 0; polygon < gates.size(); ++polygon) {
    const NavMesh::Floor& floor = mesh.floor_of(mesh.polygons()[polygon].ref);
    if (std::abs(floor.height_at(middle) - barrier.position.y) > mesh.agent_height() / 2) continue;
    if (floor.contains(middle - along) || floor.contains(middle + along)) return;
    if (clearance(floor.corners, middle - along, middle + along) == 0) crossed.push_back(polygon);
  }
  for (const Index polygon : crossed) gates[polygon] = index;
}

Index prop_of_link(const Definitions& definitions, const NavMesh& mesh, const NavMesh::Link& link) {
  Index nearest = no_index;
  float least = 2 * glm::length(mesh.reach_of_links());
  for (Index index = 0; index < definitions.props.size(); ++index) {
    const PropDef& prop = definitions.props[index];
    if (prop.kind != PropKind::link) continue;
    const auto gap = [&](Vec3 from, Vec3 to) {
      return glm::distance(from, prop.position) + glm::distance(to, prop.position + prop.size);
    };
    const float own =
        std::min(gap(link.from.position, link.to.position), gap(link.to.position, link.from.position));
    if (own >= least) continue;
    least = own;
    nearest = index;
  }
  return nearest;
}

}  // namespace

LevelLookup LevelLookup::of(const Definitions& definitions,
                            std::span<const std::shared_ptr<const NavMesh>> navmeshes) {
  LevelLookup lookup;
  for (Index prop = 0; prop < definitions.props.size(); ++prop) {
    if (definitions.props[prop].is_barrier()) lookup.barriers.push_back(prop);
  }
  for (Index zone = 0; zone < definitions.zone_rules.size(); ++zone) {
    if (definitions.zone_rules[zone].hides != Hiding::nobody) lookup.hiding_zones.push_back(zone);
  }
  for (Index actor = size_of(definitions.actors); actor-- > 0;) {
    if (definitions.actors[actor].role == Role::player) lookup.player = actor;
    if (definitions.actors[actor].role == Role::level) lookup.level = actor;
  }
  constexpr float longest_fall = 20;
  Bounds solids{Vec3(0), Vec3(0)};
  for (const SolidDef& solid : definitions.solids)
    solids.add(definitions.meshes[solid.mesh].bounds.transformed(solid.transform));
  lookup.abyss = definitions.abyss > -infinity ? definitions.abyss : solids.min.y - longest_fall;
  for (const ArchetypeDef& archetype : definitions.archetypes)
    lookup.has_priorities = lookup.has_priorities || archetype.traits.priority != 0;
  for (const SenseDef& sense : definitions.senses) lookup.noticed |= sense.notices;

  for (const auto& mesh : navmeshes) {
    std::vector<Index>& gates = lookup.gates.emplace_back();
    for (const NavMesh::Polygon& polygon :
         mesh->polygons().first(lookup.barriers.empty() ? 0 : mesh->polygons().size()))
      gates.push_back(polygon.is_gate ? barrier_on(definitions, lookup.barriers, polygon.centre) : no_index);
    const bool is_cut = std::ranges::any_of(mesh->polygons(), &NavMesh::Polygon::is_gate);
    for (const Index barrier :
         lookup.uncut_barriers.emplace_back(is_cut ? std::vector<Index>() : lookup.barriers))
      shut_whole_polygons(definitions.props[barrier], barrier, *mesh, gates);
    std::vector<Index>& props = lookup.link_props.emplace_back();
    for (const NavMesh::Link& link : mesh->links()) props.push_back(prop_of_link(definitions, *mesh, link));
    std::vector<float>& seconds = lookup.link_seconds.emplace_back();
    for (const Index prop : props)
      seconds.push_back(
          prop == no_index ? 0 : static_cast<float>(seconds_in(definitions.props[prop].use.duration)));
  }
  return lookup;
}

}  // namespace skulk
