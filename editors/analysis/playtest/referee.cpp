#include "editors/analysis/playtest/referee.h"

#include <fmt/format.h>

#include "core/assets/playtest_types.h"
#include "editors/analysis/playtest/event_text.h"
#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/context/agent_context.h"

namespace skulk {

Referee::Referee(const CompiledPlaytest& playtest)
    : Referee(playtest,
              {std::vector<Verdict>(playtest.assertions.size()), std::vector(playtest.cues.size(), never)}) {}

RefereeState Referee::state_for(const CompiledPlaytest& edited, Step now) const {
  RefereeState carried{.releases = state_.releases, .failures = state_.failures, .bot = state_.bot};
  const auto place_of = [](const auto& list, const auto& item) {
    return static_cast<std::size_t>(
        std::ranges::find(list, item.element, [](const auto& each) { return each.element; }) - list.begin());
  };
  for (const CompiledPlaytest::Assertion& assertion : edited.assertions) {
    const std::size_t old = place_of(playtest.assertions, assertion);
    carried.verdicts.push_back(old < state_.verdicts.size() ? state_.verdicts[old] : Verdict());
  }
  for (const CompiledPlaytest::Cue& cue : edited.cues) {
    const std::size_t old = place_of(playtest.cues, cue);
    carried.given.push_back(old < state_.given.size() ? state_.given[old] : cue.at < now ? cue.at : never);
  }
  return carried;
}

bool Referee::has_failed(Handle element) const {
  return std::ranges::count(state_.failures, element, &PlaytestFailure::element) > 0;
}

template <class Read>
auto Referee::read(World& world, Handle element, const Read& how)
    -> std::optional<decltype(how(std::declval<const AgentContext&>()))> {
  std::optional<decltype(how(std::declval<const AgentContext&>()))> result;
  world.act(playtest.actor, [&](const AgentContext& context) {
    result = how(context);
    const Fault fault = std::exchange(context.mind.fault, Fault::none);
    if (fault != Fault::none) result.reset();
    if (fault != Fault::none && !has_failed(element))
      state_.failures.push_back(
          {element, context.now, fmt::format("could not be worked out, because {}", describe(fault))});
  });
  return result;
}

void Referee::run_scripts(World& world, std::span<const CompiledPlaytest::Script> scripts) {
  for (const CompiledPlaytest::Script& script : scripts)
    read(world, script.element, [&](const AgentContext& context) { return evaluate(context, script.code); });
}

void Referee::give(World& world, const CompiledPlaytest::Cue& cue) {
  WorldCommand input = cue.input;
  if (cue.bot != no_index) {
    state_.bot = {cue.bot, {Random(world.state().random).next()}};
    return;
  }
  if (input.is_control() && input.kind != WorldCommand::Kind::press && input.kind != WorldCommand::Kind::look)
    state_.bot.bot = no_index;
  if (cue.place != no_index)
    input.position = read(world, cue.element, [&](const AgentContext& context) {
                       return as_position(context, evaluate(context, cue.place));
                     }).value_or(Vec3(0));
  if (input.kind == WorldCommand::Kind::press && cue.place != no_index)
    world.apply({.kind = WorldCommand::Kind::aim, .position = input.position});
  world.apply(input);
  if (input.kind != WorldCommand::Kind::press) return;
  std::erase_if(state_.releases, [&](const auto& release) { return release.input == input.name; });
  if (cue.hold == 0) {
    world.apply({.kind = WorldCommand::Kind::release, .name = input.name});
  } else {
    state_.releases.push_back({world.state().step + cue.hold, input.name});
  }
}

void Referee::before_step(World& world) {
  const Step now = world.state().step;
  if (now == 0) run_scripts(world, playtest.lets);
  for (const auto& [due, input] : state_.releases) {
    if (due == now) world.apply({.kind = WorldCommand::Kind::release, .name = input});
  }
  for (std::size_t index = 0; index < state_.given.size(); ++index) {
    const CompiledPlaytest::Cue& cue = playtest.cues[index];
    const Step start = cue.at != never ? cue.at : index == 0 ? 0 : state_.given[index - 1];
    if (state_.given[index] != never || start == never || now < start + cue.after) continue;
    if (cue.when != no_index && !read(world, cue.element, [&](const AgentContext& context) {
                                   return as_truth(context, evaluate(context, cue.when));
                                 }).value_or(false))
      continue;
    state_.given[index] = now;
    give(world, cue);
  }
  if (state_.bot.bot < playtest.bots.size()) play_as_bot(playtest.bots[state_.bot.bot], state_.bot, world);
}

void Referee::check(World& world, const CompiledPlaytest::Assertion& assertion, Verdict& verdict) {
  const Step now = world.state().step;
  using Demand = CompiledPlaytest::Demand;
  const bool is_eventual = assertion.demand == Demand::eventually;
  if (verdict.is_met != 0 || now < assertion.from || (now > assertion.until && !is_eventual) ||
      has_failed(assertion.element))
    return;
  const std::optional<bool> holds = read(world, assertion.element, [&](const AgentContext& context) {
    return as_truth(context, evaluate(context, assertion.condition));
  });
  if (!holds || (!is_eventual && *holds == (assertion.demand == Demand::always))) return;

  std::string what = *holds ? "was true" : "was false";
  if (is_eventual) {
    verdict.true_since = *holds ? std::min(verdict.true_since, now) : never;
    verdict.is_met = *holds && now - verdict.true_since >= assertion.hold ? 1 : 0;
    if (verdict.is_met != 0 || (now < playtest.steps && (*holds || now < assertion.until))) return;
    what = assertion.hold > 0
               ? fmt::format("had not held for {} s", format_number(seconds_in(assertion.hold)))
               : "had not come true";
  }
  std::vector<std::string> values;
  world.act(playtest.actor, [&](const AgentContext& context) {
    for (const auto& [op, words] : assertion.terms) {
      const Value value = evaluate(context, op);
      const std::string said = fmt::format(
          "{} = {}", words,
          value.kind == ValueKind::text ? in_quotes(spell(context, value)) : spell(context, value));
      if (std::exchange(context.mind.fault, Fault::none) == Fault::none &&
          std::ranges::count(values, said) == 0)
        values.push_back(said);
    }
  });
  state_.failures.push_back(
      {assertion.element, now,
       values.empty() ? what : fmt::format("{}, with {}", what, fmt::join(values, ", "))});
}

void Referee::after_step(World& world) {
  for (const Event& event : world.state().events) {
    if (event.kind == EventKind::fault && !has_failed(playtest.root))
      state_.failures.push_back(
          {playtest.root, world.state().step,
           fmt::format("the brain of {} {}",
                       in_quotes(name_of(world.definitions(), world.state().identities[event.agent])),
                       describe(world.definitions(), world.state(), event))});
  }
  if (world.state().step == playtest.steps && world.state().game.result == GameResult::playing &&
      !state_.bot.unreached.empty())
    state_.failures.push_back({playtest.root, playtest.steps,
                               fmt::format("the game was neither won nor lost, and the bot had found no way "
                                           "to {}; look for a locked door or a gap in the navmesh",
                                           in_quotes(state_.bot.unreached))});
  run_scripts(world, playtest.tracks);
  for (std::size_t index = 0; index < state_.verdicts.size(); ++index)
    check(world, playtest.assertions[index], state_.verdicts[index]);
}

Diagnostic diagnose_failure(const Project& project, const PlaytestFailure& failure, std::uint64_t seed) {
  const Element& element = project[failure.element];
  const std::string_view script =
      element.text("if").value_or(element.text("do").value_or(element.text("when").value_or("")));
  const std::string subject =
      element.parent == Handle::none ? "" : fmt::format("{} \"{}\" ", element.tag, trim(script));
  return project.diagnose(
      Severity::error, failure.element,
      fmt::format("at {:.2f} s with seed {}, {}{}", seconds_in(failure.step), seed, subject, failure.what));
}

}  // namespace skulk
