#include "editors/analysis/study/tuner.h"

#include <mutex>
#include <numbers>

#include "core/assets/playtest_types.h"
#include "core/base/portable_math.h"
#include "runtime/systems/cinematics/checkpoints.h"

namespace skulk {

namespace {

constexpr double z_95 = 1.959964;
constexpr std::uint64_t glance = 16;
/// Beyond this many runs at one position, bisection costs more than it tells.
constexpr std::uint64_t longest_look = 64;

double deviation_of(const Measurement& sample) {
  const auto runs = static_cast<double>(sample.runs);
  const auto sum = static_cast<double>(sample.sum);
  return sample.runs < 2
             ? 0
             : std::sqrt(std::max(0.0, (sample.squares - sum * sum / runs) / (runs - 1))) / steps_per_second;
}

double log_odds(double share) {
  return portable::log(share / (1 - share));
}

}  // namespace

Result<TunedRange> TunedRange::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::size_t dots = equals == std::string_view::npos ? equals : text.find("..", equals);
  const std::optional<Parameter> parameter = Parameter::parse(text.substr(0, equals));
  const auto from = dots == std::string_view::npos
                        ? std::nullopt
                        : parse_number(trim(text.substr(equals + 1, dots - equals - 1)));
  const auto to = dots == std::string_view::npos ? std::nullopt : parse_number(trim(text.substr(dots + 2)));
  if (!parameter || !from || !to) return failure("write it like weapons.rifle.damage=5..30");
  return TunedRange{*parameter, *from, *to};
}

void Measurement::add(const Measurement& other) {
  *this = {runs + other.runs, sum + other.sum, squares + other.squares, undecided + other.undecided};
}

Rate Measurement::estimate(TuningGoal::Measure measure) const {
  if (measure == TuningGoal::Measure::win_rate || runs == 0) return Rate::of(sum, runs);
  const auto count = static_cast<double>(runs);
  const double mean = static_cast<double>(sum) / count / steps_per_second;
  // Student's t, to a few parts in a thousand from 16 runs on.
  const double half = (z_95 + 2.6 / count) * deviation_of(*this) / std::sqrt(count);
  return {mean, mean - half, mean + half};
}

std::string estimate_text(const Measurement& sample, TuningGoal::Measure measure) {
  const Rate estimate = sample.estimate(measure);
  return measure == TuningGoal::Measure::win_rate
             ? estimate.text()
             : fmt::format("{:.1f} s ({:.1f}–{:.1f} s)", estimate.share, estimate.low, estimate.high);
}

Measurement measure_runs(const PlayableLevel& level, SeedRange seeds, TuningGoal::Measure measure,
                         ParallelFor& threads, Progress& progress) {
  std::mutex mutex;
  Measurement all;
  threads.run(seeds.count, 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
    for (std::size_t index = begin; index < end && !progress.cancelled; ++index) {
      PlaytestRun run(level, seeds.first + index);
      const State& state = run.world.state();
      const auto is_decided = [&] {
        return state.game.result != GameResult::playing && !awaits_restart(level.definitions(), state.game);
      };
      while (!run.is_over() && !is_decided() && !progress.cancelled) run.step();
      const std::uint64_t value = measure == TuningGoal::Measure::duration ? state.step
                                  : state.game.result == GameResult::won   ? 1
                                                                           : 0;
      const std::scoped_lock lock(mutex);
      all.add({1, value, static_cast<double>(value * value), is_decided() ? 0U : 1U});
      ++progress.done;
    }
  });
  return all;
}

Tuner::Tuner(std::vector<TunedRange> ranges, TuningGoal goal, std::uint64_t first_seed)
    : ranges(std::move(ranges)), goal(goal), first_seed_(first_seed), seed_(first_seed) {
  look_at_ends();
}

std::vector<std::string> Tuner::values_at(double position) const {
  std::vector<std::string> values;
  for (const TunedRange& range : ranges) {
    // A round number of which the range holds a few hundred.
    const double unit =
        range.is_whole
            ? 1
            : std::max(0.001,
                       portable::pow(10.0, std::floor(portable::log(std::abs(range.to - range.from) / 200) /
                                                      std::numbers::ln10)));
    const double value = std::round(std::lerp(range.from, range.to, position) / unit) * unit;
    values.push_back(
        format_number(std::clamp(value, std::min(range.from, range.to), std::max(range.from, range.to))));
  }
  return values;
}

Measurement Tuner::sample_at(double position) const {
  Measurement all;
  const std::vector<std::string> values = values_at(position);
  for (const Trial& trial : trials_) {
    if (std::ranges::equal(trial.settings, values, {}, &Setting::second)) all.add(trial.sample);
  }
  return all;
}

int Tuner::side_of_goal(double position) const {
  const Measurement sample = sample_at(position);
  const Rate estimate = sample.estimate(goal.measure);
  return sample.runs == 0 ? 0 : goal.wanted < estimate.low ? -1 : goal.wanted > estimate.high ? 1 : 0;
}

std::uint64_t Tuner::enough_runs() const {
  constexpr double most = 20'000;
  const bool is_rate = goal.measure == TuningGoal::Measure::win_rate;
  const double deviation = is_rate           ? std::sqrt(goal.wanted * (1 - goal.wanted))
                           : trials_.empty() ? 0
                                             : deviation_of(sample_at(trials_.back().position));
  return static_cast<std::uint64_t>(std::clamp(std::ceil(portable::pow(z_95 * deviation / goal.within, 2.0)),
                                               is_rate ? 100.0 : 32.0, most));
}

double Tuner::fitted_position() const {
  // Weighted least squares. For a rate, that is Berkson's fit of the log odds.
  const bool is_rate = goal.measure == TuningGoal::Measure::win_rate;
  const double margin = (high_ - low_) / 2;
  double weights = 0;
  glm::dvec2 sums{};
  glm::dvec2 products{};
  for (const Trial& trial : trials_) {
    if (trial.position < low_ - margin || trial.position > high_ + margin) continue;
    const auto runs = static_cast<double>(trial.sample.runs);
    const double share = (static_cast<double>(trial.sample.sum) + 0.5) / (runs + 1);
    const double weight = is_rate ? runs * share * (1 - share) : runs;
    const glm::dvec2 point(trial.position,
                           is_rate ? log_odds(share) : trial.sample.estimate(goal.measure).share);
    weights += weight;
    sums += weight * point;
    products += weight * point.x * point;
  }
  const glm::dvec2 mean = sums / weights;
  const double slope = (products.y / weights - mean.x * mean.y) / (products.x / weights - mean.x * mean.x);
  const double wanted = is_rate ? log_odds(std::clamp(goal.wanted, 0.001, 0.999)) : goal.wanted;
  const double found =
      std::isfinite(slope) && (rises_ ? slope > 0 : slope < 0) ? mean.x + (wanted - mean.y) / slope : mean.x;
  return std::clamp(found, std::max(0.0, low_ - margin), std::min(1.0, high_ + margin));
}

double Tuner::nearer_end() const {
  const auto miss_at = [&](double position) {
    return std::abs(sample_at(position).estimate(goal.measure).share - goal.wanted);
  };
  return miss_at(low_) <= miss_at(high_) ? low_ : high_;
}

void Tuner::ask(double position, std::uint64_t runs) {
  next_ = {.position = position, .seeds = {seed_, runs}};
  seed_ += runs;
  const std::vector<std::string> values = values_at(position);
  for (std::size_t index = 0; index < ranges.size(); ++index)
    next_.settings.emplace_back(ranges[index].parameter, values[index]);
}

void Tuner::confirm(double position) {
  // An end that is far from the goal needs no fine figure.
  const bool is_far =
      std::abs(sample_at(position).estimate(goal.measure).share - goal.wanted) > 5 * goal.within &&
      side_of_goal(position) != 0;
  phase_ = Phase::confirming;
  --confirmations_left_;
  ask(position, is_far ? std::min<std::uint64_t>(enough_runs(), 100) : enough_runs());
  next_.confirms = true;
}

void Tuner::look_at_ends() {
  for (const double end : {0.0, 1.0}) {
    if (side_of_goal(end) == 0 && sample_at(end).runs < longest_look) return ask(end, glance);
  }
  rises_ = sample_at(1).estimate(goal.measure).share >= sample_at(0).estimate(goal.measure).share;
  is_beyond_range_ = side_of_goal(0) * side_of_goal(1) > 0;
  if (is_beyond_range_) {
    confirmations_left_ = 1;
    return confirm(nearer_end());
  }
  phase_ = Phase::bisecting;
  bisect();
}

void Tuner::bisect() {
  for (;;) {
    const double middle = (low_ + high_) / 2;
    if (values_at(middle) == values_at(low_) || values_at(middle) == values_at(high_)) {
      // With whole numbers or several ranges, there may still be a value to the other side of the middle.
      const bool is_low = values_at(middle) == values_at(low_);
      if (high_ - low_ < 1e-6) break;
      (is_low ? low_ : high_) = middle;
      continue;
    }
    const int side = side_of_goal(middle);
    if (side == 0 && sample_at(middle).runs < longest_look) return ask(middle, glance);
    if (side == 0) {
      phase_ = Phase::refining;
      return refine();
    }
    ((side > 0) == rises_ ? low_ : high_) = middle;
  }
  // No value lies between two that are on either side of the goal.
  confirmations_left_ = 1;
  confirm(nearer_end());
}

void Tuner::refine() {
  constexpr std::uint64_t batches = 8;
  const std::uint64_t enough = enough_runs();
  if (refining_runs_ + longest_look >= enough) return confirm(fitted_position());
  const std::uint64_t batch = std::max(glance, enough / batches);
  refining_runs_ += batch;
  ask(fitted_position(), batch);
}

void Tuner::take(const Measurement& sample) {
  next_.sample = sample;
  trials_.push_back(next_);
  switch (phase_) {
    case Phase::ends: return look_at_ends();
    case Phase::bisecting: return bisect();
    case Phase::refining: return refine();
    case Phase::confirming: break;
  }
  is_over_ = is_met() || confirmations_left_ == 0;
  if (!is_over_) confirm(fitted_position());
}

bool Tuner::is_met() const {
  return std::abs(result().sample.estimate(goal.measure).share - goal.wanted) <= goal.within;
}

std::string Tuner::verdict() const {
  const bool is_rate = goal.measure == TuningGoal::Measure::win_rate;
  const auto values_text = [&](double position) {
    std::vector<std::string> words;
    for (std::size_t index = 0; const std::string& value : values_at(position))
      words.push_back(fmt::format("{} = {}", ranges[index++].parameter.label(), value));
    return fmt::format("{}", fmt::join(words, " and "));
  };
  const auto outcome_at = [&](double position) {
    return fmt::format("{} with {}", estimate_text(sample_at(position), goal.measure), values_text(position));
  };
  std::string found = fmt::format("{} gives a {} of {}, on {} fresh seeds.", values_text(result().position),
                                  is_rate ? "win rate" : "mean duration",
                                  estimate_text(result().sample, goal.measure), result().sample.runs);
  if (is_met()) return found;
  const std::string wanted =
      is_rate ? format_number(100 * goal.wanted) + "%" : format_number(goal.wanted) + " s";
  if (const Measurement& last = result().sample; 2 * last.undecided > last.runs)
    return fmt::format(
        "No value gives {}: {} of {} games were neither won nor lost when the playtest ended. Run it once to "
        "see where the player gets stuck, or let it run longer.",
        wanted, last.undecided, last.runs);
  if (is_beyond_range_)
    return fmt::format(
        "{} lies beyond both ends of the range: it is {}, and {}. Widen the range, or vary something else.",
        wanted, outcome_at(0), outcome_at(1));
  if (high_ - low_ < 1e-6)
    return fmt::format("No value gives {}: it jumps from {} to {}. Vary a second value too.", wanted,
                       outcome_at(low_), outcome_at(high_));
  return fmt::format("No value was found that gives {}. The last one tried, {}", wanted, found);
}

Result<std::vector<TunedRange>> checked_ranges(const Project& project, const Document& playtest,
                                               std::vector<TunedRange> ranges, const TuningGoal& goal) {
  if (ranges.empty()) return failure("there is nothing to vary; choose a value, and a range for it");
  for (TunedRange& range : ranges) {
    const Result<Handle> row = range.parameter.find_row(project, playtest);
    if (!row) return tl::unexpected(row.error());
    const PropertyDecl* property = project.type_of(*row)->find(range.parameter.column);
    if (property != nullptr && !property->is_quantity())
      return failure("{} is no quantity, so it cannot be tuned; sweep it", range.parameter.label());
    if (range.from == range.to)
      return failure("the range of {} holds one value; give two different ends", range.parameter.label());
    range.is_whole = property != nullptr && property->kind == PropertyKind::integer;
  }
  const float seconds = playtest.error ? infinity : project[playtest.root()][playtest_type.seconds];
  if (goal.measure == TuningGoal::Measure::duration && goal.wanted >= seconds)
    return failure("the playtest ends after {} s, so no game can take {} s; let it run longer",
                   format_number(seconds), format_number(goal.wanted));
  return ranges;
}

}  // namespace skulk
