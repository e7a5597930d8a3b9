#include "editors/workbench/rewind/stored_recording.h"

#include "core/storage/compression.h"
#include "core/threads/job.h"
#include "runtime/pack/validate.h"
#include "runtime/world/build_id.h"
#include "runtime/world/number_check.h"

namespace skulk {

namespace {

/// A seek takes the steps from the snapshot before it. A snapshot may be lost if a run is cut where it is
/// due.
constexpr Step longest_gap = 2 * Recording::snapshot_interval;

bool has_sound_times(const StoredRecording& recording) {
  Step last = never;
  for (const StoredStretch& stretch : recording.stretches) {
    // Only the oldest snapshots are ever let go.
    if (last != never && (stretch.snapshots.empty() || stretch.snapshots.front().step != stretch.start))
      return false;
    for (const Snapshot& snapshot : stretch.snapshots) {
      if (snapshot.step < stretch.start || (last != never && snapshot.step - last > longest_gap))
        return false;
      last = snapshot.step;
    }
    if (!std::ranges::is_sorted(stretch.interventions, {}, &Intervention::step)) return false;
  }
  return last != never && recording.end - last <= longest_gap && recording.end <= max_steps &&
         std::ranges::is_sorted(recording.stretches, {}, &StoredStretch::start);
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

bool is_sound(const StoredStretch& stretch) {
  const auto suits_referee = [&](const CompiledPlaytest& playtest) {
    return can_run(playtest, stretch.definitions) &&
           std::ranges::all_of(stretch.snapshots, [&](const Snapshot& each) {
             return each.referee.verdicts.size() == playtest.assertions.size() &&
                    each.referee.given.size() == playtest.cues.size();
           });
  };
  return has_sound_numbers(stretch.interventions) && has_sound_numbers(stretch.playtest) &&
         has_sound_numbers(stretch.snapshots) && std::ranges::all_of(stretch.game, &HostLog::is_sound) &&
         std::ranges::all_of(stretch.playtest, suits_referee);
}

Result<> upgrade_and_validate(Snapshot& snapshot, const StoredRecording& recording, const Stage& stage,
                              const MemoryUpgrade& upgrade) {
  auto contents = decompress(snapshot.bytes, Snapshot::most_bytes).and_then([&](const std::string& plain) {
    return recording.snapshot_schema.empty()
               ? decode<SnapshotContents>(plain, version_1_schema().find("snapshot"))
               : decode<SnapshotContents>(plain, recording.snapshot_schema);
  });
  if (!contents) return tl::unexpected(contents.error());
  auto& [state, afterglow] = *contents;
  if (Result<> sound = upgrade_and_validate(state, stage, upgrade, KnownGround::of(stage)); !sound)
    return sound;
  if (state.step != snapshot.step || !afterglow.suits(stage.definitions, state))
    return failure("a snapshot is not sound");

  afterglow.fit(stage.definitions, state);
  snapshot.bytes = Snapshot::of(state, afterglow, {}).bytes;
  if (recording.build != build_id() && snapshot.fidelity == Fidelity::exact)
    snapshot.fidelity = Fidelity::stored;
  return {};
}

}  // namespace

StoredStretch StoredStretch::of(const Stretch& stretch, StoredSources sources) {
  StoredStretch result{stretch.level->definitions(),
                       std::move(sources),
                       {},
                       {},
                       stretch.game_until,
                       stretch.start,
                       stretch.snapshots,
                       stretch.interventions};
  if (stretch.level->playtest) result.playtest.push_back(*stretch.level->playtest);
  if (stretch.game) result.game.push_back(*stretch.game);
  return result;
}

Result<> upgrade_and_validate(StoredRecording& recording, const NodeLibrary& library, Progress* progress) {
  const auto refuse = [](const std::string& why) {
    return tl::unexpected(editor_recording_format.refusal(why));
  };
  if (!has_sound_times(recording)) return refuse("its steps are not in order");
  if (!recording.chronicle.is_sound()) return refuse("its timeline is not sound");
  if (progress != nullptr) progress->total = recording.end;

  for (StoredStretch& stretch : recording.stretches) {
    const auto upgrade = upgrade_and_validate(stretch.definitions, library);
    if (!upgrade) return refuse("its level " + upgrade.error());
    if (!is_sound(stretch)) return refuse("its playtest or its inputs are not sound");
    const auto stage = Stage::create(stretch.definitions, library);
    if (!stage) return refuse(stage.error());
    for (Snapshot& snapshot : stretch.snapshots) {
      if (const Result<> sound = upgrade_and_validate(snapshot, recording, **stage, *upgrade); !sound)
        return refuse(sound.error());
      if (progress == nullptr) continue;
      progress->done = snapshot.step;
      if (progress->cancelled) return failure("it was cancelled");
    }
  }
  return {};
}

}  // namespace skulk
