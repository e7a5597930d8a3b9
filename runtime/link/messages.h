#pragma once

#include <variant>

#include "runtime/pack/game_recording.h"

// What an editor and a game say to each other. The game sends a recording as it grows, and the editor replays
// it. Both ends have the same sources, so the bytes carry no schema. Only Hello and Refusal keep their layout
// and their place in every version.
namespace skulk::livelink {

/// What a game lets an editor do, besides watch.
struct Permissions {
  std::uint8_t pausing = 0;
  std::uint8_t commands = 0;
  std::uint8_t edits = 0;
  SKULK_FIELDS(pausing, commands, edits)
};

/// Counts the levels that a world has run. A message that is about an earlier one has the wrong indices.
using Revision = std::uint32_t;

/// Either end says something at least this often.
inline constexpr double heartbeat_seconds = 1;
/// A game drops an editor that has been silent for this long, and goes on if it was paused.
inline constexpr double patience_seconds = 5;

// ---- To the game

struct Hello {
  std::string secret;
  std::string sources;  ///< The editor's build_id.
  SKULK_FIELDS(secret, sources)
};

struct Heartbeat {
  std::uint8_t unused = 0;
  SKULK_FIELDS(unused)
};

/// Pauses, steps or resumes the game.
struct RunUntil {
  Step step = never;
  Step seen = 0;  ///< The editor's own step. The game leaves a breakpoint only if the editor has reached it.
  SKULK_FIELDS(step, seen)
};

struct Breakpoint {
  Index archetype = 0;
  Index part = 0;
  SKULK_FIELDS(archetype, part)
  auto operator<=>(const Breakpoint&) const = default;
};

/// The game stops after each step in which one of these parts begins. Conditions are left to the editor.
struct SetBreakpoints {
  Revision revision = 0;
  std::vector<Breakpoint> all;
  SKULK_FIELDS(revision, all)
};

struct Command {
  Revision revision = 0;
  WorldCommand command;
  SKULK_FIELDS(revision, command)
};

/// A new version of the level, with the parts of a LiveEdit.
struct Edit {
  struct Rename {
    std::string from;
    std::string to;
    SKULK_FIELDS(from, to)
  };

  Revision revision = 0;
  PackedLevel level;
  std::vector<Rename> renames;
  std::vector<std::vector<Index>> parts_before;
  std::vector<std::vector<Index>> parts_after;
  SKULK_FIELDS(revision, level, renames, parts_before, parts_after)
};

using ToGame = std::variant<Hello, Heartbeat, RunUntil, SetBreakpoints, Command, Edit>;

// ---- To the editor

struct Refusal {
  enum class Subject : std::uint8_t { hello, command, edit };

  Subject subject = Subject::hello;
  std::string why;
  SKULK_FIELDS(subject, why)
};

/// The state from which the following batches go on.
struct Start {
  enum class Cause : std::uint8_t { hello, restore, edit };

  Cause cause = Cause::hello;
  std::string game;
  Permissions allows;
  std::uint64_t seed = 1;
  Revision revision = 0;
  /// One, or none if the editor has it: it is then the one from the editor's edit, or else the same as
  /// before.
  std::vector<PackedLevel> level;
  State state;
  std::vector<Index> statuses;  ///< After an edit: where each of the old State::statuses has gone.
  SKULK_FIELDS(cause, game, allows, seed, revision, level, state, statuses)
};

/// Why a game takes no steps.
enum class Hold : std::uint8_t { none, paused, breakpoint };

/// What the game has done since the last batch.
struct Batch {
  HostLog log;
  std::vector<GameRecording::Check> checks;
  Step until = 0;  ///< The steps that it has taken.
  Hold hold = Hold::none;
  SKULK_FIELDS(log, checks, until, hold)
};

using ToEditor = std::variant<Refusal, Start, Batch>;

/// The most bytes that a message may have.
template <class Message>
inline constexpr std::size_t most_bytes = 64 << 10U;
template <>
inline constexpr std::size_t most_bytes<Hello> = 512;
template <>
inline constexpr std::size_t most_bytes<Edit> = 512 * mebibyte;
template <>
inline constexpr std::size_t most_bytes<Start> = 1024 * mebibyte;
template <>
inline constexpr std::size_t most_bytes<Batch> = 256 * mebibyte;

}  // namespace skulk::livelink
