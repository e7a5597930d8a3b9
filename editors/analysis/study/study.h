#pragma once

#include "core/editing/history.h"
#include "core/threads/job.h"
#include "editors/analysis/playtest/expression.h"
#include "editors/analysis/study/tally.h"

namespace skulk {

inline constexpr std::uint64_t max_seeds = 1'000'000;

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t count = 1;

  /// "A..B", with both ends, or one seed.
  static Result<SeedRange> parse(std::string_view text);
  bool operator==(const SeedRange&) const = default;
};

/// One of several even shares of the runs.
struct Shard {
  std::uint64_t number = 1;  ///< From 1.
  std::uint64_t count = 1;

  /// "I/N".
  static Result<Shard> parse(std::string_view text);
};

/// One cell of a table, and the values to try in it.
struct Sweep {
  static constexpr std::size_t most_values = 100;

  std::string table;
  std::string row;
  std::string column;
  std::vector<std::string> values;

  /// "TABLE.ROW.COLUMN=a,b,c".
  static Result<Sweep> parse(std::string_view text);
  static Result<std::vector<std::string>> values_in(std::string_view list);
  /// The row, if the project has it and it can have this column.
  [[nodiscard]] Result<Handle> find_row(const Project& project) const;
};

/// A playtest with one of a sweep's values, ready to be loaded away from the documents.
struct Variant {
  std::string playtest;
  std::string label;
  std::optional<PreparedLevel> level;  ///< Nothing if it has errors.
  Diagnostics problems;
};

/// One for each of a sweep's values, or without a sweep just one. Each value is tried as a preview, so the
/// documents and the undo history stay as they are.
Result<std::vector<Variant>> prepare_variants(const Project& project, History& history,
                                              const Document& playtest, const std::optional<Sweep>& sweep,
                                              const NodeLibrary& library, ModelLibrary& models);

/// Many runs of one playtest.
class Study {
 public:
  /// Fails if an expression is wrong. They can read the playtest's keys.
  static Result<Study> of(PlayablePtr level, std::span<const std::string> plots);

  /// `offset` turns the shards, so that playtests with one seed each are spread too. `progress` counts the
  /// runs and may cancel them. `on_progress` is called on the caller's thread.
  [[nodiscard]] Tally run(SeedRange seeds, Shard shard, std::uint64_t offset, ParallelFor& threads,
                          Progress& progress, const std::function<void()>& on_progress = {}) const;

 private:
  class Observer;

  void run_one(std::uint64_t seed, Tally& tally, const Progress& progress) const;

  PlayablePtr level_;
  std::vector<Expression> plots_;
  Tally blank_;
  std::vector<std::vector<Index>> rows_;  ///< Of the coverage, by brain and part.
};

}  // namespace skulk
