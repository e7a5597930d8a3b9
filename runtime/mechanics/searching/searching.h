#pragma once

#include "runtime/data/state/mechanic_table.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

// A squad's search for a lost target: the places where it could be, and who is to look at each.

struct SearchSpot {
  Vec3 position{};
  float walk = 0;  ///< Metres from where the target was lost.
  OptionalRef<Identity> searcher;
  Step held_until = 0;
  std::uint8_t is_cleared = 0;
  SKULK_FIELDS(position, walk, searcher, held_until, is_cleared)

  /// no_index if nobody is on the way to it.
  [[nodiscard]] Index holder(Step now) const {
    return is_cleared == 0 && now < held_until ? searcher.index : no_index;
  }
};

struct SquadSearch {
  Ref<InternedName> squad;
  Vec3 origin{};
  Step began = 0;
  Step attended = 0;  ///< When somebody last worked on it. It is dropped soon after.
  OptionalRef<Identity> founder;
  std::vector<SearchSpot> spots;
  SKULK_FIELDS(squad, origin, began, attended, founder, spots)
};
inline constexpr MechanicTable<SquadSearch> squad_searches{"squad_searches"};

/// The index of the squad's search that began nearest to a place, within a reach, or no_index.
Index search_near(const State& state, Index squad, Vec3 place, float reach);

/// Places spread over all the ground within a walk of `radius`, on every storey.
std::vector<SearchSpot> spots_within_walk(const AgentContext& context, Vec3 origin, float radius);

Mechanic searching_mechanic();

}  // namespace skulk
