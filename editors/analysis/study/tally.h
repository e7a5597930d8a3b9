#pragma once

#include <array>

#include "core/base/text.h"
#include "editors/analysis/playtest/playtest_run.h"

namespace skulk {

/// A proportion, with its 95% Wilson score interval.
struct Rate {
  double share = 0;
  double low = 0;
  double high = 1;

  static Rate of(std::uint64_t count, std::uint64_t runs);
  /// "62.0% (58.9–65.0%)".
  [[nodiscard]] std::string text() const;
};

enum class HeatKind : std::uint8_t { detections, deaths, stuck };
inline constexpr std::array<std::string_view, 3> heat_names{"detections", "deaths", "stuck"};

/// The combined results of many runs of one playtest. All sums are integers, so the order and sharding of the
/// runs make no difference. Its size does not grow with the number of runs.
struct Tally {
  static constexpr std::size_t most_failures = 1000;
  /// How many times a plot is sampled after the start.
  static constexpr Step plot_intervals = 100;
  static constexpr double units_in_one = 1000;

  struct Failure {
    std::uint64_t seed = 0;
    Step step = 0;
    /// The raw failures, until `name_things` turns them into `problems`.
    std::vector<PlaytestFailure> found;
    Diagnostics problems;
  };

  /// The values of an expression at one time, in thousandths.
  struct Band {
    std::int64_t count = 0;
    std::int64_t sum = 0;
    std::int64_t least = 0;
    std::int64_t most = 0;

    void add(const Band& other);
    [[nodiscard]] double mean() const {
      return static_cast<double>(sum) / static_cast<double>(count) / units_in_one;
    }
  };

  struct Plot {
    std::string expression;
    std::vector<Band> bands = std::vector<Band>(plot_intervals + 1);
  };

  /// A square metre of one storey.
  using Cell = std::array<int, 3>;
  struct Heat {
    std::int64_t count = 0;
    std::int64_t heights = 0;  ///< The sum of the heights, in millimetres.
  };

  /// How often one node, state or transition ran.
  struct Coverage {
    Handle element = Handle::none;
    std::string file;
    int line = 0;
    std::string name;
    std::uint64_t runs = 0;  ///< The number of runs in which it ran.
  };

  /// Both tallies must be of the same playtest and variant.
  void add(const Tally& other);
  /// Keeps the failure only if its seed is among the `most_failures` lowest.
  void add_failure(Failure failure);
  void add_heat(HeatKind kind, Vec3 position);
  /// Resolves element handles to files, lines and messages. Call it only on the project's thread.
  void name_things(const Project& project);

  [[nodiscard]] std::string title() const {
    return variant.empty() ? playtest : fmt::format("{} with {}", playtest, variant);
  }
  [[nodiscard]] Rate pass_rate() const { return Rate::of(passed, runs); }
  [[nodiscard]] Rate win_rate() const { return Rate::of(won, runs); }

  std::string playtest;  ///< The path of the playtest's file.
  std::string variant;   ///< Such as "guard.speed=2".
  std::uint64_t content = 0;
  Step steps = 0;
  std::uint64_t own_seed = 1;
  Diagnostics errors;  ///< The errors that kept the playtest from running.

  std::uint64_t runs = 0;
  std::uint64_t passed = 0;
  std::uint64_t won = 0;
  std::uint64_t lost = 0;
  std::vector<Failure> failures;  ///< By seed.
  std::vector<Plot> plots;
  std::array<std::map<Cell, Heat>, heat_names.size()> heat;
  std::vector<Coverage> coverage;
};

/// Whether any run was won. If none was, pass rates tell more than win rates.
inline bool has_a_win(std::span<const Tally> tallies) {
  return std::ranges::any_of(tallies, [](const Tally& each) { return each.won > 0; });
}

/// The brain parts that ran in none of the tallies, without duplicates.
std::vector<Tally::Coverage> never_ran(std::span<const Tally> tallies);

}  // namespace skulk
