#pragma once

#include "runtime/systems/navmesh/flood_cache.h"
#include "runtime/systems/senses/hearing.h"

namespace skulk {

/// Chooses the stimuli that arrive in a step, and who may get each. Those that the budget cannot pay for wait
/// in State::late_stimuli, for about a second at most. Anything kept here between steps is only a cache.
class StimulusQueue {
 public:
  /// A noise with many listeners is flooded once, so that none of them need search. The earshots are in the
  /// order of their stimuli, and last until the next call.
  std::span<Earshot> take_due(const LoadedLevel& loaded_level, State& state, const Worker& worker);

  [[nodiscard]] const Stimulus& stimulus_of(const Earshot& earshot) const { return due_[earshot.stimulus]; }

 private:
  /// Lists its earshots, unless it has so many that they must take turns. False if it has to stay in the
  /// queue.
  bool take(LateStimulus& late, bool is_overdue);
  bool take_turn(const LateStimulus& late);
  std::span<Earshot> list(const Stimulus& stimulus, bool by_turns);
  /// About what it takes to learn whether it arrives at these, and to deliver it.
  [[nodiscard]] Operations cost_of(const Stimulus& stimulus, std::size_t earshots) const;
  /// How far the keenest listener hears it.
  [[nodiscard]] float reach_of(const Stimulus& noise) const;
  /// Null if the noise is not near the navmesh. `gap` gets the metres from it to the flood's root.
  Flood* flood_of(const Stimulus& noise, Index navmesh, float& gap);
  void flood(const Stimulus& noise, std::span<Earshot> earshots);

  const Definitions* definitions_ = nullptr;
  const State* state_ = nullptr;
  const Worker* worker_ = nullptr;
  Operations budget_ = 0;
  Operations spent_ = 0;
  std::size_t under_way_ = 0;  ///< Those whose listeners take turns.
  std::vector<Stimulus> due_;
  std::vector<Earshot> earshots_;
  FloodCache floods_;
};

}  // namespace skulk
