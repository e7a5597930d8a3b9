#pragma once

#include "editors/compiler/level/level_compiler.h"
#include "editors/compiler/models/level_bake.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

struct LiveEdit;

/// A level that can be run, perhaps with a playtest. It never changes, so runs and threads share one.
struct PlayableLevel {
  std::shared_ptr<const LoadedLevel> loaded_level;
  SourceMap sources;
  std::optional<CompiledPlaytest> playtest;
  std::uint64_t content = 0;  ///< A content hash. Levels that play the same have the same hash.

  [[nodiscard]] const Definitions& definitions() const { return loaded_level->definitions; }
};

using PlayablePtr = std::shared_ptr<const PlayableLevel>;

/// Which objects, nodes and states are the same in two versions of a level, by their elements.
LiveEdit live_edit_between(const SourceMap& before, const SourceMap& after);

/// A compiled level that can be baked and loaded without access to the documents.
struct PreparedLevel {
  /// Nothing, with the reasons reported, if the level or the playtest has an error.
  static std::optional<PreparedLevel> of(Report& report, Handle level, const NodeLibrary& library,
                                         ModelLibrary& models, Handle playtest = Handle::none);
  static std::optional<PreparedLevel> of_playtest(Report& report, const Document& playtest,
                                                  const NodeLibrary& library, ModelLibrary& models);

  /// Also keeps all the texts of `replaced`, if given, since a running state may still refer to them.
  Result<PlayablePtr> load(const BakedLevel& baked, const NodeLibrary& library,
                           const PlayableLevel* replaced = nullptr) &&;

  std::string path;
  CompiledLevel compiled;
  BakeOrder order;
};

/// Loads prepared levels, and bakes each level's navmeshes only once.
class LevelLoader {
 public:
  LevelLoader(const NodeLibrary& library, ParallelFor& threads) : library_(library), threads_(threads) {}

  Result<PlayablePtr> load(PreparedLevel level);

 private:
  const NodeLibrary& library_;
  ParallelFor& threads_;
  std::map<std::string, BakedLevel> baked_;
};

}  // namespace skulk
