#include "editors/workbench/rewind/stored_sources.h"

#include "core/base/archive.h"

namespace skulk {
namespace {

std::vector<Handle> like_children(const Project& project, Handle parent, std::string_view tag,
                                  std::string_view id) {
  std::vector<Handle> like;
  std::ranges::copy_if(project[parent].children, std::back_inserter(like),
                       [&](Handle child) { return project[child].tag == tag && project[child].id() == id; });
  return like;
}

/// The project's own where it is still the same brain, since that knows more.
BrainSources sources_for(const StoredBrain& brain, const BrainDef& def, const SourceMap& current) {
  const auto same = std::ranges::find_if(current.brains, [&](const BrainSources& each) {
    return each.parts == brain.parts &&
           std::ranges::equal(each.keys.keys, def.keys, {}, &KeyDef::name, &KeyDef::name);
  });
  if (same != current.brains.end()) return *same;
  return {.recipe = {.chart = brain.chart},
          .parts = brain.parts,
          .scopes = std::vector(def.nodes.size(), Blackboard::outermost),
          .graphs = brain.graphs,
          .outermost_graphs = brain.graphs,
          .keys = Blackboard(def.keys)};
}

}  // namespace

ElementAddress address_of(const Project& project, Handle handle) {
  ElementAddress address{handle, project.document_of(handle).path};
  for (const Element* at = &project[handle]; at->parent != Handle::none; at = &project[at->parent]) {
    const std::vector<Handle> like = like_children(project, at->parent, at->tag, at->id());
    address.turnings.insert(address.turnings.begin(),
                            {at->tag, std::string(at->id()),
                             static_cast<std::uint64_t>(std::ranges::find(like, at->handle) - like.begin())});
  }
  return address;
}

Handle element_at(const Project& project, const ElementAddress& address) {
  const Document* document = project.document(address.file);
  if (document == nullptr || document->error) return Handle::none;
  Handle at = document->root();
  for (const ElementAddress::Turning& turning : address.turnings) {
    const std::vector<Handle> like = like_children(project, at, turning.tag, turning.id);
    if (turning.number >= like.size()) return Handle::none;
    at = like[turning.number];
  }
  return at;
}

StoredSources StoredSources::of(const PlayableLevel& level) {
  const SourceMap& map = level.sources;
  StoredSources stored{level.content, map.actors,  map.spawners, map.attachments,
                       map.props,     map.leashes, map.solids};
  for (const BrainSources& brain : map.brains)
    stored.brains.push_back({brain.recipe.chart, brain.parts, brain.graphs});
  for (const auto& [id, object] : map.objects) stored.objects.push_back(object);
  std::ranges::sort(stored.objects, {}, &TextDef::text);
  return stored;
}

SourceMap StoredSources::tied_to(const Definitions& definitions, const CompiledLevel& current) const {
  SourceMap sources{actors, spawners, attachments, props, leashes, solids};
  for (std::size_t brain = 0; brain < brains.size(); ++brain)
    sources.brains.push_back(sources_for(brains[brain], definitions.brains[brain], current.sources));
  for (const TextDef& object : objects) {
    sources.objects[object.text] = object;
    if (current.sources.elements.contains(object.text))
      sources.elements[object.text] = current.sources.elements.at(object.text);
  }
  for (Index index = 0; index < definitions.archetypes.size(); ++index) {
    const ArchetypeDef& archetype = definitions.archetypes[index];
    if (archetype.casting.director != no_index) sources.direct(index, archetype);
    // It is drawn as a pawn unless the project has the very same animation.
    for (const auto& [other, costume] : current.sources.costumes) {
      if (archetype.casting.animation != no_index &&
          current.definitions.archetypes[other].id == archetype.id &&
          (other == index || !sources.costumes.contains(index)) &&
          hash_of(costume.character->def) == hash_of(definitions.animations[archetype.casting.animation]))
        sources.costumes[index] = costume;
    }
  }
  return sources;
}

PackedSources PackedSources::of(const PlayableLevel& level, const Project& project, std::string path) {
  PackedSources packed{std::move(path), StoredSources::of(level)};
  std::unordered_map<Handle, Handle> numbers{{Handle::none, Handle::none}};
  packed.sources.for_each_element([&](Handle& element) {
    const auto [number, is_new] = numbers.try_emplace(element, static_cast<Handle>(numbers.size()));
    if (is_new) packed.addresses.emplace_back(address_of(project, element)).handle = number->second;
    element = number->second;
  });
  return packed;
}

}  // namespace skulk
