#include "runtime/world/population.h"

#include <algorithm>

#include "core/base/hash.h"
#include "runtime/animation/attachments.h"
#include "runtime/navigation/nav_region.h"

namespace skulk {
namespace {

void add_keys(const Definitions& definitions, State& state, const Identity& identity) {
  const std::size_t first = state.keys.size();
  for (const KeyDef& key : brain_of(definitions, identity).keys) state.keys.push_back(key.initial);
  const auto& own = identity.actor != no_index ? definitions.actors[identity.actor].keys
                                               : definitions.waves[identity.wave].keys;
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
  for (const Index brain : {archetype.brain, archetype.casting.director}) {
    if (brain == no_index) continue;
    state.statuses.resize(state.statuses.size() + definitions.brains[brain].parts());
    state.memory.resize(state.memory.size() + definitions.brains[brain].memory_bytes);
  }
  add_keys(definitions, state, identity);
}

class SpawnerRun {
 public:
  SpawnerRun(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index index)
      : definitions_(stage.definitions),
        navigation_(navigation),
        state_(state),
        index_(index),
        def_(definitions_.spawners[index]),
        own_(state.spawners[index]) {}

  void run() {
    if (own_.started == 0 && (own_.released != 0 || is_triggered())) {
      own_.started = 1;
      own_.last_began = state_.step;
    }
    for (Index wave = 0; wave < own_.waves_begun; ++wave) spawn_due(def_.first_wave + wave);
    while (own_.started != 0 && own_.waves_begun < def_.wave_count &&
           (std::exchange(own_.released, 0) != 0 || next_is_due())) {
      const Index wave = def_.first_wave + own_.waves_begun++;
      state_.waves[wave].began = own_.last_began = state_.step;
      spawn_due(wave);
    }
  }

 private:
  [[nodiscard]] bool is_triggered() const {
    if (def_.trigger == no_index) return true;
    for (Index actor = 0; actor < definitions_.actors.size(); ++actor) {
      if (definitions_.actors[actor].is_player != 0 &&
          definitions_.zones[def_.trigger].contains(state_.bodies[actor].position))
        return true;
    }
    return false;
  }

  [[nodiscard]] bool next_is_due() const {
    const Index next = def_.first_wave + own_.waves_begun;
    const WaveDef& wave = definitions_.waves[next];
    if (wave.cue != WaveCue::cleared)
      return wave.cue == WaveCue::seconds && state_.step >= own_.last_began + wave.delay;
    for (Index earlier = def_.first_wave; earlier < next; ++earlier) {
      if (state_.waves[earlier].spawned < definitions_.waves[earlier].count) return false;
    }
    return own_.living == 0;
  }

  void spawn_due(Index wave_index) {
    const WaveDef& wave = definitions_.waves[wave_index];
    WaveState& progress = state_.waves[wave_index];
    const auto is_due = [&] {
      return progress.spawned < wave.count &&
             state_.step >= progress.began + steps_in(static_cast<double>(wave.interval) * progress.spawned);
    };
    if (!is_due()) return;

    const ArchetypeDef& archetype = definitions_.archetypes[wave.archetype];
    const NavQuery& query = navigation_[archetype.navmesh];
    const NavRules rules{archetype.costs, {own_.position, def_.radius}};
    const auto centre = query.nearest(own_.position, rules, glm::max(snap_reach, {def_.radius, 0}));
    const auto region =
        centre ? std::optional(NavRegion::reachable(query.mesh(), *centre, rules)) : std::nullopt;
    for (; is_due(); ++progress.spawned) {
      const NavPoint ground = (region ? find_room(*region, 2 * archetype.radius) : std::nullopt)
                                  .value_or(centre.value_or(NavPoint{0, own_.position}));
      ++own_.living;
      state_.events.push_back({EventKind::spawn, size_of(state_.identities), index_});
      add_agent(definitions_, state_,
                {.wave = wave_index,
                 .spawner = index_,
                 .number = ++own_.spawned,
                 .archetype = wave.archetype,
                 .duty = def_.duty},
                ground, def_.yaw, own_.random.next());
    }
  }

  /// Within its leash and territory and clear of the latest arrivals, as far as a few tries can find that.
  std::optional<NavPoint> find_room(const NavRegion& region, float spacing) {
    constexpr int tries = 12;
    const auto latest = std::span(state_.bodies).last(std::min<std::size_t>(state_.bodies.size(), 32));
    std::optional<NavPoint> best;
    int fewest_faults = 4;
    for (int attempt = 0; attempt < tries && fewest_faults > 0; ++attempt) {
      const auto point = region.pick(own_.random);
      if (!point) break;
      const Duty& duty = def_.duty;
      const bool is_astray =
          (duty.leash != no_index && !state_.leashes[duty.leash].reaches(point->position)) ||
          (duty.territory != no_index && !definitions_.zones[duty.territory].contains(point->position));
      const bool is_crowded = std::ranges::any_of(latest, [&](const Body& other) {
        return glm::distance(other.position, point->position) < spacing;
      });
      const int faults = (is_astray ? 2 : 0) + (is_crowded ? 1 : 0);
      if (faults >= fewest_faults) continue;
      fewest_faults = faults;
      best = point;
    }
    return best;
  }

  const Definitions& definitions_;
  std::span<const NavQuery> navigation_;
  State& state_;
  Index index_;
  const SpawnerDef& def_;
  SpawnerState& own_;
};

}  // namespace

State initial_state(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed) {
  const Definitions& definitions = stage.definitions;
  State state;
  for (Index index = 0; index < definitions.actors.size(); ++index) {
    const ActorDef& actor = definitions.actors[index];
    const ArchetypeDef& archetype = definitions.archetypes[actor.archetype];
    const NavQuery& query = navigation[archetype.navmesh];
    std::optional<NavPoint> ground = query.nearest(actor.position, {archetype.costs});
    if (!ground) ground = query.nearest(actor.position);
    add_agent(definitions, state, {.actor = index, .archetype = actor.archetype, .duty = actor.duty},
              ground.value_or(NavPoint{0, actor.position}), actor.yaw, seed);
    state.patrols.back().point = actor.first_point;
  }
  for (const SpawnerDef& spawner : definitions.spawners)
    state.spawners.push_back({.random = {hash_bytes(spawner.id, seed)}, .position = spawner.position});
  state.waves.resize(definitions.waves.size());
  state.leashes = definitions.leashes;
  state.attachments.resize(definitions.attachments.size(), Mat4(1));
  Poser poser;
  carry_attachments(stage, navigation, poser, state);
  run_spawners(stage, navigation, state);
  return state;
}

void run_spawners(const Stage& stage, std::span<const NavQuery> navigation, State& state) {
  for (Index index = 0; index < state.spawners.size(); ++index)
    SpawnerRun(stage, navigation, state, index).run();
}

void remove_agent(const Stage& stage, State& state, Index agent) {
  Identity& identity = state.identities[agent];
  if (std::exchange(identity.alive, 0) == 0) return;
  if (identity.spawner != no_index) --state.spawners[identity.spawner].living;
  std::fill_n(state.statuses.begin() + state.minds[agent].first_status,
              brain_of(stage.definitions, identity).parts(), Status::idle);
  state.movers[agent] = {};
  state.bodies[agent].speed = 0;
}

}  // namespace skulk
