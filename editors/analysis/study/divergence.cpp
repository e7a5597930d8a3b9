#include "editors/analysis/study/divergence.h"

#include <fmt/format.h>

#include "editors/analysis/playtest/event_text.h"
#include "runtime/data/base/index_map.h"
#include "runtime/data/state/tables.h"
#include "runtime/systems/behaviour/chart.h"

namespace skulk {

namespace {

std::string outcome_of(const PlaytestRun& run, bool is_playtest) {
  constexpr std::array results{"neither won nor lost", "won", "lost"};
  const auto result = run.world.state().game.result;
  std::string game = results.at(static_cast<std::size_t>(result));
  if (!is_playtest) return game;
  return (run.result().failures.empty() ? "passed" : "failed") +
         (result == GameResult::playing ? "" : " and " + game);
}

/// Looks at two worlds after each step.
class Lockstep {
 public:
  Lockstep(const World& before, const World& after)
      : was_(before.definitions()),
        now_(after.definitions()),
        old_(before.state()),
        new_(after.state()),
        props_(IndexMap::between(table_of<PropDef>.ids(was_), table_of<PropDef>.ids(now_))),
        attributes_(IndexMap::between(was_.rules.attributes, now_.rules.attributes, &AttributeDef::id)) {}

  /// Empty if there is none.
  std::string difference() {
    const std::array census{old_.agents_made, size_of(old_.identities), new_.agents_made,
                            size_of(new_.identities)};
    if (std::exchange(census_, census) != census) {
      if (std::string stranger = match_agents(); !stranger.empty()) return stranger;
    }
    // A change of mind comes before the movement that follows from it.
    for (const auto compare : {&Lockstep::minds_differ, &Lockstep::bodies_differ}) {
      for (Index agent = 0; agent < old_.identities.size(); ++agent) {
        if (agents_(agent) == no_index) continue;
        if (const std::string how = (this->*compare)(agent, agents_(agent)); !how.empty())
          return fmt::format("{} {}", name_of_agent(was_, old_, agent), how);
      }
    }
    for (Index prop = 0; prop < was_.props.size(); ++prop) {
      if (props_(prop) != no_index && old_.props[prop].is_on != new_.props[props_(prop)].is_on)
        return fmt::format("{} is {}", was_.texts[was_.props[prop].id].text,
                           old_.props[prop].is_on != 0 ? "off, and was on" : "on, and was off");
    }
    return old_.game.result != new_.game.result ? "the game ends differently" : "";
  }

 private:
  std::string match_agents() {
    const auto names_in = [](const Definitions& level, const State& state) {
      std::vector<std::string> names;
      for (const Identity& identity : state.identities) names.push_back(name_of(level, identity));
      return names;
    };
    agents_ = IndexMap::between(names_in(was_, old_), names_in(now_, new_));
    // The two may free the rows of those who have gone at different times.
    for (Index agent = 0; agent < old_.identities.size(); ++agent) {
      if (agents_(agent) == no_index && old_.identities[agent].alive != 0)
        return name_of_agent(was_, old_, agent) + " is not there, and was";
    }
    const IndexMap old_rows = agents_.inverse(new_.identities.size());
    for (Index agent = 0; agent < new_.identities.size(); ++agent) {
      if (old_rows(agent) == no_index && new_.identities[agent].alive != 0)
        return name_of_agent(now_, new_, agent) + " is there, and was not";
    }
    return "";
  }

  [[nodiscard]] std::string minds_differ(Index old, Index fresh) const {
    if (old_.identities[old].alive != new_.identities[fresh].alive)
      return old_.identities[old].alive != 0 ? "has gone, and was still there"
                                             : "is still there, and had gone";
    if (const Alertness was = old_.perceptions[old].alertness(), now = new_.perceptions[fresh].alertness();
        was != now)
      return fmt::format("is {}, and was {}", alertness_names.at(static_cast<std::size_t>(now)),
                         alertness_names.at(static_cast<std::size_t>(was)));
    if (const auto was = active_leaves(was_, old_, old), now = active_leaves(now_, new_, fresh); was != now)
      return fmt::format("is in {}, and was in {}", fmt::join(now, "+"), fmt::join(was, "+"));
    for (Index attribute = 0; attribute < was_.rules.attributes.size(); ++attribute) {
      const float was = old_.vitals[old].attributes[attribute];
      const float now =
          attributes_(attribute) == no_index ? was : new_.vitals[fresh].attributes[attributes_(attribute)];
      if (was != now)
        return fmt::format("has {} {}, and had {}", format_number(now), was_.rules.attributes[attribute].id,
                           format_number(was));
    }
    return "";
  }

  [[nodiscard]] std::string bodies_differ(Index old, Index fresh) const {
    constexpr float millimetre = 0.001F;
    constexpr float least_turn = 0.1F;
    const Body& was = old_.bodies[old];
    const Body& now = new_.bodies[fresh];
    if (glm::distance(was.position, now.position) > millimetre)
      return fmt::format("is at {}, and was at {}", format_vector(now.position), format_vector(was.position));
    return std::abs(wrap_degrees(was.yaw - now.yaw)) > least_turn
               ? fmt::format("faces {:.1f}°, and faced {:.1f}°", now.yaw, was.yaw)
               : "";
  }

  const Definitions& was_;
  const Definitions& now_;
  const State& old_;
  const State& new_;
  IndexMap props_;
  IndexMap attributes_;
  IndexMap agents_;
  std::array<Index, 4> census_{};  ///< It changes whenever either world adds or frees a row.
};

}  // namespace

Comparison Comparison::of(const PlayableLevel& before, const PlayableLevel& after, std::uint64_t seed,
                          Step steps) {
  PlaytestRun old(before, seed);
  PlaytestRun fresh(after, seed);
  const Step old_end = before.playtest ? before.playtest->steps : steps;
  const Step new_end = after.playtest ? after.playtest->steps : steps;
  Lockstep lockstep(old.world, fresh.world);
  Comparison comparison{seed};
  for (Step step = 0;; ++step) {
    if (comparison.diverged == never && step <= std::min(old_end, new_end)) {
      comparison.difference = lockstep.difference();
      if (!comparison.difference.empty()) comparison.diverged = step;
    }
    if (step == std::max(old_end, new_end)) break;
    if (step < old_end) old.step();
    if (step < new_end) fresh.step();
  }
  comparison.outcome_before = outcome_of(old, before.playtest.has_value());
  comparison.outcome_after = outcome_of(fresh, after.playtest.has_value());
  return comparison;
}

}  // namespace skulk
