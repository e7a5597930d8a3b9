#include "runtime/systems/level/spatial_index.h"

namespace skulk {

void SpatialIndex::update(const LoadedLevel& loaded_level, const State& state) {
  lookup_ = loaded_level.lookup;
  obstacles_ = &state.obstacles;
  sort_bodies(loaded_level, state);
  props_.update(loaded_level, state);
  claims_.update(state);
}

void SpatialIndex::sort_bodies(const LoadedLevel& loaded_level, const State& state) {
  crowding_.resize(loaded_level.navmeshes.size());
  for (std::size_t mesh = 0; mesh < crowding_.size(); ++mesh)
    crowding_[mesh].resize(loaded_level.navmeshes[mesh]->polygons().size());
  for (const auto& [mesh, polygon] : crowded_) crowding_[mesh][polygon] = 0;
  crowded_.clear();
  unsorted_.clear();
  unsorted_landings_.clear();
  noticeable_.clear();
  watched_.clear();
  for (auto& [squad, members] : squads_) members.clear();
  spawned_.resize(state.spawners.size());
  for (std::vector<Index>& agents : spawned_) agents.clear();
  counts_.assign(loaded_level.definitions.archetypes.size(), 0);

  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    if (const Index spawner = state.identities[agent].spawner; spawner != no_index)
      spawned_[spawner].push_back(agent);
    if (!state.identities[agent].is_present()) continue;
    const Body& body = state.bodies[agent];
    const ArchetypeDef& archetype = loaded_level.definitions.archetypes[state.identities[agent].archetype];
    const bool is_obstacle = body.polygon != 0 && archetype.traits.is_solid != 0;
    unsorted_.emplace_back() = {on_ground(body.position),
                                body.position.y,
                                archetype.radius,
                                archetype.height,
                                agent,
                                is_obstacle,
                                body.avoidance_state.rank != no_rank,
                                archetype.traits.separation.space > 0,
                                body.avoidance_state.squeezes_until > state.step};
    ++counts_[state.identities[agent].archetype];
    if ((archetype.traits.tags & lookup_->watched_tags) != 0) watched_.push_back(agent);
    if ((archetype.traits.tags & lookup_->noticed) != 0) noticeable_.push_back(agent);
    if (archetype.traits.squad != empty_text) squads_[archetype.traits.squad].push_back(agent);
    if (!is_obstacle) continue;
    if (body.link != no_index) {
      const Vec3 landing = loaded_level.navmeshes[archetype.navmesh]->links()[body.link].to.position;
      unsorted_landings_.push_back(
          {on_ground(landing), landing.y, archetype.radius, archetype.height, agent, true});
    }
    const Index polygon = loaded_level.navmeshes[archetype.navmesh]->index_of(body.polygon);
    if (crowding_[archetype.navmesh][polygon]++ == 0) crowded_.emplace_back(archetype.navmesh, polygon);
  }

  grid_.sort(unsorted_);
  if (!unsorted_landings_.empty()) landings_.sort(unsorted_landings_);

  widest_radius_ = keenest_hearing_ = 0;
  archetypes_.clear();
  for (Index index = 0; index < counts_.size(); ++index) {
    if (counts_[index] == 0) continue;
    archetypes_.push_back(index);
    const ArchetypeDef& archetype = loaded_level.definitions.archetypes[index];
    widest_radius_ = std::max(widest_radius_, archetype.radius);
    if (archetype.traits.senses != no_index)
      keenest_hearing_ =
          std::max(keenest_hearing_, loaded_level.definitions.senses[archetype.traits.senses].hearing);
  }
}

Index SpatialIndex::agent_called(const InternedName& name, const State& state) const {
  const auto number_of = [&](Index agent) { return state.identities[agent].number; };
  const auto found = std::ranges::equal_range(spawned_[name.index], name.object, {}, number_of);
  return found.empty() ? no_index : found.front();
}

}  // namespace skulk
