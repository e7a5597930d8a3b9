#include "runtime/world/population.h"

#include <algorithm>

#include "core/base/hash.h"
#include "runtime/animation/animator_pool.h"
#include "runtime/animation/attachments.h"
#include "runtime/camera/filming.h"
#include "runtime/gameplay/claims.h"
#include "runtime/gameplay/props.h"
#include "runtime/gameplay/spawners.h"
#include "runtime/gameplay/trails.h"
#include "runtime/gameplay/vitals.h"
#include "runtime/physics/sweep.h"
#include "runtime/senses/sight.h"
#include "runtime/staging/tracks.h"
#include "runtime/world/world_terrain.h"

namespace skulk {
namespace {

/// Its brain, and then its director if it has one.
std::vector<const BrainDef*> brains_of(const Definitions& definitions, const Identity& identity) {
  std::vector brains{&brain_of(definitions, identity)};
  if (const Index director = definitions.archetypes[identity.archetype].casting.director;
      director != no_index)
    brains.push_back(&definitions.brains[director]);
  return brains;
}

/// The later wins.
std::array<std::span<const KeyOverride>, 2> overrides_for(const Definitions& definitions,
                                                          const Identity& identity) {
  using Overrides = std::span<const KeyOverride>;
  return {definitions.archetypes[identity.archetype].keys,
          identity.actor != no_index  ? definitions.actors[identity.actor].keys
          : identity.wave != no_index ? definitions.waves[identity.wave].keys
                                      : Overrides()};
}

void clear_brains(const Definitions& definitions, State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  const Mind& mind = state.minds[agent];
  auto status = state.statuses.begin() + mind.first_status;
  auto byte = state.memory.begin() + mind.first_byte;
  Index end = mind.first_key;
  for (const BrainDef* brain : brains_of(definitions, identity)) {
    status = std::fill_n(status, brain->parts(), Status::idle);
    byte = std::fill_n(byte, brain->memory_bytes, std::byte{});
    for (const KeyDef& key : brain->keys) state.keys[end++] = key.initial;
  }
  for (const auto overrides : overrides_for(definitions, identity)) {
    for (const KeyOverride& each : overrides) state.keys[mind.first_key + each.slot] = each.value;
  }
  for (Index key = mind.first_key; key < end; ++key)
    state.key_writes[key] = state.keys[key].kind == ValueKind::unset ? 0 : 1;
}

void clear_perception(State& state, Index agent) {
  state.perceptions[agent] = {.recollection = state.perceptions[agent].recollection};
  std::ranges::fill(heard_by(state, agent), Heard());
}

/// Fills the rows that an agent already has.
void begin_life(const Definitions& definitions, State& state, Index agent, NavPoint ground, float yaw) {
  const Identity& identity = state.identities[agent];
  if (const AnimationDef* animation = animation_of(definitions, identity)) {
    set_animator(definitions, state, agent, Animator::at_start(*animation));
    state.cadences[identity.cadence].last_position = ground.position;
    state.cadences[identity.cadence].last_yaw = yaw;
  }
  if (identity.motor != no_index) state.motors[identity.motor] = {};
  state.bodies[agent] = {.position = ground.position, .yaw = yaw, .polygon = ground.polygon};
  state.movers[agent] = {};
  state.patrols[agent] = {identity.duty.route,
                          identity.actor != no_index ? definitions.actors[identity.actor].first_point : 0};
  Mind& mind = state.minds[agent];
  mind = {.random = mind.random,
          .first_status = mind.first_status,
          .first_byte = mind.first_byte,
          .first_key = mind.first_key,
          .has_forced = mind.has_forced};
  clear_perception(state, agent);
  state.showings[agent] = {};
  state.manners[agent] = {};
  std::ranges::fill(effects_on(state, agent), ActiveEffect());
  Vitals vitals = fresh_vitals(definitions.rules, definitions.archetypes[identity.archetype].nature);
  vitals.effects = state.vitals[agent].effects;
  state.vitals[agent] = vitals;
  clear_brains(definitions, state, agent);
}

NavPoint footing_for_actor(const Stage& stage, std::span<const NavQuery> navigation, const State& state,
                           Index actor, Vec3 position) {
  const Index index = stage.definitions.actors[actor].archetype;
  const ArchetypeDef& archetype = stage.definitions.archetypes[index];
  if (archetype.nature.movement != no_index)
    return footing_for_swept(stage, navigation, state, index, position);
  const NavQuery& query = navigation[archetype.navmesh];
  const auto allowed = query.nearest(position, {archetype.costs});
  return allowed ? *allowed : query.nearest(position).value_or(NavPoint{0, position});
}

}  // namespace

void add_agent(const Definitions& definitions, State& state, Identity identity, NavPoint ground, float yaw,
               std::uint64_t seed) {
  if (std::max({state.statuses.size(), state.memory.size(), state.keys.size()}) > no_index / 2)
    throw std::length_error("the world's brains have outgrown their 2 GiB");
  const std::string name = name_of(definitions, identity);
  identity.key = hash_bytes(name);
  identity.home = ground.position;
  if (animation_of(definitions, identity) != nullptr) {
    identity.cadence = size_of(state.cadences);
    state.cadences.emplace_back();
  }
  if (definitions.archetypes[identity.archetype].nature.movement != no_index) {
    identity.motor = size_of(state.motors);
    state.motors.emplace_back();
  }
  state.identities.push_back(identity);
  state.minds.push_back({.random = {hash_bytes(name, seed)},
                         .first_status = size_of(state.statuses),
                         .first_byte = size_of(state.memory),
                         .first_key = size_of(state.keys)});
  const auto add_rows = [](auto&... lists) { (lists.emplace_back(), ...); };
  add_rows(state.bodies, state.movers, state.patrols, state.perceptions, state.showings, state.manners,
           state.vitals);
  for (const BrainDef* brain : brains_of(definitions, identity)) {
    state.statuses.resize(state.statuses.size() + brain->parts());
    state.memory.resize(state.memory.size() + brain->memory_bytes);
    state.keys.resize(state.keys.size() + brain->keys.size());
  }
  state.key_writes.resize(state.keys.size());
  begin_life(definitions, state, size_of(state.identities) - 1, ground, yaw);
}

Value preset_of(const Definitions& definitions, const Identity& identity, Index slot) {
  Value value = brain_of(definitions, identity).keys[slot].initial;
  for (const auto overrides : overrides_for(definitions, identity)) {
    for (const KeyOverride& each : overrides) value = each.slot == slot ? each.value : value;
  }
  return value;
}

NavPoint footing_for_swept(const Stage& stage, std::span<const NavQuery> navigation, const State& state,
                           Index archetype, Vec3 position) {
  constexpr float near_floor = 0.5F;
  const ArchetypeDef& def = stage.definitions.archetypes[archetype];
  const Vec3 raised = position + up * near_floor;
  if (const auto floor = sweep_ball(WorldTerrain(stage, state), raised + up * def.radius, def.radius,
                                    -up * (2 * near_floor)))
    position = raised - up * floor->distance;
  return {navigation[def.navmesh].nearest(position).value_or(NavPoint()).polygon, position};
}

void reset_actor(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index actor,
                 Vec3 position, float yaw) {
  drop_holdings(state, actor);
  state.identities[actor].alive = 1;
  state.identities[actor].lies_until = 0;
  begin_life(stage.definitions, state, actor, footing_for_actor(stage, navigation, state, actor, position),
             yaw);
  show_in_place(stage, state, actor);
}

void drop_holdings(State& state, Index agent) {
  release_claims(state, agent, no_index);
  end_trail(state, agent, false);
  std::erase_if(state.temptations,
                [&](const Temptation& each) { return each.source == agent || each.agent == agent; });
}

State state_of_actors(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed) {
  const Definitions& definitions = stage.definitions;
  State state;
  state.props = initial_props(definitions);
  state.tracks = initial_tracks(definitions);
  for (const AttachmentDef& attachment : definitions.attachments)
    state.attachments.push_back(attachment.track != no_index ? place_on_track(definitions, state, attachment)
                                                             : Mat4(1));
  for (const SequenceDef& sequence : definitions.sequences)
    state.sequences.push_back({sequence.waits != 0 ? never : 0});
  for (Index index = 0; index < definitions.actors.size(); ++index) {
    const ActorDef& actor = definitions.actors[index];
    add_agent(definitions, state,
              {.actor = index, .archetype = actor.archetype, .duty = actor.duty, .role = actor.role},
              footing_for_actor(stage, navigation, state, index, actor.position), actor.yaw, seed);
  }
  for (const SpawnerDef& spawner : definitions.spawners)
    state.spawners.push_back({.random = {hash_bytes(spawner.id, seed)}, .position = spawner.position});
  state.waves.resize(definitions.waves.size());
  state.leashes = definitions.leashes;
  state.occupied_zones.resize(definitions.zone_rules.size());
  state.spent_wires.resize(definitions.wires.size());
  state.random = {seed};
  return state;
}

State initial_state(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed) {
  State state = state_of_actors(stage, navigation, seed);

  Poser poser;
  carry_attachments(stage, navigation, poser, state);
  run_spawners(stage, navigation, state, nullptr);
  for (Index agent = 0; agent < state.identities.size(); ++agent) show_in_place(stage, state, agent);
  film(stage, state);
  // A sequence that starts at once cuts without a blend.
  state.camera.is_settled = 0;
  return state;
}

void spawn_by_hand(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index archetype,
                   Vec3 position, float yaw) {
  const ArchetypeDef& def = stage.definitions.archetypes[archetype];
  const auto ground = navigation[def.navmesh].nearest(position, {def.costs});
  if (!ground) return;
  const auto earlier = std::ranges::count_if(state.identities, [](const Identity& each) {
    return each.actor == no_index && each.spawner == no_index;
  });
  state.events.push_back({EventKind::spawn, size_of(state.identities)});
  add_agent(stage.definitions, state, {.number = static_cast<Index>(earlier) + 1, .archetype = archetype},
            *ground, yaw, state.random.next());
}

void remove_agent(const Stage& stage, State& state, Index agent) {
  Identity& identity = state.identities[agent];
  if (std::exchange(identity.alive, 0) == 0) return;
  if (identity.spawner != no_index) --state.spawners[identity.spawner].living;
  if (identity.wave != no_index) --state.waves[identity.wave].living;
  drop_holdings(state, agent);
  clear_perception(state, agent);
  state.showings[agent].state = empty_text;
  std::fill_n(state.statuses.begin() + state.minds[agent].first_status,
              brain_of(stage.definitions, identity).parts(), Status::idle);
  state.movers[agent] = {};
  state.bodies[agent].speed = 0;
  std::erase_if(state.puppets, [&](const Puppet& each) { return each.agent == agent; });
}

}  // namespace skulk
