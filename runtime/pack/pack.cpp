#include "runtime/pack/pack.h"

#include "core/base/text.h"
#include "core/storage/compression.h"
#include "core/storage/schema_reader.h"
#include "runtime/pack/shared_brain.h"
#include "runtime/pack/validate.h"
#include "runtime/world/node_library.h"

namespace skulk {
namespace {

/// A level, with the numbers of parts in place of what it may share.
struct LevelPart {
  Definitions definitions;
  std::string sources;
  std::vector<Index> brains;
  std::vector<Index> animations;
  std::vector<Index> meshes;
  std::vector<Index> shared_sources;
  SKULK_FIELDS(definitions, sources, brains, animations, meshes, shared_sources)
};

/// Unpacks parts up to a total size, since a forged level could name a large one again and again.
class PartReader {
 public:
  explicit PartReader(const PackFile& file) : file_(file) {}

  Result<std::string> bytes(Index part) {
    if (part >= file_.parts.size()) return failure("the data is damaged");
    Result<std::string> plain = decompress(file_.parts[part], bytes_left_);
    if (plain) bytes_left_ -= plain->size();
    return plain;
  }

  template <class T>
  Result<T> read(Index part, std::string_view schema) {
    return bytes(part).and_then([&](const std::string& plain) { return decode<T>(plain, schema); });
  }

 private:
  const PackFile& file_;
  std::uint64_t bytes_left_ = max_pack_bytes;
};

template <class Item, class Read>
Result<> read_each(std::span<const Index> parts, std::vector<Item>& items, const Read& read) {
  for (const Index part : parts) {
    Result<Item> item = read(part);
    if (!item) return tl::unexpected(item.error());
    items.push_back(std::move(*item));
  }
  return {};
}

/// A saved state of version 1 names its level by a hash of the level's bytes in the pack.
std::vector<std::uint64_t> version_1_hashes(std::string_view bytes) {
  const storage::Envelope envelope = pack_format.unwrap(bytes).and_then(storage::Envelope::open).value();
  std::vector<std::uint64_t> hashes;
  if (envelope.version_1_type() == nullptr) return hashes;
  const auto levels =
      SchemaReader().find(envelope.body, *envelope.version_1_type(), *version_1_schema().find("definitions"));
  for (const std::string_view level : levels.value()) hashes.push_back(hash_bytes(level));
  return hashes;
}

}  // namespace

PackWriter::PackWriter(const NodeLibrary& library)
    : library_(library),
      file_{.level_schema = schema_of<LevelPart>(),
            .brain_schema = schema_of<SharedBrain>(),
            .animation_schema = schema_of<AnimationDef>(),
            .mesh_schema = schema_of<Mesh>()} {}

Index PackWriter::add_part(std::string bytes) {
  const auto [entry, is_new] = parts_.try_emplace(std::move(bytes), size_of(file_.parts));
  if (is_new) file_.parts.push_back(compress(entry->first, Compression::small));
  return entry->second;
}

Result<> PackWriter::add(PackedLevel level) {
  if (const auto sound = upgrade_and_validate(level.definitions, library_); !sound)
    return failure("the level {} {}", in_quotes(level.name), sound.error());

  LevelPart part{std::move(level.definitions), std::move(level.sources)};
  Definitions& own = part.definitions;
  for (const BrainDef& brain : own.brains)
    part.brains.push_back(add_part(archive::bytes_of(SharedBrain::of(brain, own, library_))));
  for (const AnimationDef& animation : own.animations)
    part.animations.push_back(add_part(archive::bytes_of(animation)));
  for (const Mesh& mesh : own.meshes) part.meshes.push_back(add_part(archive::bytes_of(mesh)));
  for (std::string& sources : level.shared_sources)
    part.shared_sources.push_back(add_part(std::move(sources)));
  std::apply([](auto&... list) { (list.clear(), ...); },
             std::tie(own.brains, own.code, own.constants, own.animations, own.meshes));
  file_.contents.push_back({std::move(level.name), add_part(archive::bytes_of(part))});
  return {};
}

Result<Pack> Pack::read(std::string_view bytes) {
  auto file = pack_format.read<PackFile>(bytes);
  if (!file) return tl::unexpected(file.error());
  Pack pack;
  pack.file_ = std::move(*file);
  if (!pack.file_.levels.empty()) {
    pack.version_1_hashes_ = version_1_hashes(bytes);
    pack.file_.contents.clear();
    for (const PackedLevel& level : pack.file_.levels) pack.file_.contents.push_back({level.name});
  }
  if (pack.file_.contents.empty()) return tl::unexpected(pack_format.refusal("it has no level"));
  pack.version_1_hashes_.resize(pack.file_.contents.size());
  return pack;
}

Result<PackedLevel> Pack::assemble(const PackFile::Entry& entry) const {
  PartReader reader(file_);
  Result<LevelPart> part = reader.read<LevelPart>(entry.part, file_.level_schema);
  if (!part) return tl::unexpected(part.error());

  PackedLevel level{entry.name, std::move(part->definitions), std::move(part->sources)};
  Definitions& own = level.definitions;
  std::vector<SharedBrain> brains;
  return read_each(part->brains, brains,
                   [&](Index each) { return reader.read<SharedBrain>(each, file_.brain_schema); })
      .and_then([&] {
        return read_each(part->animations, own.animations,
                         [&](Index each) { return reader.read<AnimationDef>(each, file_.animation_schema); });
      })
      .and_then([&] {
        return read_each(part->meshes, own.meshes,
                         [&](Index each) { return reader.read<Mesh>(each, file_.mesh_schema); });
      })
      .and_then([&] {
        return read_each(part->shared_sources, level.shared_sources,
                         [&](Index each) { return reader.bytes(each); });
      })
      .map([&] {
        add_shared_brains(std::move(brains), own);
        return std::move(level);
      });
}

Result<UnpackedLevel> Pack::unpack(Index level, const NodeLibrary& library) const {
  Result<PackedLevel> whole = file_.levels.empty() ? assemble(file_.contents[level]) : file_.levels[level];
  if (!whole) return tl::unexpected(pack_format.refusal(whole.error()));
  auto upgrade = upgrade_and_validate(whole->definitions, library);
  if (!upgrade)
    return tl::unexpected(
        pack_format.refusal(fmt::format("the level {} {}", in_quotes(whole->name), upgrade.error())));
  return UnpackedLevel{std::move(*whole), version_1_hashes_[level], std::move(*upgrade)};
}

}  // namespace skulk
