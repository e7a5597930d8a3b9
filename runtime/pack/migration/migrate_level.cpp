#include "runtime/pack/migration/migrate_level.h"

#include "runtime/systems/cinematics/tracks.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/world/agent_rows.h"

namespace skulk {
namespace {

/// Calls `settle` with each row that was carried over, and its definitions before and after.
template <class Def, class Item, class Settle>
void for_each_carried(IdRemap& level, PerRow<Def, Item>& rows, const Settle& settle) {
  const IndexMap& map = level.of<Def>();
  for (Index old = 0; old < map.indices.size(); ++old) {
    if (map(old) != no_index)
      settle(rows[map(old)], tables::list_in<std::vector<Def>>(level.was)[old],
             tables::list_in<std::vector<Def>>(level.now)[map(old)]);
  }
}

/// A spawner goes on after the last wave that it had begun. A new wave before that one counts as over.
void find_next_wave(IdRemap& level, const State& old, Index old_spawner, State& state) {
  const Index spawner = level.of<SpawnerDef>()(old_spawner);
  const Index first = level.now.spawners[spawner].first_wave;
  Index& begun = state.spawners[spawner].waves_begun = 0;
  for (Index each = 0; each < old.spawners[old_spawner].waves_begun; ++each) {
    const Index wave = level.of<WaveDef>()(level.was.spawners[old_spawner].first_wave + each);
    if (wave == no_index) continue;
    for (; first + begun < wave; ++begun)
      state.waves[first + begun] = {.spawned = level.now.waves[first + begun].count, .is_done = 1};
    ++begun;
  }
}

void migrate_spawners(IdRemap& level, const State& old, State& state) {
  for (Index spawner = 0; spawner < old.spawners.size(); ++spawner) {
    if (!level.of<SpawnerDef>().has_lost(spawner)) find_next_wave(level, old, spawner, state);
  }
  for_each_carried(level, state.waves, [&](WaveState& wave, const WaveDef& /*was*/, const WaveDef& now) {
    // What a player has cleared stays cleared.
    if (wave.is_done != 0 && level.edit == nullptr) wave.spawned = now.count;
    if (wave.spawned < now.count) wave.is_done = 0;
    wave.spawned = std::min(wave.spawned, now.count);
    wave.living = 0;
  });
  for_each_carried(level, state.spawners,
                   [](SpawnerState& spawner, const SpawnerDef& was, const SpawnerDef& now) {
                     if (was.position != now.position) spawner.position = now.position;
                     spawner.rounds_done = std::min(spawner.rounds_done, now.rounds);
                     spawner.living = 0;
                   });
  for (const Identity& identity : state.identities) {
    if (identity.spawner != no_index) state.spawners[identity.spawner].living += identity.alive;
    if (identity.wave != no_index) state.waves[identity.wave].living += identity.alive;
  }
}

void migrate_objects(IdRemap& level, State& state) {
  for_each_carried(level, state.props, [&](PropState& prop, const PropDef& was, const PropDef& now) {
    // What a player has done stands, such as taking loot. A designer's edit shows at once.
    const bool is_live = level.edit != nullptr;
    if (now.starts_on != was.starts_on && (is_live || prop.changed == 0))
      prop = {now.starts_on, prop.is_locked};
    if (now.starts_locked != was.starts_locked && (is_live || prop.changed == 0))
      prop.is_locked = now.starts_locked;
  });
  for_each_carried(level, state.tracks, [](TrackState& track, const TrackDef& was, const TrackDef& now) {
    track.time = static_cast<Step>(std::uint64_t{track.time} * now.duration / was.duration);
  });
  for_each_carried(level, state.sequences,
                   [](SequenceState& sequence, const SequenceDef& /*was*/, const SequenceDef& now) {
                     if (sequence.time != never) sequence.time = std::min(sequence.time, now.duration);
                   });
  for (Index index = 0; index < state.attachments.size(); ++index) {
    if (const AttachmentDef& def = level.now.attachments[index]; def.track != no_index)
      state.attachments[index] = place_on_track(level.now, state, def);
  }
}

void migrate_game(IdRemap& level, const State& old, State& state) {
  const auto settle_rig = [](Rig& rig, const Rig& was) {
    if (rig.camera == no_index && was.camera != no_index) rig = {.shot = rig.shot};
  };
  settle_rig(state.camera.now, old.camera.now);
  settle_rig(state.camera.before, old.camera.before);

  const Index player = level.after.lookup->player;
  if (player == no_index) state.game.checkpoint = no_index;
  const IndexMap old_attributes = level.of<AttributeDef>().inverse(level.now.rules.attributes.size());
  for (Index attribute = 0; attribute < old_attributes.indices.size(); ++attribute) {
    if (state.game.checkpoint != no_index && old_attributes(attribute) == no_index)
      state.game.kept_attributes[attribute] = state.vitals[player].attributes[attribute];
  }
}

template <class Def>
void note_table(IdRemap& level, MigrationNote::Subject subject, std::vector<MigrationNote>& notes) {
  const std::vector<StableId> old = table_of<Def>.ids(level.was);
  const std::vector<StableId> fresh = table_of<Def>.ids(level.now);
  const IndexMap back = level.of<Def>().inverse(fresh.size());
  for (Index row = 0; row < old.size(); ++row) {
    if (level.of<Def>().has_lost(row))
      notes.push_back({MigrationNote::Change::dropped, subject, old[row].front()});
  }
  for (Index row = 0; row < fresh.size(); ++row) {
    if (back.has_lost(row)) notes.push_back({MigrationNote::Change::added, subject, fresh[row].front()});
  }
}

/// Those of the spawners that both versions have.
void note_waves(IdRemap& level, std::vector<MigrationNote>& notes) {
  const auto note_lost = [&](MigrationNote::Change change, const SpawnerDef& spawner, const IndexMap& waves) {
    for (Index wave = 0; wave < spawner.wave_count; ++wave) {
      if (waves.has_lost(spawner.first_wave + wave))
        notes.push_back(
            {change, MigrationNote::Subject::object, fmt::format("{}, wave {}", spawner.id, wave + 1)});
    }
  };
  const IndexMap back = level.of<WaveDef>().inverse(level.now.waves.size());
  for (Index old = 0; old < level.was.spawners.size(); ++old) {
    if (level.of<SpawnerDef>().has_lost(old)) continue;
    note_lost(MigrationNote::Change::dropped, level.was.spawners[old], level.of<WaveDef>());
    note_lost(MigrationNote::Change::added, level.now.spawners[level.of<SpawnerDef>()(old)], back);
  }
}

}  // namespace

void migrate_level(IdRemap& level, const State& old, State& state) {
  migrate_spawners(level, old, state);
  migrate_objects(level, state);
  migrate_game(level, old, state);
  std::erase_if(state.stimuli, [](const Stimulus& each) { return !each.is_whole(); });
  std::erase_if(state.late_stimuli, [](const LateStimulus& each) { return !each.stimulus.is_whole(); });
  sort_lists(level.after, state);
  tell_mechanics(level.after, &Mechanic::migrate, level.was, level.now, state);
}

void note_level_changes(IdRemap& level, std::vector<MigrationNote>& notes) {
  using enum MigrationNote::Subject;
  [&]<class... Def>(std::tuple<Def*...> /*tables*/) {
    (note_table<Def>(level, object, notes), ...);
  }(std::tuple<PropDef*, SpawnerDef*, RouteDef*, ZoneRule*, TrackDef*, SequenceDef*, CheckpointDef*,
               CameraDef*>());
  note_waves(level, notes);
  note_table<AttributeDef>(level, attribute, notes);
  note_table<EffectDef>(level, effect, notes);
}

}  // namespace skulk
