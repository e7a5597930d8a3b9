#pragma once

#include "core/threads/job.h"
#include "editors/compiler/level/playable_level.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

/// Where those who would notice the player go while nothing disturbs them. It comes from a real run that the
/// player is taken out of.
struct Watch {
  static constexpr Step frame_steps = 15;
  /// A patrol that takes longer to come round is not waited for.
  static constexpr Step longest_cycle = 180 * steps_per_second;

  struct Guard {
    std::string name;
    Handle source = Handle::none;
    Index senses = 0;
    float radius = 0;
  };

  struct Frame {
    /// Only its props and attachments. Frames share one for as long as those stay the same.
    std::shared_ptr<const State> scene;
    std::vector<std::pair<Index, Posture>> guards;
  };

  static Watch over(const PlayableLevel& level, std::uint64_t seed, Step steps, const Progress& progress);
  /// One round of the longest patrol, from when every guard is on its route.
  static Watch of_a_cycle(const PlayableLevel& level, std::uint64_t seed, const Progress& progress);

  Step first_step = 0;
  std::vector<Guard> guards;
  std::vector<Frame> frames;
};

}  // namespace skulk
