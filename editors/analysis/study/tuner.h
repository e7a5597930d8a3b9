#pragma once

#include "editors/analysis/study/study.h"

namespace skulk {

/// A parameter, and the values between which a search may move it.
struct TunedRange {
  Parameter parameter;
  double from = 0;
  double to = 0;
  bool is_whole = false;

  /// "TABLE.ROW.COLUMN=FROM..TO".
  static Result<TunedRange> parse(std::string_view text);
};

struct TuningGoal {
  enum class Measure : std::uint8_t { win_rate, duration };
  Measure measure = Measure::win_rate;
  double wanted = 0.5;  ///< A share, or seconds.
  double within = 0.03;

  /// Within 3 points of a win rate, or 5% of a duration.
  static TuningGoal of(Measure measure, double wanted) {
    return {measure, wanted, measure == Measure::win_rate ? 0.03 : 0.05 * wanted};
  }
};

/// The sums over some runs of a goal's measure: 1 for a win, or the seconds that a game took.
struct Measurement {
  std::uint64_t runs = 0;
  std::uint64_t sum = 0;  ///< Wins, or steps. Whole, so that the order of the runs makes no difference.
  double squares = 0;
  std::uint64_t undecided = 0;  ///< Games that were neither won nor lost at the playtest's end.

  void add(const Measurement& other);
  /// The mean, in the goal's unit, with its 95% interval.
  [[nodiscard]] Rate estimate(TuningGoal::Measure measure) const;
};

/// "62.0% (58.9–65.0%)", or "41.2 s (40.1–42.3 s)".
std::string estimate_text(const Measurement& sample, TuningGoal::Measure measure);

/// Plays each seed until the game is decided or the playtest ends. It is partial if `progress` is cancelled.
Measurement measure_runs(const PlayableLevel& level, SeedRange seeds, TuningGoal::Measure measure,
                         ParallelFor& threads, Progress& progress);

/// Searches for the values that meet a goal. It asks for runs, and never plays any itself.
///
/// All the ranges move together, along one line from 0 to 1. Bisection with small samples finds roughly where
/// the goal lies. Then each batch of runs is played where a line fitted to all the runs nearby meets the
/// goal, so that nearly every run adds to the final estimate. No seed is used twice.
class Tuner {
 public:
  struct Trial {
    double position = 0;
    std::vector<Setting> settings;
    SeedRange seeds;
    bool confirms = false;
    Measurement sample;  ///< Once it has been played.
  };

  Tuner(std::vector<TunedRange> ranges, TuningGoal goal, std::uint64_t first_seed = 1);

  /// What to play next. Null once the search is over.
  [[nodiscard]] const Trial* next() const { return is_over_ ? nullptr : &next_; }
  void take(const Measurement& sample);

  [[nodiscard]] std::span<const Trial> trials() const { return trials_; }
  [[nodiscard]] std::uint64_t runs() const {
    return seed_ - first_seed_ - (is_over_ ? 0 : next_.seeds.count);
  }
  /// For a search that is over: the values that it settled on, with their runs on fresh seeds.
  [[nodiscard]] const Trial& result() const { return trials_.back(); }
  [[nodiscard]] bool is_met() const;
  /// The result in a sentence or two, with the cause if the goal is not met.
  [[nodiscard]] std::string verdict() const;
  /// The runs with the same values as at this position, all together.
  [[nodiscard]] Measurement sample_at(double position) const;

  const std::vector<TunedRange> ranges;
  const TuningGoal goal;

 private:
  enum class Phase : std::uint8_t { ends, bisecting, refining, confirming };

  [[nodiscard]] std::vector<std::string> values_at(double position) const;
  /// Whether the goal lies below (-1) or above (1) what a position gives, or the runs so far cannot tell (0).
  [[nodiscard]] int side_of_goal(double position) const;
  /// How many runs give an interval as narrow as the goal asks.
  [[nodiscard]] std::uint64_t enough_runs() const;
  [[nodiscard]] double fitted_position() const;
  [[nodiscard]] double nearer_end() const;
  void ask(double position, std::uint64_t runs);
  void confirm(double position);
  void look_at_ends();
  void bisect();
  void refine();

  std::uint64_t first_seed_;
  std::uint64_t seed_;
  std::vector<Trial> trials_;
  Trial next_;
  Phase phase_ = Phase::ends;
  double low_ = 0;  ///< The positions that the goal is thought to lie between.
  double high_ = 1;
  bool rises_ = true;
  std::uint64_t refining_runs_ = 0;
  int confirmations_left_ = 3;
  bool is_beyond_range_ = false;
  bool is_over_ = false;
};

/// Sets `is_whole` from the parameters' properties. Fails if one is missing or takes no number, or if the
/// playtest cannot give what the goal measures.
Result<std::vector<TunedRange>> checked_ranges(const Project& project, const Document& playtest,
                                               std::vector<TunedRange> ranges, const TuningGoal& goal);

}  // namespace skulk
