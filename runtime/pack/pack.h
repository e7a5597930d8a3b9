#pragma once

#include <unordered_map>

#include "core/base/files.h"
#include "runtime/pack/file_format.h"
#include "runtime/systems/behaviour/node_schema.h"

// The file in which a game gets its levels.
namespace skulk {

struct PackedLevel {
  std::string name;
  Definitions definitions;
  /// Maps the level's parts to the project's files. Only the editor reads this, from a recording.
  std::string sources;
  std::vector<std::string> shared_sources;  ///< Sources that other levels may share. A pack stores each once.
  SKULK_FIELDS(name, definitions, sources, shared_sources)
};

/// A pack's contents. Each level, brain, animation and mesh is one compressed part, stored once however many
/// levels use it.
struct PackFile {
  struct Entry {
    std::string name;
    Index part = 0;
    SKULK_FIELDS(name, part)
  };

  std::vector<Entry> contents;  ///< The start level first.
  std::vector<std::string> parts;
  std::string level_schema;
  std::string brain_schema;
  std::string animation_schema;
  std::string mesh_schema;
  std::vector<PackedLevel> levels;  ///< Version 1 only: whole levels, in place of the fields above.
  SKULK_FIELDS(contents, parts, level_schema, brain_schema, animation_schema, mesh_schema, levels)
};

inline constexpr FileFormat pack_format{"SKULKPAK", "pack", 2, "make it anew with skulk pack"};
inline constexpr std::string_view pack_extension = ".skulkpack";
inline constexpr std::uintmax_t max_pack_bytes = 2048 * mebibyte;

class PackWriter {
 public:
  explicit PackWriter(const NodeLibrary& library);

  /// Fails if the runtime could not run the level safely.
  Result<> add(PackedLevel level);
  [[nodiscard]] std::string bytes() const { return pack_format.write(file_); }

 private:
  Index add_part(std::string bytes);

  const NodeLibrary& library_;
  PackFile file_;
  std::unordered_map<std::string, Index> parts_;  ///< Part indices, keyed by uncompressed bytes.
};

struct UnpackedLevel {
  PackedLevel level;
  // For loading saves made with a version 1 pack, which identify their level only by a hash.
  std::uint64_t version_1_hash = 0;
  MemoryUpgrade upgrade;
};

class Pack {
 public:
  /// Checks the whole file for damage, but unpacks no level.
  static Result<Pack> read(std::string_view bytes);

  [[nodiscard]] std::span<const PackFile::Entry> contents() const { return file_.contents; }
  /// Unpacks a level, upgrades it to this build's node types, and validates it.
  [[nodiscard]] Result<UnpackedLevel> unpack(Index level, const NodeLibrary& library) const;

 private:
  [[nodiscard]] Result<PackedLevel> assemble(const PackFile::Entry& entry) const;

  PackFile file_;
  std::vector<std::uint64_t> version_1_hashes_;
};

}  // namespace skulk
