#pragma once

#include <unordered_map>

#include "runtime/data/base/index_map.h"
#include "runtime/data/state/state.h"
#include "runtime/pack/migration/level_outline.h"

// Carries a state over to another version of its level, by stable ids. It serves a save that is loaded after
// a patch, and an edit during Play (hot reload).
namespace skulk {

/// Describes an edit made during Play. Such an edit overrides what has happened in the run: a dragged agent
/// moves, a door that now starts open opens, and a smaller wave loses its newest agents.
struct LiveEdit {
  std::unordered_map<std::string, std::string> renames;  ///< Maps an object's old id to its new one.
  /// By brain and part, a number that stays with a node, a state or a transition through the edit.
  std::vector<std::vector<Index>> parts_before;
  std::vector<std::vector<Index>> parts_after;
};

/// Reports something that a migration added, dropped, restarted or moved.
struct MigrationNote {
  enum class Change : std::uint8_t { added, dropped, restarted, moved };
  enum class Subject : std::uint8_t { agent, state, node, key, animation, object, attribute, effect };

  Change change = Change::added;
  Subject subject = Subject::agent;
  std::string name;
  Index agent = no_index;  ///< The new row of the agent that changed, or that owns the subject.
};

struct Migration {
  /// The new level, plus any texts that the state needs and the level lacks, such as a goal's old wording.
  std::shared_ptr<const LoadedLevel> loaded_level;
  State state;
  IndexMap agents;
  IndexMap statuses;  ///< Maps old indices in State::statuses to new ones.
  std::vector<MigrationNote> notes;
};

/// Migrates `state` from `before` to `after`. Removed or changed nodes are halted, removed states are exited,
/// and anything new gets its initial state. `before` may come from a LevelOutline. `edit` is null for a save.
Migration migrate(const std::shared_ptr<const LoadedLevel>& before, std::span<const GroundOutline> old_ground,
                  const State& state, const std::shared_ptr<const LoadedLevel>& after, std::uint64_t seed,
                  const LiveEdit* edit = nullptr);

}  // namespace skulk
