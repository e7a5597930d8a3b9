#pragma once

#include "core/threads/job.h"
#include "editors/compiler/level/playable_level.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

/// The guards' undisturbed movements, sampled from a real run with the player removed.
struct Watch {
  static constexpr Step frame_steps = 15;
  /// The longest patrol cycle that is sampled in full.
  static constexpr Step longest_cycle = 180 * steps_per_second;

  struct Guard {
    std::string name;
    Handle source = Handle::none;
    Index senses = 0;
    float radius = 0;
  };

  struct Frame {
    /// Holds only props and attachments. Consecutive frames share it while those are unchanged.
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
