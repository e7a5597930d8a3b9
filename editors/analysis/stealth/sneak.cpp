#include "editors/analysis/stealth/sneak.h"

#include "editors/analysis/stealth/sneak_search.h"
#include "editors/analysis/stealth/sneak_trial.h"
#include "runtime/world/world.h"

namespace skulk {

namespace {

constexpr std::string_view no_input = "none";

struct SneakGait {
  std::string input;
  Gait gait;
};

/// What the player's brain makes of an input's being held.
SneakGait gait_with(const PlayableLevel& level, const std::string& input) {
  World world(level.loaded_level, 1);
  ParallelFor alone;
  world.apply({WorldCommand::Kind::move});
  world.apply({.kind = WorldCommand::Kind::press, .name = input});
  for (Step step = 0; step < 3 * think_interval; ++step) world.step(alone);
  return {input, world.state().gaits[level.loaded_level->lookup->player]};
}

/// The plain one, and then those that are quieter or lower, the fastest first.
Result<std::vector<SneakGait>> gaits_to_try(const PlayableLevel& level, const std::string& hold) {
  const std::vector<std::string>& inputs = level.definitions().rules.inputs;
  if (!hold.empty() && hold != no_input && std::ranges::count(inputs, hold) == 0) {
    const std::vector<std::string_view> names(inputs.begin(), inputs.end());
    return failure("there is no input {}; {}", in_quotes(hold),
                   suggest(hold, names, "name one of the project's, or none"));
  }
  if (!hold.empty()) return std::vector{gait_with(level, hold == no_input ? "" : hold)};
  std::vector gaits{gait_with(level, "")};
  const Gait plain = gaits.front().gait;
  for (const std::string& input : inputs) {
    const SneakGait gait = gait_with(level, input);
    if (gait.gait.noise * gait.gait.pace < plain.noise * plain.pace ||
        gait.gait.wants_to_crouch > plain.wants_to_crouch)
      gaits.push_back(gait);
  }
  std::stable_sort(gaits.begin() + 1, gaits.end(),
                   [](const SneakGait& a, const SneakGait& b) { return a.gait.pace > b.gait.pace; });
  return gaits;
}

/// The search with one gait.
class GaitAttempt {
 public:
  GaitAttempt(const PlayableLevel& level, const Watch& watch, SneakGait gait, const Intruder& intruder,
              const SneakGraph& graph, SneakResult& result, Progress& progress)
      : level_(level),
        watch_(watch),
        gait_(std::move(gait)),
        intruder_(intruder),
        graph_(graph),
        result_(result),
        progress_(progress),
        tick_(graph.frames_per_tick * Watch::frame_steps),
        search_(*level.loaded_level, watch, intruder, graph, progress) {}

  /// A plan is coarser than the runtime. Where one fails there, the next keeps away from that place and time.
  void run() {
    constexpr int most_plans = 24;
    for (int attempt = 0; attempt < most_plans; ++attempt) {
      const SneakSearch::Plan plan = search_.unnoticed();
      if (plan.empty()) return;
      std::vector<WorldCommand> inputs = inputs_for(plan);
      const Step deadline = size_of(plan) * tick_ + 2 * steps_per_second;
      SneakTrial trial = try_out(inputs, deadline);
      if (trial.has_arrived) return accept(std::move(inputs), std::move(trial), deadline);
      if (trial.noticer && std::ranges::count(noticers_, trial.noticer->name, &SneakResult::Guard::name) == 0)
        noticers_.push_back(*trial.noticer);
      learn(plan, trial);
    }
    result_.is_exhausted = false;
  }

  /// Names the guards, unless an earlier gait got by with fewer.
  void blame() {
    const SneakSearch::Plan plan = search_.least_noticed();
    const auto [guards, places] = search_.witnesses(plan);
    std::vector<SneakResult::Guard> closers = guards.empty() ? noticers_ : std::vector<SneakResult::Guard>();
    // One is let off if there is a way with only the others gone.
    std::vector<Index> guilty = guards;
    for (std::size_t index = guards.size(); index-- > 0;) {
      std::vector<Index> others = guilty;
      std::erase(others, guards[index]);
      if (!others.empty() && is_open_without(others)) {
        guilty = std::move(others);
      } else {
        const Watch::Guard& guard = watch_.guards[guards[index]];
        closers.insert(closers.begin(), {guard.name, guard.source, places[index]});
      }
    }
    if (closers.empty() || (!result_.closers.empty() && result_.closers.size() <= closers.size())) return;
    result_.closers = std::move(closers);
    result_.least_noticed.clear();
    for (const Index spot : plan) result_.least_noticed.push_back(graph_.spots[spot].position);
  }

 private:
  [[nodiscard]] bool is_open_without(std::span<const Index> gone) const {
    Watch fewer = watch_;
    for (Watch::Frame& frame : fewer.frames)
      std::erase_if(frame.guards,
                    [&](const auto& guard) { return std::ranges::count(gone, guard.first) > 0; });
    return !SneakSearch(*level_.loaded_level, fewer, intruder_, graph_, progress_).unnoticed().empty();
  }

  [[nodiscard]] SneakTrial try_out(std::span<const WorldCommand> inputs, Step deadline) const {
    return SneakTrial::of(level_, result_.limits.seed, inputs, result_.to, deadline);
  }

  [[nodiscard]] std::vector<WorldCommand> inputs_for(const SneakSearch::Plan& plan) const {
    std::vector<WorldCommand> inputs{as_written({.kind = WorldCommand::Kind::teleport,
                                                 .position = result_.from,
                                                 .amount = snap(yaw_of(result_.to - result_.from), 1)}),
                                     {WorldCommand::Kind::move}};
    if (!gait_.input.empty()) inputs.push_back({.kind = WorldCommand::Kind::press, .name = gait_.input});
    for (Index tick = 0; tick + 1 < plan.size(); ++tick) {
      if (plan[tick] == plan[tick + 1] || graph_.is_on_link(plan[tick])) continue;
      const Index goal = *std::find_if(plan.begin() + tick + 1, plan.end(),
                                       [&](Index spot) { return !graph_.is_on_link(spot); });
      inputs.push_back(as_written(
          {.kind = WorldCommand::Kind::walk, .position = graph_.spots[goal].position, .step = tick * tick_}));
    }
    return inputs;
  }

  void learn(const SneakSearch::Plan& plan, const SneakTrial& trial) {
    constexpr float astray = 2;
    const Step end = size_of(trial.positions) - 1;
    const auto planned = [&](Step step) {
      return graph_.spots[plan[std::min<std::size_t>((step + tick_ / 2) / tick_, plan.size() - 1)]].position;
    };
    for (Step step = tick_; step <= end; step += tick_) {
      // Something that the graph does not know of has held it up.
      if (glm::distance(trial.positions[step], planned(step)) > astray + graph_.cell)
        return search_.forbid(planned(step - tick_), never);
    }
    search_.forbid(planned(end), end);
  }

  /// Leaves out the walks in [first, end) if the way holds without them, or else tries each half.
  void simplify(std::vector<WorldCommand>& inputs, SneakTrial& trial, std::size_t first, std::size_t end,
                Step deadline) {
    if (first >= end || tries_left_-- <= 0 || progress_.cancelled) return;
    std::vector<WorldCommand> fewer = inputs;
    fewer[end].step = fewer[first].step;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(first),
                fewer.begin() + static_cast<std::ptrdiff_t>(end));
    if (SneakTrial shorter = try_out(fewer, deadline); shorter.has_arrived) {
      inputs = std::move(fewer);
      trial = std::move(shorter);
      return;
    }
    const std::size_t middle = (first + end) / 2;
    simplify(inputs, trial, middle + 1, end, deadline);
    simplify(inputs, trial, first, middle, deadline);
  }

  /// Adds one wait to the one before or after it, if the way holds so.
  bool merge_a_wait(std::vector<WorldCommand>& inputs, SneakTrial& trial, Step deadline) const {
    const std::vector<SneakWay::Wait> waits = trial.waits();
    // Shifts the walks that lead to one wait from the one before.
    const auto holds_shifted = [&](std::size_t wait, std::int64_t steps) {
      std::vector<WorldCommand> shifted = inputs;
      for (WorldCommand& each : shifted) {
        if (each.kind == WorldCommand::Kind::walk && each.step > waits[wait - 1].from &&
            (wait == waits.size() || each.step <= waits[wait].from))
          each.step = static_cast<Step>(std::max<std::int64_t>(0, each.step + steps));
      }
      if (progress_.cancelled || !std::ranges::is_sorted(shifted, {}, &WorldCommand::step)) return false;
      SneakTrial calmer = try_out(shifted, deadline);
      if (!calmer.has_arrived || calmer.waits().size() >= waits.size()) return false;
      inputs = std::move(shifted);
      trial = std::move(calmer);
      return true;
    };
    for (std::size_t wait = 0; wait < waits.size(); ++wait) {
      const std::int64_t length = waits[wait].until - waits[wait].from;
      if (holds_shifted(wait + 1, -length) || (wait > 0 && holds_shifted(wait, length))) return true;
    }
    return false;
  }

  void accept(std::vector<WorldCommand> inputs, SneakTrial trial, Step deadline) {
    // Each run of walks without a wait between them, from the last, so that the places of the others hold.
    for (std::size_t end = inputs.size() - 1; inputs[end].kind == WorldCommand::Kind::walk;) {
      std::size_t first = end;
      while (inputs[first - 1].kind == WorldCommand::Kind::walk &&
             inputs[first].step - inputs[first - 1].step <= tick_)
        --first;
      simplify(inputs, trial, first, end, deadline);
      end = first - 1;
    }
    // The player outpaces a plan, which leaves short stops along the way.
    while (merge_a_wait(inputs, trial, deadline)) {
    }
    SneakWay& way = result_.way.emplace(
        SneakWay{gait_.input, std::move(inputs), size_of(trial.positions) - 1, {}, trial.waits()});
    std::erase_if(way.inputs, [&](const WorldCommand& each) { return each.step >= way.steps; });
    for (Step step = 0; step < way.steps; step += think_interval) way.trail.push_back(trial.positions[step]);
    way.trail.push_back(trial.positions.back());
  }

  const PlayableLevel& level_;
  const Watch& watch_;
  SneakGait gait_;
  const Intruder& intruder_;
  const SneakGraph& graph_;
  SneakResult& result_;
  Progress& progress_;
  Step tick_;
  SneakSearch search_;
  std::vector<SneakResult::Guard> noticers_;
  int tries_left_ = 40;
};

}  // namespace

Result<SneakResult> find_sneak(const PlayableLevel& level, std::optional<Vec3> from, Vec3 to,
                               const SneakLimits& limits, Progress& progress) {
  constexpr float least_speed = 0.1F;
  const Index player = level.loaded_level->lookup->player;
  if (player == no_index) return failure("the level has no player to sneak; add one");
  const auto gaits = gaits_to_try(level, limits.hold);
  if (!gaits) return tl::unexpected(gaits.error());

  const World world(level.loaded_level, limits.seed);
  const ArchetypeDef archetype = Intruder::of(level, false).archetype;
  NavQuery navigation = level.loaded_level->nav_queries()[archetype.navmesh];
  NavRules rules{archetype.costs, {}, world.spatial_index().traffic_for(archetype)};
  rules.traffic.is_sneaking = true;
  const auto start = navigation.locate(from.value_or(world.state().bodies[player].position), rules);
  if (!start) return failure("the start is off the navmesh; choose a spot that the player can stand on");
  const auto goal = navigation.nearest(to, rules, snap_reach, [&](const NavPoint& ground) {
    return navigation.mesh()[ground.polygon].island == navigation.mesh()[start->polygon].island;
  });
  if (!goal || navigation.find_path(*start, *goal, rules) == nullptr)
    return failure(
        "the player cannot get to {} even without guards; choose another spot, unlock the way, or give a "
        "link on it a prompt",
        format_vector(to));

  SneakResult result{start->position, as_written({.position = goal->position}).position, limits};
  const Watch watch = Watch::over(level, limits.seed, steps_in(limits.horizon), progress);
  if (progress.cancelled) return result;
  for (const auto& [guard, posture] : watch.frames.front().guards)
    result.guards.push_back(watch.guards[guard].name);
  for (const SneakGait& gait : *gaits) {
    const float speed = archetype.speed * gait.gait.pace;
    if (speed < least_speed || result.way) continue;
    Intruder intruder = Intruder::of(level, gait.gait.wants_to_crouch != 0);
    intruder.footsteps = archetype.traits.footsteps * gait.gait.noise * gait.gait.pace;
    const SneakGraph graph = SneakGraph::of(navigation, rules, *start, *goal, limits.cell, speed);
    result.limits.cell = graph.cell;
    result.tick = std::max(result.tick, graph.frames_per_tick * Watch::frame_steps);
    result.gaits.push_back(gait.input);
    GaitAttempt attempt(level, watch, gait, intruder, graph, result, progress);
    attempt.run();
    if (!result.way) attempt.blame();
  }
  if (result.gaits.empty()) return failure("the player's speed is too low to sneak anywhere; raise it");
  if (result.way) result.closers.clear();
  return result;
}

}  // namespace skulk
