#include "editors/analysis/study/study.h"

#include <charconv>
#include <thread>

namespace skulk {

namespace {

std::optional<std::uint64_t> whole_number(std::string_view text) {
  text = trim(text);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), end_of(text), number);
  return error == std::errc() && end == end_of(text) ? std::optional(number) : std::nullopt;
}

}  // namespace

Result<SeedRange> SeedRange::parse(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto first = whole_number(text.substr(0, dots));
  const auto last = dots == std::string_view::npos ? first : whole_number(text.substr(dots + 2));
  if (!first || !last || *last < *first || *last - *first >= max_seeds)
    return failure("write the seeds like 1..20, the lower first, and no more than {}", max_seeds);
  return SeedRange{*first, *last - *first + 1};
}

Result<Shard> Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto number = whole_number(text.substr(0, slash));
  const auto count = slash == std::string_view::npos ? std::nullopt : whole_number(text.substr(slash + 1));
  if (!number || !count || *number < 1 || *number > *count || *count > max_seeds)
    return failure("write the shard like 2/4, where the first is from 1 to the second");
  return Shard{*number, *count};
}

/// Tallies what happens in one run.
class Study::Observer final : public TraceSink {
 public:
  Observer(const Study& study, Tally& tally) : has_run(tally.coverage.size()), study_(study), tally_(tally) {}

  void on_step(const State& state, std::span<const BrainReport> reports) override {
    const Definitions& definitions = study_.level_->definitions();
    for (const BrainReport& report : reports) {
      const std::vector<Index>& rows =
          study_.rows_[definitions.archetypes[state.identities[report.agent].archetype].brain];
      if (report.began && report.part < rows.size() && rows[report.part] != no_index)
        has_run[rows[report.part]] = 1;
    }
    for (const Event& event : state.events) {
      if (event.kind == EventKind::alertness && event.subject == static_cast<Index>(Alertness::alert))
        tally_.add_heat(HeatKind::detections, state.bodies[event.detail].position);
      if (event.kind == EventKind::die || event.kind == EventKind::stuck)
        tally_.add_heat(event.kind == EventKind::die ? HeatKind::deaths : HeatKind::stuck,
                        state.bodies[event.agent].position);
    }
  }

  std::vector<std::uint8_t> has_run;

 private:
  const Study& study_;
  Tally& tally_;
};

Result<Study> Study::of(PlayablePtr level, std::span<const std::string> plots) {
  Study study;
  const Definitions& definitions = level->definitions();
  const auto brain_of_actor = [&](Index actor) {
    return definitions.archetypes[definitions.actors[actor].archetype].brain;
  };
  for (const std::string& text : plots) {
    auto plot = Expression::compile(
        *level, text, Blackboard(definitions.brains[brain_of_actor(level->playtest->actor)].keys));
    if (!plot) return failure("{} cannot be plotted: {}", in_quotes(text), plot.error());
    study.plots_.push_back(std::move(*plot));
    study.blank_.plots.push_back({text});
  }
  study.blank_.content = level->content;
  study.blank_.steps = level->playtest->steps;
  study.blank_.own_seed = level->playtest->seed;

  // The archetypes that only an input could spawn are left out.
  std::set<Index> brains;
  for (Index actor = 0; actor < definitions.actors.size(); ++actor) brains.insert(brain_of_actor(actor));
  for (const WaveDef& wave : definitions.waves) brains.insert(definitions.archetypes[wave.archetype].brain);
  study.rows_.resize(definitions.brains.size());
  std::map<Handle, Index> rows;
  for (const Index brain : brains) {
    const BrainDef& def = definitions.brains[brain];
    for (Index part = 0; part < def.parts(); ++part) {
      const Handle element = level->sources.brains[brain].parts[part];
      const bool is_history = part >= def.first_state() && part < def.first_transition() &&
                              def.chart.states[part - def.first_state()].is_history();
      if (element != Handle::none && !is_history && rows.try_emplace(element, size_of(rows)).second)
        study.blank_.coverage.push_back({element});
      study.rows_[brain].push_back(rows.contains(element) ? rows[element] : no_index);
    }
  }
  study.level_ = std::move(level);
  return study;
}

void Study::run_one(std::uint64_t seed, Tally& tally, const Progress& progress) const {
  constexpr double largest = 1e9;  // So that a million of them still fit a sum.
  PlaytestRun run(*level_, seed);
  Observer observer(*this, tally);
  for (Step sample = 0; sample <= Tally::plot_intervals; ++sample) {
    const auto due = static_cast<Step>(std::uint64_t{tally.steps} * sample / Tally::plot_intervals);
    while (run.world.state().step < due && !progress.cancelled) run.step(&observer);
    for (std::size_t plot = 0; plot < plots_.size(); ++plot) {
      const auto value = plots_[plot].number(run.world, level_->playtest->actor);
      const std::int64_t units =
          std::llround(std::clamp(value.value_or(0), -largest, largest) * Tally::units_in_one);
      if (value) tally.plots[plot].bands[sample].add({1, units, units, units});
    }
  }
  std::vector<PlaytestFailure> failures = run.result().failures;
  ++tally.runs;
  tally.passed += failures.empty() ? 1 : 0;
  tally.won += run.world.state().game.result == GameResult::won ? 1 : 0;
  tally.lost += run.world.state().game.result == GameResult::lost ? 1 : 0;
  if (!failures.empty()) tally.add_failure({seed, failures.front().step, failures});
  for (std::size_t row = 0; row < observer.has_run.size(); ++row)
    tally.coverage[row].runs += observer.has_run[row];
}

Tally Study::run(SeedRange seeds, Shard shard, std::uint64_t offset, ParallelFor& threads, Progress& progress,
                 const std::function<void()>& on_progress) const {
  std::atomic<std::uint64_t> next = (shard.number - 1 + shard.count - offset % shard.count) % shard.count;
  std::vector<Tally> shares(threads.workers(), blank_);
  const std::thread::id caller = std::this_thread::get_id();
  threads.run(shares.size(), 1, [&](std::size_t /*begin*/, std::size_t /*end*/, std::size_t worker) {
    for (std::uint64_t run = 0; (run = next.fetch_add(shard.count)) < seeds.count && !progress.cancelled;) {
      run_one(seeds.first + run, shares[worker], progress);
      ++progress.done;
      if (on_progress && std::this_thread::get_id() == caller) on_progress();
    }
  });
  Tally tally = blank_;
  for (const Tally& share : shares) tally.add(share);
  return tally;
}

}  // namespace skulk
