#pragma once

#include <unordered_map>

#include "runtime/data/base/index_map.h"
#include "runtime/data/state/state.h"
#include "runtime/pack/migration/level_outline.h"

// Carries a state over to another version of its level, by stable ids. It serves a save that is loaded after
// a patch, and an edit during Play (hot reload).
namespace skulk {

/// What the editor knows of an edit during Play. The designer's word then comes before what has happened: an
/// agent who was dragged goes there, a door that now starts open opens, and a smaller wave loses its newest.
struct LiveEdit {
  std::unordered_map<std::string, std::string> renames;  ///< An object's new id by its old.
  /// By brain and part, a number that stays with a node, a state or a transition through the edit.
  std::vector<std::vector<Index>> parts_before;
  std::vector<std::vector<Index>> parts_after;
};

/// Something that did not go on just as it was.
struct MigrationNote {
  enum class Change : std::uint8_t { added, dropped, restarted, moved };
  enum class Subject : std::uint8_t { agent, state, node, key, animation, object, attribute, effect };

  Change change = Change::added;
  Subject subject = Subject::agent;
  std::string name;
  Index agent = no_index;  ///< The new row of the agent that it is, or that it belongs to.
};

struct Migration {
  /// The new level's. If the state holds texts that this lacks, such as a goal's old wording, it has those
  /// too.
  std::shared_ptr<const LoadedLevel> loaded_level;
  State state;
  IndexMap agents;
  IndexMap statuses;  ///< For State::statuses.
  std::vector<MigrationNote> notes;
};

/// Agents keep all that still makes sense: a node that has gone or changed is halted, a state that has gone
/// is left, and what is new starts as it would at first. `before` may be an outline's level. `edit` is null
/// for a save.
Migration migrate(const std::shared_ptr<const LoadedLevel>& before, std::span<const GroundOutline> old_ground,
                  const State& state, const std::shared_ptr<const LoadedLevel>& after, std::uint64_t seed,
                  const LiveEdit* edit = nullptr);

}  // namespace skulk
