#pragma once

#include "editors/analysis/study/study.h"

namespace skulk {

/// All that a `skulk test` found, or one shard of it.
struct StudyReport {
  std::string build;
  std::optional<SeedRange> seeds;  ///< If unset, each playtest used its own seed.
  Shard shard;
  std::vector<Tally> tallies;

  static Result<StudyReport> from_json(std::string_view text);
  /// Fails unless the reports are all the shards of one command, each once. Each is paired with its file's
  /// name.
  static Result<StudyReport> merge(std::span<const std::pair<std::string, StudyReport>> shards);

  [[nodiscard]] std::string json() const;
  /// JUnit XML with a test case for each seed. Beyond Tally::most_failures seeds, there is one case for each
  /// kept failure and one for the rest.
  [[nodiscard]] std::string junit() const;
};

}  // namespace skulk
