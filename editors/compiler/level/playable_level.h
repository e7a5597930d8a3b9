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
  std::uint64_t content = 0;  ///< A hash, which is the same for two that play the same.

  [[nodiscard]] const Definitions& definitions() const { return loaded_level->definitions; }
};

using PlayablePtr = std::shared_ptr<const PlayableLevel>;

/// Which objects, nodes and states are the same in two versions of a level, by their elements.
LiveEdit live_edit_between(const SourceMap& before, const SourceMap& after);

/// A level that is compiled, and ready to be baked and loaded away from the documents.
struct PreparedLevel {
  /// Nothing, with the reasons reported, if the level or the playtest has an error.
  static std::optional<PreparedLevel> of(Report& report, Handle level, const NodeLibrary& library,
                                         ModelLibrary& models, Handle playtest = Handle::none);
  static std::optional<PreparedLevel> of_playtest(Report& report, const Document& playtest,
                                                  const NodeLibrary& library, ModelLibrary& models);

  /// With `replaced`, it also gets all the texts of that level, which a running state may hold.
  Result<PlayablePtr> load(const BakedLevel& baked, const NodeLibrary& library,
                           const PlayableLevel* replaced = nullptr) &&;

  std::string path;
  CompiledLevel compiled;
  BakeOrder order;
};

/// Stages levels, and bakes each of them once.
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
