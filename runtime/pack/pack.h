#pragma once

#include "core/base/files.h"
#include "runtime/host/host_log.h"
#include "runtime/pack/file_format.h"

namespace skulk {

// The files that pass between the tools and a game.

struct PackedLevel {
  std::string name;
  Definitions definitions;
  std::string sources;  ///< Where its parts are in the project. Only the editor reads this, from a recording.
  SKULK_FIELDS(name, definitions, sources)
};

struct Pack {
  std::uint64_t vocabulary = 0;     ///< See vocabulary_of.
  std::vector<PackedLevel> levels;  ///< The start level first.
  SKULK_FIELDS(vocabulary, levels)
};

inline constexpr FileFormat pack_format{"SKULKPAK", "pack", 1, "make it anew with skulk pack"};
inline constexpr std::string_view pack_extension = ".skulkpack";
inline constexpr std::uintmax_t max_pack_bytes = 2048 * mebibyte;

/// A hash of the ports and the memory of the node types that the levels use. Definitions count on both.
std::uint64_t vocabulary_of(std::span<const PackedLevel> levels, const NodeLibrary& library);

/// Refuses one that the runtime could not run safely.
Result<std::string> write_pack(std::vector<PackedLevel> levels, const NodeLibrary& library);
Result<Pack> read_pack(std::string_view bytes, const NodeLibrary& library);

struct SavedState {
  std::uint64_t content = 0;  ///< The hash of its definitions.
  State state;
  SKULK_FIELDS(content, state)
};

inline constexpr FileFormat save_format{"SKULKSAV", "saved state", 1, "use another that skulk_save wrote"};

/// A run in a game, with all that it takes to repeat it.
struct GameRecording {
  struct Check {
    Step step = 0;
    std::uint64_t hash = 0;  ///< After that step's calls.
    SKULK_FIELDS(step, hash)
  };

  PackedLevel level;
  std::uint64_t seed = 1;
  State start;
  HostLog log;
  std::vector<Check> checks;  ///< One for each second, and the last for the end.
  SKULK_FIELDS(level, seed, start, log, checks)
};

inline constexpr FileFormat game_recording_format{"SKULKREC", "recording", 1, "record it anew"};

}  // namespace skulk
