#pragma once

#include <atomic>

#include "editors/workbench/level/level_bake.h"
#include "editors/workbench/playtest/referee.h"

namespace skulk {

/// A playtest with its level, ready to be baked and run away from the documents.
struct PreparedPlaytest {
  /// Nothing, with the reasons reported, if the playtest or its level has an error.
  static std::optional<PreparedPlaytest> of(Report& report, const Document& playtest,
                                            const NodeLibrary& library, ModelLibrary& models);

  std::string level_path;
  CompiledLevel level;
  BakeOrder order;
};

struct PlaytestResult {
  Handle playtest = Handle::none;
  std::uint64_t seed = 1;
  std::vector<PlaytestFailure> failures;
  std::map<Handle, Step> met;  ///< When each eventually came true.
  double seconds = 0;          ///< That the run took.
};

/// Runs playtests, and bakes each level once.
class PlaytestRunner {
 public:
  PlaytestRunner(const NodeLibrary& library, ParallelFor& threads) : library_(library), threads_(threads) {}

  /// A result for each seed from `first_seed`, or with none for the playtest's own. `progress` may cancel it.
  Result<std::vector<PlaytestResult>> run(PreparedPlaytest playtest,
                                          std::optional<std::uint64_t> first_seed = {}, std::size_t seeds = 1,
                                          Progress* progress = nullptr);

 private:
  const NodeLibrary& library_;
  ParallelFor& threads_;
  std::map<std::string, BakedLevel> baked_;
};

}  // namespace skulk
