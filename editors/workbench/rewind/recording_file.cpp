#include "editors/workbench/rewind/recording_file.h"

#include "core/base/archive.h"
#include "core/base/text.h"
#include "runtime/world/build_id.h"

namespace skulk {

namespace {

constexpr std::string_view recording_heading = "Skulk recording, build ";

/// Where an element is, in a way that outlasts the program.
struct ElementAddress {
  struct Turning {
    std::string tag;
    std::string id;
    std::uint64_t number = 0;  ///< Among its like siblings that have that id, or none.
    SKULK_FIELDS(tag, id, number)
  };

  Handle handle = Handle::none;  ///< As it was then.
  std::string file;
  std::vector<Turning> turnings;  ///< From the root.
  SKULK_FIELDS(handle, file, turnings)
};

std::vector<Handle> like_children(const Project& project, Handle parent, std::string_view tag,
                                  std::string_view id) {
  std::vector<Handle> like;
  std::ranges::copy_if(project[parent].children, std::back_inserter(like),
                       [&](Handle child) { return project[child].tag == tag && project[child].id() == id; });
  return like;
}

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

struct StoredBrain {
  Handle chart = Handle::none;
  std::vector<Handle> parts;
  std::vector<Handle> graphs;
  SKULK_FIELDS(chart, parts, graphs)
};

struct StoredStretch {
  Definitions definitions;
  std::uint64_t content = 0;
  std::vector<CompiledPlaytest> playtest;  ///< One or none.
  std::vector<Handle> actors;
  std::vector<Handle> spawners;
  std::vector<Handle> attachments;
  std::vector<Handle> props;
  std::vector<Handle> leashes;
  std::vector<Handle> solids;
  std::vector<StoredBrain> brains;
  std::vector<TextDef> objects;
  Step start = 0;
  std::vector<Snapshot> snapshots;
  std::vector<Intervention> interventions;
  SKULK_FIELDS(definitions, content, playtest, actors, spawners, attachments, props, leashes, solids, brains,
               objects, start, snapshots, interventions)

  template <class Visit>
  void for_each_element(const Visit& visit) {
    for (auto* list : {&actors, &spawners, &attachments, &props, &leashes, &solids})
      std::ranges::for_each(*list, visit);
    for (CompiledPlaytest& each : playtest) each.for_each_element(visit);
    for (StoredBrain& brain : brains) {
      visit(brain.chart);
      std::ranges::for_each(brain.parts, visit);
      std::ranges::for_each(brain.graphs, visit);
    }
    for (Snapshot& snapshot : snapshots) {
      for (PlaytestFailure& failure : snapshot.referee.failures) visit(failure.element);
    }
  }
};

StoredStretch stored(const Stretch& stretch) {
  const PlayableLevel& level = *stretch.level;
  const SourceMap& sources = level.sources;
  StoredStretch result{level.definitions(),
                       level.content,
                       {},
                       sources.actors,
                       sources.spawners,
                       sources.attachments,
                       sources.props,
                       sources.leashes,
                       sources.solids,
                       {},
                       {},
                       stretch.start,
                       stretch.snapshots,
                       stretch.interventions};
  if (level.playtest) result.playtest.push_back(*level.playtest);
  for (const BrainSources& brain : sources.brains)
    result.brains.push_back({brain.recipe.chart, brain.parts, brain.graphs});
  for (const auto& [id, object] : sources.objects) result.objects.push_back(object);
  return result;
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

SourceMap sources_for(const StoredStretch& stretch, const CompiledLevel& current) {
  const Definitions& definitions = stretch.definitions;
  SourceMap sources{stretch.actors, stretch.spawners, stretch.attachments,
                    stretch.props,  stretch.leashes,  stretch.solids};
  for (std::size_t brain = 0; brain < stretch.brains.size(); ++brain)
    sources.brains.push_back(sources_for(stretch.brains[brain], definitions.brains[brain], current.sources));
  for (const TextDef& object : stretch.objects) {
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

}  // namespace

struct RecordingFile::Contents {
  std::string level;
  std::uint64_t seed = 1;
  Step end = 0;
  Chronicle chronicle;
  std::vector<StoredStretch> stretches;
  std::vector<ElementAddress> addresses;
  SKULK_FIELDS(level, seed, end, chronicle, stretches, addresses)
};

Result<> RecordingFile::write(const Path& file, const Recording& recording, const Project& project,
                              const std::string& level) {
  Contents contents{level, recording.seed, recording.end, recording.chronicle};
  std::set<Handle> elements;
  for (const Stretch& stretch : recording.stretches)
    contents.stretches.emplace_back(stored(stretch)).for_each_element([&](Handle each) {
      elements.insert(each);
    });
  for (const Handle element : elements) {
    if (project.elements().find(element) != nullptr)
      contents.addresses.push_back(address_of(project, element));
  }
  return write_file(file, fmt::format("{}{}\n", recording_heading, build_id()) + to_bytes(contents));
}

Result<RecordingFile> RecordingFile::read(const Path& file) {
  const auto bytes = read_file(file, max_recording_bytes);
  if (!bytes) return tl::unexpected(bytes.error());
  std::string_view rest = *bytes;
  if (!rest.starts_with(recording_heading))
    return failure("it is not a recording; save one from the Rewind panel, or with skulk play --record");
  rest.remove_prefix(recording_heading.size());
  const std::string_view build = rest.substr(0, build_id().size());
  if (build.size() == build_id().size() && build != build_id())
    return failure(
        "it was recorded by the build {} of Skulk, and this is {}, whose steps may differ; open it with that "
        "build",
        in_quotes(build), in_quotes(build_id()));
  rest.remove_prefix(std::min(rest.size(), build.size() + 1));
  return from_bytes<Contents>(rest)
      .map([](Contents contents) {
        RecordingFile result;
        result.contents_ = std::make_shared<const Contents>(std::move(contents));
        return result;
      })
      .map_error([](const std::string& why) {
        return why + "; copy the recording again, as a binary file, or record it anew";
      });
}

const std::string& RecordingFile::level() const {
  return contents_->level;
}

Result<Recording> RecordingFile::open_in(const Project& project, const NodeLibrary& library,
                                         ModelLibrary& models) const {
  const Document* document = project.document(level());
  if (document == nullptr || document->error)
    return failure(
        "it is of the level {}, which this project lacks or cannot read; open the project that it was "
        "recorded in",
        in_quotes(level()));
  Report ignored(project);
  const CompiledLevel current = compile_level(ignored, document->root(), library, models);
  std::unordered_map<Handle, Handle> elements;
  for (const ElementAddress& address : contents_->addresses)
    elements[address.handle] = element_at(project, address);

  Recording recording{.seed = contents_->seed, .end = contents_->end, .chronicle = contents_->chronicle};
  for (StoredStretch stretch : contents_->stretches) {
    stretch.for_each_element([&](Handle& each) { each = elements[each]; });
    SourceMap sources = sources_for(stretch, current);
    const auto stage = Stage::create(std::move(stretch.definitions), library);
    if (!stage) return tl::unexpected(stage.error());
    auto playtest = stretch.playtest.empty() ? std::nullopt : std::optional(stretch.playtest.front());
    recording.stretches.push_back({std::make_shared<const PlayableLevel>(PlayableLevel{
                                       *stage, std::move(sources), std::move(playtest), stretch.content}),
                                   stretch.start, std::move(stretch.snapshots),
                                   std::move(stretch.interventions)});
  }
  return recording;
}

}  // namespace skulk
