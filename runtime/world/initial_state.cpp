#include "runtime/world/initial_state.h"

#include "core/base/hash.h"
#include "runtime/navigation/nav_query.h"

namespace skulk {

State initial_state(const Stage& stage, std::uint64_t seed) {
  const Definitions& definitions = stage.definitions;
  const NavQuery navigation(stage.navmesh);
  State state;
  for (Index index = 0; index < definitions.actors.size(); ++index) {
    const ActorDef& actor = definitions.actors[index];
    const NavPoint ground = navigation.nearest(actor.position).value_or(NavPoint{0, actor.position});
    state.identities.push_back({hash_bytes(actor.id), index, actor.archetype});
    state.bodies.push_back({.position = ground.position, .yaw = actor.yaw, .polygon = ground.polygon});
    state.movers.emplace_back();
    state.patrols.push_back({.route = actor.route, .point = actor.first_point});
    state.minds.push_back({.random = {hash_bytes(actor.id, seed)},
                           .first_status = size_of(state.statuses),
                           .first_byte = size_of(state.memory),
                           .first_key = size_of(state.keys)});
    if (const Index tree_index = definitions.archetypes[actor.archetype].tree; tree_index != no_index) {
      const TreeDef& tree = definitions.trees[tree_index];
      state.statuses.resize(state.statuses.size() + tree.nodes.size());
      state.memory.resize(state.memory.size() + tree.memory_bytes);
      state.keys.resize(state.keys.size() + tree.keys.size());
    }
  }
  return state;
}

}  // namespace skulk
