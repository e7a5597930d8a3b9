#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// The metres that passing a prop is worth: zero unless it is a shut barrier, and infinity if that stays
/// shut.
float traversal_cost_of(const PropDef& prop, const PropState& now, bool opens_doors);

/// Whether those who see it would wonder at its state, and none has yet.
inline bool is_amiss(const PropDef& prop, const PropState& now) {
  return prop.kind <= PropKind::loot && now.is_on != prop.usual_state && now.swings_back == 0 &&
         now.is_noticed == 0;
}

/// What follows from the state of doors, lights and the other props. It is worked out only when one changes.
class PropIndex {
 public:
  void update(const LoadedLevel& loaded_level, const State& state);

  // Each is for Traffic::traversal_costs.
  [[nodiscard]] std::span<const float> costs_for_walker(bool opens_doors) const {
    return opens_doors ? opener_costs_ : walker_costs_;
  }
  [[nodiscard]] std::span<const float> costs_for_sound() const { return sound_costs_; }

  [[nodiscard]] std::span<const Index> amiss() const { return amiss_; }
  /// The doors that walkers have pushed open, and that will shut again.
  [[nodiscard]] std::span<const Index> swinging() const { return swinging_; }
  /// When a door or an obstacle last changed. Zero if none has.
  [[nodiscard]] Step barriers_changed() const { return barriers_changed_; }

 private:
  void read_props(const Definitions& definitions);

  std::vector<PropState> known_;
  std::vector<Index> amiss_;
  std::vector<Index> swinging_;
  Step barriers_changed_ = 0;
  std::vector<float> opener_costs_;
  std::vector<float> walker_costs_;
  std::vector<float> sound_costs_;
};

}  // namespace skulk
