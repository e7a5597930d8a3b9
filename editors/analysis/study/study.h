#pragma once

#include "core/threads/job.h"
#include "editors/analysis/playtest/expression.h"
#include "editors/analysis/study/sweep.h"
#include "editors/analysis/study/tally.h"

namespace skulk {

inline constexpr std::uint64_t max_seeds = 1'000'000;

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t count = 1;

  /// Parses "A..B", which includes both ends, or a single seed.
  static Result<SeedRange> parse(std::string_view text);
  bool operator==(const SeedRange&) const = default;
};

/// One of several equal portions of a study's runs.
struct Shard {
  std::uint64_t number = 1;  ///< From 1.
  std::uint64_t count = 1;

  /// "I/N".
  static Result<Shard> parse(std::string_view text);
};

/// Many runs of one playtest.
class Study {
 public:
  /// `plots` are expressions to sample, which may read the playtest's keys. Fails if one does not compile.
  static Result<Study> of(PlayablePtr level, std::span<const std::string> plots);

  /// `offset` rotates which shard gets which seed, so that single-seed playtests are spread over the shards
  /// too. `progress` counts the runs and may cancel them. `on_progress` is called on the caller's thread.
  [[nodiscard]] Tally run(SeedRange seeds, Shard shard, std::uint64_t offset, ParallelFor& threads,
                          Progress& progress, const std::function<void()>& on_progress = {}) const;

 private:
  class Observer;

  void run_one(std::uint64_t seed, Tally& tally, const Progress& progress) const;

  PlayablePtr level_;
  std::vector<Expression> plots_;
  Tally blank_;
  std::vector<std::vector<Index>> rows_;  ///< Indices into Tally::coverage, by brain and part.
};

}  // namespace skulk
