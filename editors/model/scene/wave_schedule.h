#pragma once

#include "core/assets/project.h"
#include "core/editing/transaction.h"
#include "core/schema/choices.h"

namespace skulk {

/// When one wave's agents appear, in seconds on a spawner's timeline.
struct ScheduledWave {
  Handle wave = Handle::none;
  WaveCue cue = WaveCue::seconds;
  float counts_from = 0;  ///< The time that the wave's delay is added to.
  float begins = 0;
  float interval = 0;
  int count = 0;
  /// When the latest wave with an unpredictable start is drawn, or else zero. Times are exact only relative
  /// to this.
  float known_since = 0;

  [[nodiscard]] float ends() const { return begins + interval * static_cast<float>(count - 1); }
};

/// The room that a timeline leaves before a wave that waits to be cleared or released.
inline constexpr float unknown_wait_seconds = 4;

std::vector<ScheduledWave> schedule_of(const Project& project, Handle spawner);

/// Adds a wave like the last one, a few seconds later.
Handle add_wave(Transaction& edit, Handle spawner, std::string_view first_archetype);

}  // namespace skulk
