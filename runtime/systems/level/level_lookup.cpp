#include <algorithm>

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
  for (const SenseDef& sense : definitions.senses) lookup.noticed |= sense.notices;

  for (const auto& mesh : navmeshes) {
    std::vector<Index>& gates = lookup.gates.emplace_back();
    for (const NavMesh::Polygon& polygon :
         mesh->polygons().first(lookup.barriers.empty() ? 0 : mesh->polygons().size()))
      gates.push_back(polygon.is_gate ? barrier_on(definitions, lookup.barriers, polygon.centre) : no_index);
    std::vector<Index>& props = lookup.link_props.emplace_back();
    for (const NavMesh::Link& link : mesh->links()) props.push_back(prop_of_link(definitions, *mesh, link));
  }
  return lookup;
}

}  // namespace skulk
