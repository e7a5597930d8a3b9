#pragma once

#include "runtime/pack/migration/migrate.h"
#include "runtime/pack/pack.h"

// A game's saves, which load in any later version of their level.
namespace skulk {

/// The two numbers by which a game knows an agent.
struct AgentHandle {
  Index index = 0;
  std::uint32_t stamp = 0;  ///< Zero if the agent has no handle yet.
  SKULK_FIELDS(index, stamp)
};

struct SavedHandles {
  std::vector<AgentHandle> by_agent;
  Index next_index = 0;
  SKULK_FIELDS(by_agent, next_index)
};

struct SavedState {
  std::uint64_t content = 0;  ///< The hash of the level's definitions.
  // Version 1 lacks these three.
  std::string level;
  std::string outline;  ///< A LevelOutline, compressed. It is read only if the level has changed.
  SavedHandles handles;
  State state;
  double owed_steps = 0;  ///< The part of a step that skulk_advance has carried over.
  SKULK_FIELDS(content, level, outline, handles, state, owed_steps)
};

inline constexpr FileFormat save_format{"SKULKSAV", "saved state", 2, "use another that skulk_save wrote"};

/// A level that is ready to run, with what its saves say about it.
class ShippedLevel {
 public:
  /// `library` must outlive the result.
  static Result<std::shared_ptr<const ShippedLevel>> create(UnpackedLevel unpacked,
                                                            const NodeLibrary& library);

  struct Restored {
    /// The level with extra texts that the state needs, or null if it needs none.
    std::shared_ptr<const ShippedLevel> level;
    State state;
    SavedHandles handles;
    std::vector<MigrationNote> notes;
    // From old rows to new, if the state was migrated.
    IndexMap agents;
    IndexMap statuses;
    double owed_steps = 0;
  };

  [[nodiscard]] std::string save(const State& state, const SavedHandles& handles, double owed_steps) const;
  /// Validates a save, and migrates it if it is from another version of the level. `seed` seeds anything that
  /// the migration adds.
  [[nodiscard]] Result<Restored> restore(std::string_view bytes, std::uint64_t seed) const;

  /// Migrates a running state to this level from `before`, of which it is an edit.
  [[nodiscard]] Result<Restored> take_over(const ShippedLevel& before, const State& state,
                                           const SavedHandles& handles, std::uint64_t seed,
                                           const LiveEdit& edit) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::shared_ptr<const LoadedLevel>& loaded_level() const { return loaded_level_; }
  /// A copy of the level to embed in a recording.
  [[nodiscard]] PackedLevel packed() const {
    return {name_, loaded_level_->definitions, sources_, shared_sources_};
  }

 private:
  void set_loaded_level(std::shared_ptr<const LoadedLevel> loaded_level);
  [[nodiscard]] Result<Restored> restore_as_it_is(SavedState saved) const;
  [[nodiscard]] Result<Restored> restore_patched(SavedState saved, std::uint64_t seed) const;
  [[nodiscard]] Result<Restored> accept(Migration migration, const SavedHandles& handles) const;

  const NodeLibrary* library_ = nullptr;
  std::string name_;
  std::shared_ptr<const LoadedLevel> loaded_level_;
  std::string sources_;
  std::vector<std::string> shared_sources_;
  std::uint64_t content_ = 0;
  std::string outline_;
  std::vector<GroundOutline> ground_;
  std::uint64_t version_1_hash_ = 0;
  MemoryUpgrade version_1_upgrade_;
};

}  // namespace skulk
