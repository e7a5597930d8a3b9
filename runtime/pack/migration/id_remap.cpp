#include "runtime/pack/migration/id_remap.h"

#include <set>

#include "runtime/pack/migration/alignment.h"

namespace skulk {
namespace {

bool names_an_object(const InternedName& text) {
  return text.meaning != Meaning::none || text.kind != ObjectKind::other;
}

}  // namespace

std::string_view IdRemap::renamed(const std::string& id) const {
  if (edit == nullptr) return id;
  const auto found = edit->renames.find(id);
  return found == edit->renames.end() ? id : found->second;
}

IndexMap IdRemap::pair_waves() {
  IndexMap waves{std::vector(was.waves.size(), no_index)};
  for (Index spawner = 0; spawner < was.spawners.size(); ++spawner) {
    if (of<SpawnerDef>()(spawner) == no_index) continue;
    const SpawnerDef& old = was.spawners[spawner];
    const SpawnerDef& fresh = now.spawners[of<SpawnerDef>()(spawner)];
    const IndexMap own = align(old.wave_count, fresh.wave_count, [&](Index first, Index second) {
      const WaveDef& a = was.waves[old.first_wave + first];
      const WaveDef& b = now.waves[fresh.first_wave + second];
      return 1.0F + (was.archetypes[a.archetype].id == now.archetypes[b.archetype].id ? 4.0F : 0) +
             (a.count == b.count ? 2.0F : 0) + (a.cue == b.cue && a.delay == b.delay ? 1.0F : 0);
    });
    for (Index wave = 0; wave < old.wave_count; ++wave) {
      if (own(wave) != no_index) waves.indices[old.first_wave + wave] = fresh.first_wave + own(wave);
    }
  }
  return waves;
}

const IndexMap& IdRemap::rows(const Table& table) {
  const auto [entry, is_new] = tables_.try_emplace(&table);
  if (!is_new) return entry->second;
  if (&table == &table_of<WaveDef>) return entry->second = pair_waves();

  std::vector<StableId> old = table.ids(was);
  const std::vector<StableId> fresh = table.ids(now);
  if (edit != nullptr && !edit->renames.empty()) {
    // Only objects are renamed. An attribute may happen to have an object's id.
    const std::set<StableId> known(fresh.begin(), fresh.end());
    for (StableId& id : old) {
      StableId edited;
      for (const std::string& word : id) edited.emplace_back(renamed(word));
      if (known.contains(edited)) id = std::move(edited);
    }
  }
  return entry->second = IndexMap::between(old, fresh);
}

Index IdRemap::text_spelled(std::string_view letters) {
  if (const Index known = after.find_text(letters); known != no_index) return known;
  const auto [entry, is_new] = new_text_indices_.emplace(letters, size_of(now.texts) + size_of(new_texts));
  if (is_new) new_texts.emplace_back(letters);
  return entry->second;
}

bool IdRemap::names_lost_object(const Value& old) const {
  if (!old.is_text_in(TextHome::definitions) || !names_an_object(was.texts[old.index()])) return false;
  const Index fresh = after.find_text(letters(old.index()));
  return fresh == no_index || !names_an_object(now.texts[fresh]);
}

}  // namespace skulk
