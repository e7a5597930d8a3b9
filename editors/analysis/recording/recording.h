#pragma once

#include "editors/analysis/playtest/referee.h"
#include "editors/analysis/recording/debug_history.h"
#include "editors/analysis/recording/timeline_log.h"
#include "editors/compiler/level/playable_level.h"
#include "runtime/world/host_log.h"

namespace skulk {

/// How far a moment of a recording can be trusted.
enum class Fidelity : std::uint8_t {
  exact,        ///< This build played it.
  stored,       ///< Another build played it, and stored it.
  approximate,  ///< Replayed by this build from another build's snapshot, so the steps may differ.
};

/// What a snapshot's bytes hold.
struct SnapshotContents {
  State state;
  DebugHistory debug_history;
  SKULK_FIELDS(state, debug_history)
  SKULK_FORMERLY({"debug_history", "afterglow"})
};

/// A run as it stood at the end of a step, before that step's commands.
struct Snapshot {
  Step step = 0;
  std::string bytes;  ///< Its SnapshotContents, compressed.
  RefereeState referee;
  Fidelity fidelity = Fidelity::exact;
  SKULK_FIELDS(step, bytes, referee, fidelity)

  /// The size limit of a snapshot's uncompressed contents.
  static constexpr std::uint64_t most_bytes = std::uint64_t{4} << 30U;

  static Snapshot of(const State& state, const DebugHistory& debug_history, RefereeState referee);
  [[nodiscard]] SnapshotContents unpack() const;
};

/// A part of a run between two edits.
struct Segment {
  PlayablePtr level;
  Step start = 0;
  std::vector<Snapshot> snapshots;     ///< At its start, and then at each whole second.
  std::vector<WorldCommand> commands;  ///< In order. After an edit, some may still lie ahead.
  /// Set if a game played the segment. At each step, the game's commands come first.
  std::shared_ptr<const HostLog> game;
  Step game_until = 0;  ///< Where the game left off, or a designer took over.
};

/// Everything needed to go to any moment of a run.
struct Recording {
  static constexpr Step snapshot_interval = steps_per_second;
  /// When the snapshots exceed this size, the oldest are dropped.
  static constexpr std::size_t most_snapshot_bytes = std::size_t{512} << 20U;

  std::uint64_t seed = 1;
  std::vector<Segment> segments;
  Step end = 0;
  TimelineLog timeline_log;

  /// The earliest step that a seek can reach.
  [[nodiscard]] Step earliest() const;
  /// The last snapshot up to a step, and the number of its segment.
  [[nodiscard]] std::pair<std::size_t, const Snapshot&> snapshot_before(Step step) const;
  [[nodiscard]] Fidelity fidelity_at(Step step) const;
  [[nodiscard]] std::size_t snapshot_bytes() const;
  /// Drops the oldest snapshot, unless it is the only one. Returns the bytes freed.
  std::size_t forget_oldest();
};

}  // namespace skulk
