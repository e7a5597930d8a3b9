#include "editors/model/scene/starting_barriers.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "runtime/systems/level/spatial_index.h"

namespace skulk {

StartingBarriers::StartingBarriers(const Project& project, Handle level,
                                   const std::function<bool(Handle)>& counts_as_open) {
  for (const Handle object : objects_of(project, level)) {
    const auto* type = dynamic_cast<const BarrierType*>(project.type_of(object));
    if (type == nullptr) continue;
    const Element& element = project[object];
    objects_.push_back(object);
    props_.push_back({.kind = type->kind,
                      .position = element[type->position],
                      .yaw = type->yaw(element),
                      .size = element[type->size]});
    const PropState state{element[type->state], static_cast<std::uint8_t>(element[type->bolted])};
    for (const bool opens_doors : {false, true})
      costs_.at(opens_doors ? 1 : 0)
          .push_back(!counts_as_open(object) ? traversal_cost_of(props_.back(), state, opens_doors) : 0);
  }
}

NavRules StartingBarriers::rules_on(const NavMesh& mesh, NavRules rules, bool opens_doors) {
  if (props_.empty()) return rules;
  if (!gates_.contains(&mesh)) gates_[&mesh] = gates_on(mesh, props_);
  rules.traffic = {gates_[&mesh], costs_.at(opens_doors ? 1 : 0)};
  return rules;
}

Handle StartingBarriers::between(NavQuery& query, NavPoint from, NavPoint to, NavRules rules,
                                 bool opens_doors) {
  const std::vector<float>& costs = costs_.at(opens_doors ? 1 : 0);
  if (std::ranges::count(costs, infinity) == 0) return Handle::none;
  const NavMesh& mesh = query.mesh();
  rules = rules_on(mesh, rules, opens_doors);
  // Dear rather than shut, so that the path shows which one is in the way.
  constexpr float dear = 1e5F;
  std::vector<float> finite = costs;
  std::ranges::replace(finite, infinity, dear);
  rules.traffic.traversal_costs = finite;
  const NavPath* path = query.find_path(from, to, rules);
  const Index own = rules.traffic.gate_on(mesh.index_of(from.polygon));
  const Index goal = rules.traffic.gate_on(mesh.index_of(to.polygon));
  for (const NavStretch& stretch : path == nullptr ? std::span<const NavStretch>() : path->stretches) {
    for (const NavPoint& crossing : crossings_of(mesh, stretch)) {
      const Index gate = rules.traffic.gate_on(mesh.index_of(crossing.polygon));
      if (gate != no_index && gate != own && gate != goal && costs[gate] == infinity) return objects_[gate];
    }
  }
  return Handle::none;
}

}  // namespace skulk
