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
  /// Where its parts are in the project. Only the editor reads these, from a recording.
  std::string sources;
  std::vector<std::string> shared_sources;  ///< Those that other levels may have too. A pack holds each once.
  SKULK_FIELDS(name, definitions, sources, shared_sources)
};

/// Each level is a compressed part, and so is each brain, animation and mesh, however many levels use it.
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
  std::vector<PackedLevel> levels;  ///< Version 1 has these, whole, in place of all the above.
  SKULK_FIELDS(contents, parts, level_schema, brain_schema, animation_schema, mesh_schema, levels)
};

inline constexpr FileFormat pack_format{"SKULKPAK", "pack", 2, "make it anew with skulk pack"};
inline constexpr std::string_view pack_extension = ".skulkpack";
inline constexpr std::uintmax_t max_pack_bytes = 2048 * mebibyte;

class PackWriter {
 public:
  explicit PackWriter(const NodeLibrary& library);

  /// Refuses one that the runtime could not run safely.
  Result<> add(PackedLevel level);
  [[nodiscard]] std::string bytes() const { return pack_format.write(file_); }

 private:
  Index add_part(std::string bytes);

  const NodeLibrary& library_;
  PackFile file_;
  std::unordered_map<std::string, Index> parts_;  ///< By their bytes before compression.
};

struct UnpackedLevel {
  PackedLevel level;
  // For the states that were saved from a pack of version 1, which hold nothing else about their level.
  std::uint64_t version_1_hash = 0;
  MemoryUpgrade upgrade;
};

class Pack {
 public:
  /// Checks the whole for damage, and unpacks nothing.
  static Result<Pack> read(std::string_view bytes);

  [[nodiscard]] std::span<const PackFile::Entry> contents() const { return file_.contents; }
  /// Fitted to this build's nodes, and validated.
  [[nodiscard]] Result<UnpackedLevel> unpack(Index level, const NodeLibrary& library) const;

 private:
  [[nodiscard]] Result<PackedLevel> assemble(const PackFile::Entry& entry) const;

  PackFile file_;
  std::vector<std::uint64_t> version_1_hashes_;
};

}  // namespace skulk
