#pragma once

#include "editors/analysis/study/study.h"

namespace skulk {

/// All that a `skulk test` found, or one shard of it.
struct StudyReport {
  std::string build;
  std::optional<SeedRange> seeds;  ///< Without them, each playtest had its own.
  Shard shard;
  std::vector<Tally> tallies;

  static Result<StudyReport> from_json(std::string_view text);
  /// Fails unless they are the shards of one command, each once. Each comes with the name of its file.
  static Result<StudyReport> merge(std::span<const std::pair<std::string, StudyReport>> shards);

  [[nodiscard]] std::string json() const;
  /// A case for each seed. Beyond Tally::most_failures seeds, one for each failure that is kept and one for
  /// the rest.
  [[nodiscard]] std::string junit() const;
};

}  // namespace skulk
