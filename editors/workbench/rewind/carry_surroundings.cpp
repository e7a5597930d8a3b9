#include "editors/workbench/rewind/carry_surroundings.h"

#include "runtime/staging/tracks.h"

namespace skulk {

namespace {

/// Calls `carry` with each old row that still has a place, that place, and the two indices.
template <class Row, class Carry>
void carry_rows(const IndexMap& map, const std::vector<Row>& old, std::vector<Row>& fresh,
                const Carry& carry) {
  for (Index index = 0; index < old.size(); ++index) {
    if (map(index) != no_index) carry(fresh[map(index)] = old[index], index, map(index));
  }
}

/// Keeps the items that `renumber` has brought up to date and found whole.
template <class Item, class Renumber>
std::vector<Item> survivors(std::vector<Item> items, const Renumber& renumber) {
  std::vector<Item> kept;
  for (Item& item : items) {
    if (renumber(item)) kept.push_back(item);
  }
  return kept;
}

bool renumbered(const IndexMap& map, Index& index) {
  return index == no_index || (index = map(index)) != no_index;
}

bool carry_stimulus(const Correspondence& level, Stimulus& stimulus) {
  const auto message = carried(level, stimulus.message);
  const bool has_lost_source = level.agents.has_lost(stimulus.message.source);
  const bool is_for_some = stimulus.audience != 0;
  stimulus.message = message.value_or(Heard());
  stimulus.audience = level.tags(stimulus.audience);
  return message && !has_lost_source && is_for_some == (stimulus.audience != 0) &&
         renumbered(level.agents, stimulus.recipient);
}

void carry_spawners(const Correspondence& level, const State& old, State& fresh) {
  carry_rows(level.waves, old.waves, fresh.waves, [&](WaveState& wave, Index /*was*/, Index now) {
    const Index count = level.now.waves[now].count;
    wave = {wave.began, std::min(wave.spawned, count), 0,
            wave.spawned < count ? std::uint8_t{0} : wave.is_done};
  });
  carry_rows(level.spawners, old.spawners, fresh.spawners,
             [&](SpawnerState& spawner, Index /*was*/, Index now) {
               const SpawnerDef& def = level.now.spawners[now];
               spawner.position = def.position;
               spawner.waves_begun = std::min(spawner.waves_begun, def.wave_count);
               spawner.rounds_done = std::min(spawner.rounds_done, def.rounds);
               spawner.living = 0;
             });
  for (const Identity& identity : fresh.identities) {
    if (identity.spawner != no_index) fresh.spawners[identity.spawner].living += identity.alive;
    if (identity.wave != no_index) fresh.waves[identity.wave].living += identity.alive;
  }
}

void carry_objects(const Correspondence& level, const State& old, State& fresh) {
  const auto as_it_is = [](const auto& /*row*/, Index /*was*/, Index /*now*/) {};
  carry_rows(level.zones, old.occupied_zones, fresh.occupied_zones, as_it_is);
  carry_rows(level.wires, old.spent_wires, fresh.spent_wires, as_it_is);
  carry_rows(level.attachments, old.attachments, fresh.attachments, as_it_is);
  carry_rows(level.props, old.props, fresh.props, [&](PropState& prop, Index was, Index now) {
    const PropDef& def = level.now.props[now];
    if (def.starts_on != level.was.props[was].starts_on) prop = {def.starts_on, prop.is_locked};
    if (def.starts_locked != level.was.props[was].starts_locked) prop.is_locked = def.starts_locked;
    prop.changed_by = level.agents(prop.changed_by);
  });
  carry_rows(level.tracks, old.tracks, fresh.tracks, [&](TrackState& track, Index was, Index now) {
    track.time = static_cast<Step>(std::uint64_t{track.time} * level.now.tracks[now].duration /
                                   level.was.tracks[was].duration);
  });
  carry_rows(level.sequences, old.sequences, fresh.sequences,
             [&](SequenceState& sequence, Index /*was*/, Index now) {
               if (sequence.time != never)
                 sequence.time = std::min(sequence.time, level.now.sequences[now].duration);
             });
  for (Index index = 0; index < fresh.attachments.size(); ++index) {
    if (const AttachmentDef& def = level.now.attachments[index]; def.track != no_index)
      fresh.attachments[index] = place_on_track(level.now, fresh, def);
  }
}

void carry_happenings(const Correspondence& level, const State& old, State& fresh) {
  const IndexMap& agents = level.agents;
  const IndexMap& texts = level.texts;
  fresh.stimuli = survivors(old.stimuli, [&](Stimulus& each) { return carry_stimulus(level, each); });
  fresh.missiles = survivors(old.missiles, [&](Missile& each) { return carry_stimulus(level, each.noise); });
  fresh.deliveries = survivors(old.deliveries, [&](Delivery& each) {
    each.sender = agents(each.sender);
    return renumbered(texts, each.to) && renumbered(texts, each.command);
  });
  fresh.shared_keys = survivors(old.shared_keys, [&](SharedKey& each) {
    const auto value = level.value(each.value);
    each.value = value.value_or(Value());
    return value && renumbered(texts, each.squad) && renumbered(texts, each.name);
  });
  std::ranges::sort(fresh.shared_keys, {},
                    [](const SharedKey& each) { return std::pair(each.squad, each.name); });
  fresh.speeches = survivors(old.speeches, [&](Speech& each) {
    return renumbered(agents, each.agent) && renumbered(level.lines, each.line) &&
           renumbered(level.spots, each.landmark);
  });
  fresh.trails = survivors(old.trails, [&](TrailMark& each) { return renumbered(agents, each.agent); });
  std::ranges::stable_sort(fresh.trails, {},
                           [](const TrailMark& each) { return std::pair(each.agent, each.closed); });
  fresh.temptations = survivors(old.temptations, [&](Temptation& each) {
    return renumbered(agents, each.agent) && renumbered(agents, each.source);
  });
  fresh.patches = survivors(old.patches, [&](Patch& each) {
    each.source = agents(each.source);
    each.tags = level.tags(each.tags);
    return renumbered(level.effects, each.effect);
  });
}

void carry_game(const Correspondence& level, const State& old, State& fresh) {
  fresh.camera = old.camera;
  fresh.camera.cut = level.cameras(old.camera.cut);
  for (Rig* rig : {&fresh.camera.now, &fresh.camera.before}) {
    if (!renumbered(level.cameras, rig->camera)) *rig = {.shot = rig->shot};
  }

  fresh.controls = old.controls;
  fresh.controls.held = 0;
  fresh.controls.pressed = {};
  for (Index input = 0; input < level.was.rules.inputs.size(); ++input) {
    if (level.inputs(input) == no_index) continue;
    fresh.controls.held |= (old.controls.held >> input & 1U) << level.inputs(input);
    fresh.controls.pressed[level.inputs(input)] = old.controls.pressed[input];
  }

  Game& game = fresh.game = old.game;
  for (Index* text : {&game.verdict, &game.goal, &game.notice}) *text = level.text_or_empty(*text);
  game.checkpoint =
      level.after.stage->survey->player == no_index ? no_index : level.checkpoints(game.checkpoint);
  game.kept_attributes = {};
  for (Index attribute = 0; attribute < level.was.rules.attributes.size(); ++attribute) {
    if (level.attributes(attribute) != no_index)
      game.kept_attributes[level.attributes(attribute)] = old.game.kept_attributes[attribute];
  }
}

}  // namespace

std::optional<Heard> carried(const Correspondence& level, Heard heard) {
  heard.source = level.agents(heard.source);
  return renumbered(level.texts, heard.name) && renumbered(level.texts, heard.object) ? std::optional(heard)
                                                                                      : std::nullopt;
}

void carry_surroundings(const Correspondence& level, const State& old, State& fresh) {
  fresh.step = old.step;
  fresh.random = old.random;
  carry_spawners(level, old, fresh);
  carry_objects(level, old, fresh);
  carry_happenings(level, old, fresh);
  carry_game(level, old, fresh);
}

}  // namespace skulk
