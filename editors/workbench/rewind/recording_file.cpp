#include "editors/workbench/rewind/recording_file.h"

#include "core/storage/storage.h"
#include "core/base/text.h"
#include "editors/workbench/rewind/game_replay.h"
#include "editors/workbench/rewind/stored_sources.h"
#include "runtime/world/build_id.h"

namespace skulk {

namespace {

constexpr std::string_view recording_heading = "Skulk recording, build ";

struct StoredStretch {
  Definitions definitions;
  StoredSources sources;
  std::vector<CompiledPlaytest> playtest;  ///< One or none.
  std::vector<HostLog> game;               ///< Likewise.
  Step game_until = 0;
  Step start = 0;
  std::vector<Snapshot> snapshots;
  std::vector<Intervention> interventions;
  SKULK_FIELDS(definitions, sources, playtest, game, game_until, start, snapshots, interventions)

  template <class Visit>
  void for_each_element(const Visit& visit) {
    sources.for_each_element(visit);
    for (CompiledPlaytest& each : playtest) each.for_each_element(visit);
    for (Snapshot& snapshot : snapshots) {
      for (PlaytestFailure& failure : snapshot.referee.failures) visit(failure.element);
    }
  }
};

StoredStretch stored(const Stretch& stretch, StoredSources sources) {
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
    contents.stretches.emplace_back(stored(stretch, StoredSources::of(*stretch.level)))
        .for_each_element([&](Handle each) { elements.insert(each); });
  for (const Handle element : elements) {
    if (project.elements().find(element) != nullptr)
      contents.addresses.push_back(address_of(project, element));
  }
  return write_file(file, fmt::format("{}{}\n", recording_heading, build_id()) + to_bytes(contents));
}

Result<RecordingFile> RecordingFile::from_game(std::string_view bytes, Progress* progress) {
  auto game = game_recording_format.read<GameRecording>(bytes);
  if (!game) return tl::unexpected(game.error());
  auto packed = from_bytes<PackedSources>(game->level.sources);
  if (!packed) return tl::unexpected(game_recording_format.refusal(packed.error()));
  const NodeLibrary library;
  return replay_game(std::move(*game), library, progress).map([&](Recording run) {
    RecordingFile result;
    result.contents_ =
        std::make_shared<const Contents>(Contents{packed->level,
                                                  run.seed,
                                                  run.end,
                                                  std::move(run.chronicle),
                                                  {stored(run.stretches.front(), std::move(packed->sources))},
                                                  std::move(packed->addresses)});
    return result;
  });
}

Result<RecordingFile> RecordingFile::read(const Path& file, Progress* progress) {
  const auto bytes = read_file(file, max_recording_bytes);
  if (!bytes) return tl::unexpected(bytes.error());
  std::string_view rest = *bytes;
  if (rest.starts_with(game_recording_format.magic)) return from_game(rest, progress);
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
    SourceMap sources = stretch.sources.tied_to(stretch.definitions, current);
    const auto stage = Stage::create(std::move(stretch.definitions), library);
    if (!stage) return tl::unexpected(stage.error());
    auto playtest = stretch.playtest.empty() ? std::nullopt : std::optional(stretch.playtest.front());
    recording.stretches.push_back(
        {std::make_shared<const PlayableLevel>(
             PlayableLevel{*stage, std::move(sources), std::move(playtest), stretch.sources.content}),
         stretch.start, std::move(stretch.snapshots), std::move(stretch.interventions),
         stretch.game.empty() ? nullptr : std::make_shared<const HostLog>(std::move(stretch.game.front())),
         stretch.game_until});
  }
  return recording;
}

}  // namespace skulk
