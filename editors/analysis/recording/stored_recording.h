#pragma once

#include "editors/analysis/recording/recording.h"
#include "editors/compiler/pack/stored_sources.h"

namespace skulk {

struct Progress;

struct StoredSegment {
  Definitions definitions;
  StoredSources sources;
  std::vector<CompiledPlaytest> playtest;  ///< One or none.
  std::vector<HostLog> game;               ///< One or none.
  Step game_until = 0;
  Step start = 0;
  std::vector<Snapshot> snapshots;
  std::vector<WorldCommand> commands;
  SKULK_FIELDS(definitions, sources, playtest, game, game_until, start, snapshots, commands)
  SKULK_FORMERLY({"commands", "interventions"})

  static StoredSegment of(const Segment& segment, StoredSources sources);

  template <class Visit>
  void for_each_element(const Visit& visit) {
    sources.for_each_element(visit);
    for (CompiledPlaytest& each : playtest) each.for_each_element(visit);
    for (Snapshot& snapshot : snapshots) {
      for (PlaytestFailure& failure : snapshot.referee.failures) visit(failure.element);
    }
  }
};

/// What the editor's recording files hold.
struct StoredRecording {
  std::string level;
  std::uint64_t seed = 1;
  Step end = 0;
  TimelineLog timeline_log;
  std::vector<StoredSegment> segments;
  std::vector<ElementAddress> addresses;
  // Version 1 lacks these two.
  std::string build;
  std::string snapshot_schema;
  SKULK_FIELDS(level, seed, end, timeline_log, segments, addresses, build, snapshot_schema)
  SKULK_FORMERLY({"timeline_log", "chronicle"}, {"segments", "stretches"})
};

inline constexpr FileFormat editor_recording_format{"SKULKRUN", "recording", 2, "record it anew"};

/// Upgrades a recording from any release to this build's layouts, marks the snapshots that another build
/// stored, and validates everything, so that even a forged file is safe to play. `progress` may be null.
Result<> upgrade_and_validate(StoredRecording& recording, const NodeLibrary& library, Progress* progress);

}  // namespace skulk
