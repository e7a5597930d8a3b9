#pragma once

#include "editors/analysis/stealth/lookout.h"

namespace skulk {

/// Where the player would be seen, through one round of the patrols.
struct ExposureMap {
  static ExposureMap of(const PlayableLevel& level, bool is_crouched, ParallelFor& threads,
                        Progress& progress);

  [[nodiscard]] Step step_of(std::size_t frame) const {
    return watch.first_step + static_cast<Step>(frame) * Watch::frame_steps;
  }
  /// The share of the ground that is never seen.
  [[nodiscard]] double blind_share() const;

  Watch watch;
  GroundSpots ground;
  std::vector<std::vector<bool>> seen;  ///< By frame and spot.
  std::vector<float> shares;            ///< For each spot, the fraction of frames in which it is seen.
};

}  // namespace skulk
