#pragma once

#include <map>
#include <span>
#include <vector>

#include "runtime/data/state/state.h"
#include "runtime/systems/level/body_grid.h"
#include "runtime/systems/level/claim_index.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/level/prop_index.h"

namespace skulk {

struct Neighbour {
  Index agent = 0;
  float distance = 0;  ///< On the ground plane.

  bool operator<(const Neighbour& other) const {
    return std::pair(distance, agent) < std::pair(other.distance, other.agent);
  }
};

/// Who is where, and which ways are open. It follows from the state, and is made again after each step.
class SpatialIndex {
 public:
  /// `state` must stay where it is until the next call.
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
  /// The living agents with a tag that some zone minds.
  [[nodiscard]] std::span<const Index> watched() const { return watched_; }
  /// The living members of each squad in the order of their rows, by its name's text. '' is no squad.
  [[nodiscard]] const std::map<Index, std::vector<Index>>& squads() const { return squads_; }
  [[nodiscard]] std::span<const Index> members_of(Index squad) const {
    const auto found = squads_.find(squad);
    return found == squads_.end() ? std::span<const Index>() : found->second;
  }
  /// Those of which some agent is living.
  [[nodiscard]] std::span<const Index> archetypes() const { return archetypes_; }
  /// How many agents of an archetype are living.
  [[nodiscard]] Index count_of(Index archetype) const { return counts_[archetype]; }
  /// The spawned agent that a text such as 'crypt#3' names, living or not, or no_index.
  [[nodiscard]] Index agent_called(const InternedName& name, const State& state) const;

  [[nodiscard]] const PropIndex& props() const { return props_; }
  [[nodiscard]] const ClaimIndex& claims() const { return claims_; }

  /// Null if there are none.
  [[nodiscard]] const Obstacles* obstacles() const {
    return obstacles_->items.empty() ? nullptr : obstacles_;
  }
  /// When a door or an obstacle of either kind last changed. Zero if none has.
  [[nodiscard]] Step barriers_changed() const {
    return std::max(props_.barriers_changed(), obstacles_->changed);
  }

  [[nodiscard]] Traffic traffic_for(const ArchetypeDef& walker) const {
    return {lookup_->gates[walker.navmesh],
            props_.costs_for_walker(walker.traits.opens_doors != 0),
            crowding_[walker.navmesh],
            walker.traits.crowd_cost,
            lookup_->links[walker.navmesh],
            walker.speed,
            walker.traits.movement == no_index ? Traffic().leap : lookup_->leaps[walker.traits.movement],
            false,
            obstacles()};
  }
  /// For one whom every shut door stops.
  [[nodiscard]] Traffic traffic_without_doors(Index navmesh) const {
    return {.gates = lookup_->gates[navmesh],
            .traversal_costs = props_.costs_for_walker(false),
            .links = lookup_->links[navmesh],
            .obstacles = obstacles()};
  }
  /// Without the obstacles, which only muffle it.
  [[nodiscard]] Traffic traffic_for_sound(Index navmesh) const {
    return {.gates = lookup_->gates[navmesh],
            .traversal_costs = props_.costs_for_sound(),
            .links = lookup_->links[navmesh]};
  }

 private:
  void sort_bodies(const LoadedLevel& loaded_level, const State& state);

  std::shared_ptr<const LevelLookup> lookup_;
  std::vector<BodyGrid::Entry> unsorted_;
  BodyGrid grid_;
  std::vector<BodyGrid::Entry> unsorted_landings_;
  BodyGrid landings_;
  float widest_radius_ = 0;
  float keenest_hearing_ = 0;
  std::vector<Index> counts_;  ///< By archetype.
  std::vector<Index> noticeable_;
  std::vector<Index> archetypes_;
  std::vector<Index> watched_;
  std::map<Index, std::vector<Index>> squads_;
  std::vector<std::vector<Index>> spawned_;   ///< By spawner: its agents, in the order of their numbers.
  std::vector<std::vector<Index>> crowding_;  ///< By navmesh and polygon.
  std::vector<std::pair<Index, Index>> crowded_;

  const Obstacles* obstacles_ = nullptr;
  PropIndex props_;
  ClaimIndex claims_;
};

}  // namespace skulk
