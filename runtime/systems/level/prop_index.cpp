#include "runtime/systems/level/prop_index.h"

namespace skulk {

float traversal_cost_of(const PropDef& prop, const PropState& now, bool opens_doors) {
  constexpr float bother_of_opening = 1;
  if (!prop.is_barrier() || (now.is_on != 0) == (prop.kind == PropKind::door)) return 0;
  return opens_doors && prop.kind == PropKind::door && now.is_locked == 0 ? bother_of_opening : infinity;
}

void PropIndex::update(const LoadedLevel& loaded_level, const State& state) {
  const Definitions& definitions = loaded_level.definitions;
  const std::size_t props = definitions.props.size();
  for (std::vector<float>* costs : {&opener_costs_, &walker_costs_})
    costs->resize(props + state.tracks.size());
  // Sound does not ride a lift.
  sound_costs_.resize(props + state.tracks.size(), infinity);
  for (Index track = 0; track < state.tracks.size(); ++track)
    opener_costs_[props + track] = walker_costs_[props + track] =
        state.tracks[track].is_running == 0 && definitions.tracks[track].comes_when_called == 0 ? infinity
                                                                                                : 0;

  static_assert(archive::Packed<PropState>);
  if (props == 0 || (known_.size() == props &&
                     std::memcmp(known_.data(), state.props.data(), props * sizeof(PropState)) == 0))
    return;  // NOLINT(*-memory-comparison): the same bits are what counts.
  known_.assign(state.props.begin(), state.props.end());
  read_props(definitions);
}

void PropIndex::read_props(const Definitions& definitions) {
  amiss_.clear();
  swinging_.clear();
  barriers_changed_ = 0;
  for (Index index = 0; index < known_.size(); ++index) {
    const PropDef& prop = definitions.props[index];
    const PropState& now = known_[index];
    if (is_amiss(prop, now)) amiss_.push_back(index);
    if (now.swings_back != 0) swinging_.push_back(index);
    if (prop.is_barrier()) barriers_changed_ = std::max(barriers_changed_, now.changed);
    walker_costs_[index] = traversal_cost_of(prop, now, false);
    opener_costs_[index] = traversal_cost_of(prop, now, true);
    sound_costs_[index] = walker_costs_[index] == 0 ? 0 : prop.muffling;
  }
}

}  // namespace skulk
