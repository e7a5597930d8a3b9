#pragma once

#include <span>
#include <vector>

#include "runtime/data/state/state.h"
#include "runtime/systems/level/body_grid.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

struct Neighbour {
  Index agent = 0;
  float distance = 0;  ///< On the ground plane.

  bool operator<(const Neighbour& other) const {
    return std::pair(distance, agent) < std::pair(other.distance, other.agent);
  }
};

/// The metres that passing a prop is worth: zero unless it is a shut barrier, and infinity if that stays
/// shut.
float traversal_cost_of(const PropDef& prop, const PropState& now, bool opens_doors);

/// Who is where, and which ways are open. It follows from the state, and is made again after each step.
class SpatialIndex {
 public:
  void update(const LoadedLevel& loaded_level, const State& state);

  /// Calls `visit` with each living body within a distance on the ground plane, in no useful order.
  template <class Visit>
  void within(Vec3 centre, float radius, const Visit& visit) const {
    grid_.runs_near(on_ground(centre), radius, [&](std::span<const BodyGrid::Entry> run) {
      for (const BodyGrid::Entry& entry : run) {
        const Vec2 offset = entry.place - on_ground(centre);
        if (const float squared = glm::dot(offset, offset); squared <= radius * radius)
          visit(Neighbour{entry.agent, std::sqrt(squared)});
      }
    });
  }

  [[nodiscard]] const BodyGrid& grid() const { return grid_; }
  /// Where those who cross links will land, which others keep clear. Null if there are none.
  [[nodiscard]] const BodyGrid* landings() const { return unsorted_landings_.empty() ? nullptr : &landings_; }
  /// Of the living bodies.
  [[nodiscard]] float widest_radius() const { return widest_radius_; }

  [[nodiscard]] float keenest_hearing() const { return keenest_hearing_; }

  /// The living agents that some sense notices.
  [[nodiscard]] std::span<const Index> noticeable() const { return noticeable_; }
  [[nodiscard]] std::span<const Index> things_amiss() const { return amiss_; }
  /// When a door or an obstacle last changed. Zero if none has.
  [[nodiscard]] Step barriers_changed() const { return barriers_changed_; }

  [[nodiscard]] Traffic traffic_for(const ArchetypeDef& walker) const {
    return {lookup_->gates[walker.navmesh],
            walker.traits.opens_doors != 0 ? opener_costs_ : walker_costs_,
            crowding_[walker.navmesh],
            walker.traits.crowd_cost,
            lookup_->links[walker.navmesh],
            walker.speed,
            walker.traits.movement == no_index ? Traffic().leap : lookup_->leaps[walker.traits.movement]};
  }
  /// For one whom every shut door stops.
  [[nodiscard]] Traffic traffic_without_doors(Index navmesh) const {
    return {
        .gates = lookup_->gates[navmesh], .traversal_costs = walker_costs_, .links = lookup_->links[navmesh]};
  }
  [[nodiscard]] Traffic traffic_for_sound(Index navmesh) const {
    return {
        .gates = lookup_->gates[navmesh], .traversal_costs = sound_costs_, .links = lookup_->links[navmesh]};
  }

 private:
  void sort_bodies(const LoadedLevel& loaded_level, const State& state);
  void price_props(const LoadedLevel& loaded_level, const State& state);

  std::shared_ptr<const LevelLookup> lookup_;
  std::vector<BodyGrid::Entry> unsorted_;
  BodyGrid grid_;
  std::vector<BodyGrid::Entry> unsorted_landings_;
  BodyGrid landings_;
  float widest_radius_ = 0;
  float keenest_hearing_ = 0;
  std::vector<std::uint8_t> is_present_;  ///< By archetype.
  std::vector<Index> noticeable_;
  std::vector<Index> amiss_;
  Step barriers_changed_ = 0;
  std::vector<std::vector<Index>> crowding_;  ///< By navmesh and polygon.
  std::vector<std::pair<Index, Index>> crowded_;

  // By prop, and then by track.
  std::vector<float> opener_costs_;
  std::vector<float> walker_costs_;
  std::vector<float> sound_costs_;
};

}  // namespace skulk
