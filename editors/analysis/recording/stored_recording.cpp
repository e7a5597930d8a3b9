#include "editors/analysis/recording/stored_recording.h"

#include "core/storage/compression.h"
#include "core/threads/job.h"
#include "runtime/data/definitions/number_check.h"
#include "runtime/pack/build_id.h"
#include "runtime/pack/validate.h"
#include "runtime/world/load_level.h"

namespace skulk {

namespace {

/// A seek takes the steps from the snapshot before it. A snapshot may be lost if a run is cut where it is
/// due.
constexpr Step longest_gap = 2 * Recording::snapshot_interval;

bool has_sound_times(const StoredRecording& recording) {
  Step last = never;
  for (const StoredSegment& segment : recording.segments) {
    // Only the oldest snapshots are ever let go.
    if (last != never && (segment.snapshots.empty() || segment.snapshots.front().step != segment.start))
      return false;
    for (const Snapshot& snapshot : segment.snapshots) {
      if (snapshot.step < segment.start || (last != never && snapshot.step - last > longest_gap))
        return false;
      last = snapshot.step;
    }
    if (!std::ranges::is_sorted(segment.commands, {}, &WorldCommand::step)) return false;
  }
  return last != never && recording.end - last <= longest_gap && recording.end <= max_steps &&
         std::ranges::is_sorted(recording.segments, {}, &StoredSegment::start);
}

bool can_run(const CompiledPlaytest& playtest, const Definitions& definitions) {
  if (playtest.actor >= definitions.actors.size()) return false;
  std::vector<Index> needed;
  std::vector<Index> optional;
  for (const auto* scripts : {&playtest.lets, &playtest.tracks})
    std::ranges::transform(*scripts, std::back_inserter(needed), &CompiledPlaytest::Script::code);
  for (const CompiledPlaytest::Assertion& assertion : playtest.assertions) {
    needed.push_back(assertion.condition);
    std::ranges::transform(assertion.terms, std::back_inserter(needed), &CompiledPlaytest::Term::op);
  }
  for (const CompiledPlaytest::Cue& cue : playtest.cues)
    optional.insert(optional.end(), {cue.when, cue.place});
  const BrainDef& brain =
      definitions.brains[definitions.archetypes[definitions.actors[playtest.actor].archetype].brain];
  return std::ranges::count(needed, no_index) == 0 && can_run(definitions, brain, needed) &&
         can_run(definitions, brain, optional);
}

bool is_sound(const StoredSegment& segment) {
  const auto suits_referee = [&](const CompiledPlaytest& playtest) {
    return can_run(playtest, segment.definitions) &&
           std::ranges::all_of(segment.snapshots, [&](const Snapshot& each) {
             return each.referee.verdicts.size() == playtest.assertions.size() &&
                    each.referee.given.size() == playtest.cues.size();
           });
  };
  return has_sound_numbers(segment.commands) && has_sound_numbers(segment.playtest) &&
         has_sound_numbers(segment.snapshots) && std::ranges::all_of(segment.game, &HostLog::is_sound) &&
         std::ranges::all_of(segment.playtest, suits_referee);
}

Result<> upgrade_and_validate(Snapshot& snapshot, const StoredRecording& recording,
                              const LoadedLevel& loaded_level, const MemoryUpgrade& upgrade) {
  auto contents = decompress(snapshot.bytes, Snapshot::most_bytes).and_then([&](const std::string& plain) {
    return recording.snapshot_schema.empty()
               ? decode<SnapshotContents>(plain, version_1_schema().find("snapshot"))
               : decode<SnapshotContents>(plain, recording.snapshot_schema);
  });
  if (!contents) return tl::unexpected(contents.error());
  auto& [state, debug_history] = *contents;
  if (Result<> sound = upgrade_and_validate(state, loaded_level, upgrade, KnownGround::of(loaded_level));
      !sound)
    return sound;
  if (state.step != snapshot.step || !debug_history.suits(loaded_level.definitions, state))
    return failure("a snapshot is not sound");

  debug_history.fit(loaded_level.definitions, state);
  snapshot.bytes = Snapshot::of(state, debug_history, {}).bytes;
  if (recording.build != build_id() && snapshot.fidelity == Fidelity::exact)
    snapshot.fidelity = Fidelity::stored;
  return {};
}

}  // namespace

StoredSegment StoredSegment::of(const Segment& segment, StoredSources sources) {
  StoredSegment result{segment.level->definitions(),
                       std::move(sources),
                       {},
                       {},
                       segment.game_until,
                       segment.start,
                       segment.snapshots,
                       segment.commands};
  if (segment.level->playtest) result.playtest.push_back(*segment.level->playtest);
  if (segment.game) result.game.push_back(*segment.game);
  return result;
}

Result<> upgrade_and_validate(StoredRecording& recording, const NodeLibrary& library, Progress* progress) {
  const auto refuse = [](const std::string& why) {
    return tl::unexpected(editor_recording_format.refusal(why));
  };
  if (!has_sound_times(recording)) return refuse("its steps are not in order");
  if (!recording.timeline_log.is_sound()) return refuse("its timeline is not sound");
  if (progress != nullptr) progress->total = recording.end;

  for (StoredSegment& segment : recording.segments) {
    const auto upgrade = upgrade_and_validate(segment.definitions, library);
    if (!upgrade) return refuse("its level " + upgrade.error());
    if (!is_sound(segment)) return refuse("its playtest or its inputs are not sound");
    const auto loaded_level = load_level(segment.definitions, library);
    if (!loaded_level) return refuse(loaded_level.error());
    for (Snapshot& snapshot : segment.snapshots) {
      if (const Result<> sound = upgrade_and_validate(snapshot, recording, **loaded_level, *upgrade); !sound)
        return refuse(sound.error());
      if (progress == nullptr) continue;
      progress->done = snapshot.step;
      if (progress->cancelled) return failure("it was cancelled");
    }
  }
  return {};
}

}  // namespace skulk
