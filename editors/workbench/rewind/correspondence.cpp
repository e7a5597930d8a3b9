#include "editors/workbench/rewind/correspondence.h"

namespace skulk {

namespace {

bool names_an_object(const TextDef& text) {
  return text.meaning != Meaning::none || text.kind != ObjectKind::other;
}

}  // namespace

Correspondence::Correspondence(const PlayableLevel& before, const PlayableLevel& after, const State& state)
    : before(before), after(after), was(before.definitions()), now(after.definitions()) {
  const Renames renames(before.sources, after.sources);
  for (const TextDef& text : was.texts) {
    const Index index = after.stage->find_text(renames(text.text));
    const bool has_gone = index != no_index && names_an_object(text) && !names_an_object(now.texts[index]);
    texts.indices.push_back(has_gone ? no_index : index);
  }
  actors = IndexMap::between(before.sources.actors, after.sources.actors);
  spawners = IndexMap::between(before.sources.spawners, after.sources.spawners);
  props = IndexMap::between(before.sources.props, after.sources.props);
  leashes = IndexMap::between(before.sources.leashes, after.sources.leashes);
  attachments = IndexMap::between(before.sources.attachments, after.sources.attachments);
  pieces = IndexMap::between(
      was.pieces, now.pieces, [&](const PieceDef& each) { return attachments(each.attachment); },
      &PieceDef::attachment);
  routes = IndexMap::between(
      was.routes, now.routes, [&](const RouteDef& each) { return std::string(renames(each.id)); },
      &RouteDef::id);

  const auto by_id = [&](const auto& old, const auto& fresh) {
    return IndexMap::between(
        old, fresh,
        [&](const auto& each) { return after.stage->find_text(renames(was.texts[each.id].text)); },
        [](const auto& each) { return each.id; });
  };
  zones = by_id(was.zone_rules, now.zone_rules);
  spots = by_id(was.spots, now.spots);
  tracks = by_id(was.tracks, now.tracks);
  sequences = by_id(was.sequences, now.sequences);
  checkpoints = by_id(was.checkpoints, now.checkpoints);
  cameras = by_id(was.cameras, now.cameras);
  wires = IndexMap::between(
      was.wires, now.wires,
      [&](const WireDef& each) {
        return std::tuple(texts(each.from), each.on, texts(each.to), texts(each.command));
      },
      [](const WireDef& each) { return std::tuple(each.from, each.on, each.to, each.command); });
  attributes = IndexMap::between(was.rules.attributes, now.rules.attributes, &AttributeDef::id);
  effects = IndexMap::between(was.rules.effects, now.rules.effects, &EffectDef::id);
  lines = IndexMap::between(was.rules.lines, now.rules.lines, &LineDef::topic);
  inputs = IndexMap::between(was.rules.inputs, now.rules.inputs);

  waves.indices.assign(was.waves.size(), no_index);
  for (Index index = 0; index < was.spawners.size(); ++index) {
    if (spawners(index) == no_index) continue;
    const SpawnerDef& old = was.spawners[index];
    const SpawnerDef& fresh = now.spawners[spawners(index)];
    for (Index wave = 0; wave < std::min(old.wave_count, fresh.wave_count); ++wave)
      waves.indices[old.first_wave + wave] = fresh.first_wave + wave;
  }
  match_agents(state);
}

void Correspondence::match_agents(const State& state) {
  // A wave that is made smaller loses its newest.
  std::vector<Index> to_come(was.waves.size());
  for (const Identity& old : state.identities) {
    if (old.wave != no_index) ++to_come[old.wave];
  }
  const auto is_surplus = [&](Index wave) {
    return waves(wave) != no_index &&
           --to_come[wave] + now.waves[waves(wave)].count < state.waves[wave].spawned;
  };
  for (const Identity& old : state.identities) {
    if (old.actor != no_index) {
      agents.indices.push_back(actors(old.actor));
      continue;
    }
    const std::string& kind = was.archetypes[old.archetype].id;
    Identity identity{.wave = waves(old.wave), .spawner = spawners(old.spawner), .number = old.number};
    if (identity.wave != no_index && now.archetypes[now.waves[identity.wave].archetype].id != kind)
      identity.wave = no_index;
    identity.archetype =
        identity.wave != no_index ? now.waves[identity.wave].archetype : index_by_id(now.archetypes, kind);
    const bool has_gone =
        is_surplus(old.wave) || spawners.has_lost(old.spawner) || identity.archetype == no_index;
    agents.indices.push_back(has_gone ? no_index : size_of(now.actors) + size_of(spawned));
    if (has_gone) continue;
    if (identity.spawner != no_index) identity.duty = now.spawners[identity.spawner].duty;
    spawned.push_back(identity);
  }
}

std::optional<Value> Correspondence::value(Value old) const {
  const bool is_text = old.kind == ValueKind::list || old.is_text_in(TextHome::definitions);
  if (!is_text && old.kind != ValueKind::agent) return old;
  old.bits[0] = (is_text ? texts : agents)(old.index());
  return old.index() == no_index ? std::nullopt : std::optional(old);
}

Tags Correspondence::tags(Tags old) const {
  Tags bits = 0;
  for (const std::string& word : was.rules.tags)
    bits |= (was.rules.tag(word) & old) != 0 ? now.rules.tag(word) : 0;
  return old == every_tag ? old : bits;
}

}  // namespace skulk
