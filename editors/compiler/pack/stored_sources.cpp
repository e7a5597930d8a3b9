#include "editors/compiler/pack/stored_sources.h"

#include "core/assets/lookup.h"
#include "core/base/archive.h"
#include "core/storage/storage.h"
#include "runtime/pack/migration/brain_match.h"

namespace skulk {
namespace {

/// Transitions have no ids, so one counts as the same while its states, events and condition are.
void pair_transitions(const IdRemap& level, const BrainHashes& was, const BrainHashes& now, IndexMap& parts) {
  const auto keys_of = [](const Definitions& definitions, const BrainHashes& hashes) {
    const ChartDef& chart = hashes.brain.chart;
    std::vector<std::uint64_t> keys;
    for (const TransitionDef& transition : chart.transitions) {
      std::vector<std::string> words{definitions.texts[chart.states[transition.source].id].text};
      for (const Index target : transition.targets)
        words.push_back(definitions.texts[chart.states[target].id].text);
      for (const Index event : transition.events) words.push_back(definitions.texts[event].text);
      keys.push_back(hash_of(words, hashes.code(transition.condition)));
    }
    return keys;
  };
  const IndexMap same = IndexMap::between(keys_of(level.was, was), keys_of(level.now, now));
  for (Index transition = 0; transition < same.indices.size(); ++transition) {
    if (same(transition) != no_index)
      parts.indices[was.brain.first_transition() + transition] =
          now.brain.first_transition() + same(transition);
  }
}

/// Points each part of a recorded brain at what has become of it in the project's.
void tie_brain(IdRemap& level, Index recorded, Index current, const BrainSources& own, BrainSources& tied) {
  const BrainHashes was(level, true, recorded);
  const BrainHashes now(level, false, current);
  IndexMap parts = BrainMatch(level, recorded, current).parts;
  pair_transitions(level, was, now, parts);
  for (Index part = 0; part < tied.parts.size(); ++part) {
    // Without a caption of its own, an edited node would be called by what it has become.
    const bool would_mislead = parts(part) != no_index && part < was.settings.size() &&
                               tied.captions.empty() && was.settings[part] != now.settings[parts(part)];
    if (parts(part) != no_index && !would_mislead) tied.parts[part] = own.parts[parts(part)];
  }
  tied.recipe = own.recipe;
  tied.graphs = own.graphs;
  tied.outermost_graphs = own.outermost_graphs;
  // The project's own sources know more, where it is still the same brain.
  if (tied.parts == own.parts &&
      std::ranges::equal(own.keys.keys, was.brain.keys, {}, &KeyDef::name, &KeyDef::name)) {
    std::vector<std::string> captions = std::move(tied.captions);
    tied = own;
    tied.captions = std::move(captions);
  }
}

/// A brain is the same brain if an archetype of the same id has it.
void tie_brains(const LoadedLevel& recorded, const LoadedLevel& current, const SourceMap& own,
                SourceMap& tied) {
  IdRemap level(recorded, current, nullptr);
  std::set<Index> done;
  for (Index archetype = 0; archetype < level.was.archetypes.size(); ++archetype) {
    const ArchetypeDef& was = level.was.archetypes[archetype];
    if (was.id.empty() || level.of<ArchetypeDef>()(archetype) == no_index) continue;
    const ArchetypeDef& now = level.now.archetypes[level.of<ArchetypeDef>()(archetype)];
    for (const auto& [before, after] : {std::pair<Index, Index>{was.brain, now.brain},
                                        {was.animation_binding.director, now.animation_binding.director}}) {
      if (before != no_index && after != no_index && done.insert(before).second)
        tie_brain(level, before, after, own.brains[after], tied.brains[before]);
    }
  }
}

}  // namespace

const std::vector<Handle>& AddressBook::like_children(Handle parent, const std::string& tag,
                                                      const std::string& id) {
  const auto [known, is_new] = children_.try_emplace(parent);
  for (const Handle child : is_new ? std::span(project_[parent].children) : std::span<const Handle>())
    known->second[{project_[child].tag, std::string(project_[child].id())}].push_back(child);
  return known->second[{tag, id}];
}

ElementAddress AddressBook::address_of(Handle handle) {
  ElementAddress address{handle, project_.document_of(handle).path};
  for (const Element* at = &project_[handle]; at->parent != Handle::none; at = &project_[at->parent]) {
    const std::vector<Handle>& like = like_children(at->parent, at->tag, std::string(at->id()));
    address.turnings.insert(address.turnings.begin(),
                            {at->tag, std::string(at->id()),
                             static_cast<std::uint64_t>(std::ranges::find(like, at->handle) - like.begin())});
  }
  return address;
}

Handle AddressBook::element_at(const ElementAddress& address) {
  const Document* document = project_.document(address.file);
  if (document == nullptr || document->error) return Handle::none;
  Handle at = document->root();
  for (const ElementAddress::Turning& turning : address.turnings) {
    const std::vector<Handle>& like = like_children(at, turning.tag, turning.id);
    if (turning.number >= like.size()) return Handle::none;
    at = like[turning.number];
  }
  return at;
}

StoredSources StoredSources::of(const PlayableLevel& level) {
  const SourceMap& map = level.sources;
  StoredSources stored{level.content, map.actors,  map.spawners, map.attachments,
                       map.props,     map.leashes, map.solids};
  for (const BrainSources& brain : map.brains) stored.brains.push_back({brain.captions});
  for (const auto& [id, object] : map.objects) stored.objects.push_back(object);
  std::ranges::sort(stored.objects, {}, &InternedName::text);
  return stored;
}

SourceMap StoredSources::tied_to(const LoadedLevel& recorded, const CompiledLevel& current,
                                 const LoadedLevel* current_code) const {
  const Definitions& definitions = recorded.definitions;
  // A forged file may have too few.
  const auto one_for_each = [](const auto& rows, std::vector<Handle> elements) {
    elements.resize(rows.size(), Handle::none);
    return elements;
  };
  SourceMap sources{
      one_for_each(definitions.actors, actors),           one_for_each(definitions.spawners, spawners),
      one_for_each(definitions.attachments, attachments), one_for_each(definitions.props, props),
      one_for_each(definitions.leashes, leashes),         one_for_each(definitions.solids, solids)};
  for (const BrainDef& brain : definitions.brains) {
    const std::size_t index = sources.brains.size();
    sources.brains.push_back(
        {.parts = std::vector(brain.parts(), Handle::none),
         .captions = index < brains.size() ? brains[index].nodes : std::vector<std::string>(),
         .scopes = std::vector(brain.nodes.size(), Blackboard::outermost),
         .keys = Blackboard(brain.keys)});
  }
  if (current_code != nullptr) tie_brains(recorded, *current_code, current.sources, sources);
  for (const InternedName& object : objects) {
    sources.objects[object.text] = object;
    if (current.sources.elements.contains(object.text))
      sources.elements[object.text] = current.sources.elements.at(object.text);
  }
  for (Index index = 0; index < definitions.archetypes.size(); ++index) {
    const ArchetypeDef& archetype = definitions.archetypes[index];
    if (archetype.animation_binding.director != no_index) sources.direct(index, archetype);
    // It is drawn as a pawn unless the project has an animation with the same joints and motions.
    for (const auto& [other, costume] : current.sources.costumes) {
      if (archetype.animation_binding.animation != no_index &&
          current.definitions.archetypes[other].id == archetype.id &&
          (other == index || !sources.costumes.contains(index)) &&
          hash_of(outline_of(costume.character->def)) ==
              hash_of(outline_of(definitions.animations[archetype.animation_binding.animation])))
        sources.costumes[index] = costume;
    }
  }
  return sources;
}

Result<PackedSources> PackedSources::in(const PackedLevel& level) {
  auto packed = from_bytes<PackedSources>(level.sources);
  for (const std::string& bytes : level.shared_sources) {
    auto captions = from_bytes<BrainCaptions>(bytes);
    if (!captions) return tl::unexpected(captions.error());
    if (packed) packed->sources.brains.push_back(std::move(*captions));
  }
  return packed;
}

PackedLevel packed_level(const PlayableLevel& level, const Project& project, const std::string& path) {
  PackedSources packed{path, StoredSources::of(level)};
  std::vector<std::string> shared;
  for (const BrainCaptions& captions : std::exchange(packed.sources.brains, {}))
    shared.push_back(to_bytes(captions));
  std::unordered_map<Handle, Handle> numbers{{Handle::none, Handle::none}};
  AddressBook book(project);
  packed.sources.for_each_element([&](Handle& element) {
    const auto [number, is_new] = numbers.try_emplace(element, static_cast<Handle>(numbers.size()));
    if (is_new) packed.addresses.emplace_back(book.address_of(element)).handle = number->second;
    element = number->second;
  });
  return {level_name(*project.document(path)), level.definitions(), to_bytes(packed), std::move(shared)};
}

}  // namespace skulk
