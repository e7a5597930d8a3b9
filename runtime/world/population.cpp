#include "runtime/world/population.h"

#include <algorithm>

#include "core/base/hash.h"
#include "runtime/animation/attachments.h"
#include "runtime/gameplay/claims.h"
#include "runtime/gameplay/props.h"
#include "runtime/gameplay/spawners.h"
#include "runtime/gameplay/vitals.h"

namespace skulk {
namespace {

void add_keys(const Definitions& definitions, State& state, const Identity& identity) {
  const std::size_t first = state.keys.size();
  for (const KeyDef& key : brain_of(definitions, identity).keys) state.keys.push_back(key.initial);
  static const std::vector<KeyOverride> none;
  const auto& own = identity.actor != no_index  ? definitions.actors[identity.actor].keys
                    : identity.wave != no_index ? definitions.waves[identity.wave].keys
                                                : none;
  for (const auto* overrides : {&definitions.archetypes[identity.archetype].keys, &own}) {
    for (const KeyOverride& each : *overrides) state.keys[first + each.slot] = each.value;
  }
  if (const Index director = definitions.archetypes[identity.archetype].casting.director;
      director != no_index) {
    for (const KeyDef& key : definitions.brains[director].keys) state.keys.push_back(key.initial);
  }
  for (std::size_t key = first; key < state.keys.size(); ++key)
    state.key_writes.push_back(state.keys[key].kind == ValueKind::unset ? 0 : 1);
}

}  // namespace

void add_agent(const Definitions& definitions, State& state, Identity identity, NavPoint ground, float yaw,
               std::uint64_t seed) {
  const std::string name = name_of(definitions, identity);
  identity.key = hash_bytes(name);
  identity.home = ground.position;
  if (const AnimationDef* animation = animation_of(definitions, identity)) {
    identity.animator = size_of(state.animators);
    state.animators.push_back(Animator::at_start(*animation));
    state.animators.back().last_position = ground.position;
    state.animators.back().last_yaw = yaw;
  }
  state.identities.push_back(identity);
  state.bodies.push_back({.position = ground.position, .yaw = yaw, .polygon = ground.polygon});
  state.movers.emplace_back();
  state.patrols.push_back({.route = identity.duty.route});
  state.minds.push_back({.random = {hash_bytes(name, seed)},
                         .first_status = size_of(state.statuses),
                         .first_byte = size_of(state.memory),
                         .first_key = size_of(state.keys)});
  const ArchetypeDef& archetype = definitions.archetypes[identity.archetype];
  state.perceptions.emplace_back();
  state.showings.emplace_back();
  state.manners.emplace_back();
  state.vitals.push_back(fresh_vitals(definitions.rules, archetype.nature));
  for (const Index brain : {archetype.brain, archetype.casting.director}) {
    if (brain == no_index) continue;
    state.statuses.resize(state.statuses.size() + definitions.brains[brain].parts());
    state.memory.resize(state.memory.size() + definitions.brains[brain].memory_bytes);
  }
  add_keys(definitions, state, identity);
}

State initial_state(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed) {
  const Definitions& definitions = stage.definitions;
  State state;
  for (Index index = 0; index < definitions.actors.size(); ++index) {
    const ActorDef& actor = definitions.actors[index];
    const ArchetypeDef& archetype = definitions.archetypes[actor.archetype];
    const NavQuery& query = navigation[archetype.navmesh];
    std::optional<NavPoint> ground = query.nearest(actor.position, {archetype.costs});
    if (!ground) ground = query.nearest(actor.position);
    add_agent(definitions, state,
              {.actor = index, .archetype = actor.archetype, .duty = actor.duty, .role = actor.role},
              ground.value_or(NavPoint{0, actor.position}), actor.yaw, seed);
    state.patrols.back().point = actor.first_point;
  }
  for (const SpawnerDef& spawner : definitions.spawners)
    state.spawners.push_back({.random = {hash_bytes(spawner.id, seed)}, .position = spawner.position});
  state.waves.resize(definitions.waves.size());
  state.leashes = definitions.leashes;
  state.props = initial_props(definitions);
  state.occupied_zones.resize(definitions.zone_rules.size());
  state.spent_wires.resize(definitions.wires.size());
  state.random = {seed};
  state.attachments.resize(definitions.attachments.size(), Mat4(1));
  Poser poser;
  carry_attachments(stage, navigation, poser, state);
  run_spawners(stage, navigation, state);
  return state;
}

void spawn_by_hand(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index archetype,
                   Vec3 position) {
  const ArchetypeDef& def = stage.definitions.archetypes[archetype];
  const auto ground = navigation[def.navmesh].nearest(position, {def.costs});
  if (!ground) return;
  const auto earlier = std::ranges::count_if(state.identities, [](const Identity& each) {
    return each.actor == no_index && each.spawner == no_index;
  });
  state.events.push_back({EventKind::spawn, size_of(state.identities)});
  add_agent(stage.definitions, state, {.number = static_cast<Index>(earlier) + 1, .archetype = archetype},
            *ground, 0, state.random.next());
}

void remove_agent(const Stage& stage, State& state, Index agent) {
  Identity& identity = state.identities[agent];
  if (std::exchange(identity.alive, 0) == 0) return;
  if (identity.spawner != no_index) --state.spawners[identity.spawner].living;
  if (identity.wave != no_index) --state.waves[identity.wave].living;
  release_claims(state, agent, no_index);
  state.perceptions[agent] = {};
  state.showings[agent].state = empty_text;
  std::fill_n(state.statuses.begin() + state.minds[agent].first_status,
              brain_of(stage.definitions, identity).parts(), Status::idle);
  state.movers[agent] = {};
  state.bodies[agent].speed = 0;
}

}  // namespace skulk
