#include "runtime/systems/level/spatial_index.h"

namespace skulk {

float traversal_cost_of(const PropDef& prop, const PropState& now, bool opens_doors) {
  constexpr float bother_of_opening = 1;
  if (!prop.is_barrier() || (now.is_on != 0) == (prop.kind == PropKind::door)) return 0;
  return opens_doors && prop.kind == PropKind::door && now.is_locked == 0 ? bother_of_opening : infinity;
}

void SpatialIndex::update(const LoadedLevel& loaded_level, const State& state) {
  lookup_ = loaded_level.lookup;
  sort_bodies(loaded_level, state);
  price_props(loaded_level, state);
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
  is_present_.assign(loaded_level.definitions.archetypes.size(), 0);

  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    if (!state.identities[agent].is_present()) continue;
    const Body& body = state.bodies[agent];
    const ArchetypeDef& archetype = loaded_level.definitions.archetypes[state.identities[agent].archetype];
    const bool is_obstacle = body.polygon != 0 && archetype.traits.is_solid != 0;
    unsorted_.push_back({on_ground(body.position), body.position.y, archetype.radius, archetype.height, agent,
                         is_obstacle, body.avoidance_state.rank != no_rank,
                         archetype.traits.separation.space > 0});
    is_present_[state.identities[agent].archetype] = 1;
    if ((archetype.traits.tags & lookup_->noticed) != 0) noticeable_.push_back(agent);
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
  for (std::size_t index = 0; index < is_present_.size(); ++index) {
    if (is_present_[index] == 0) continue;
    const ArchetypeDef& archetype = loaded_level.definitions.archetypes[index];
    widest_radius_ = std::max(widest_radius_, archetype.radius);
    if (archetype.traits.senses != no_index)
      keenest_hearing_ =
          std::max(keenest_hearing_, loaded_level.definitions.senses[archetype.traits.senses].hearing);
  }
}

void SpatialIndex::price_props(const LoadedLevel& loaded_level, const State& state) {
  const std::vector<PropDef>& props = loaded_level.definitions.props;
  for (std::vector<float>* traversal_costs : {&opener_costs_, &walker_costs_, &sound_costs_})
    traversal_costs->assign(props.size() + state.tracks.size(), 0);
  for (Index track = 0; track < state.tracks.size(); ++track) {
    const Index row = size_of(props) + track;
    // Sound does not ride a lift.
    sound_costs_[row] = infinity;
    if (state.tracks[track].is_running == 0 && loaded_level.definitions.tracks[track].comes_when_called == 0)
      opener_costs_[row] = walker_costs_[row] = infinity;
  }
  amiss_.clear();
  barriers_changed_ = 0;
  for (Index index = 0; index < props.size(); ++index) {
    const PropDef& prop = props[index];
    const PropState& now = state.props[index];
    if (prop.kind <= PropKind::loot && now.is_on != prop.usual_state && now.swings_back == 0 &&
        now.is_noticed == 0)
      amiss_.push_back(index);
    if (prop.is_barrier()) barriers_changed_ = std::max(barriers_changed_, now.changed);
    walker_costs_[index] = traversal_cost_of(prop, now, false);
    if (walker_costs_[index] == 0) continue;
    opener_costs_[index] = traversal_cost_of(prop, now, true);
    sound_costs_[index] = prop.muffling;
  }
}

}  // namespace skulk
