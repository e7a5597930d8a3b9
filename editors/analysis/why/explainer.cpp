#include "editors/analysis/why/explainer.h"

#include <fmt/format.h>

#include "core/assets/archetype_rows.h"
#include "editors/compiler/project/node_text.h"
#include "runtime/mechanics/casualties/casualties.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/world/commit.h"

namespace skulk {

Result<const Moment*> Explainer::subject(const std::string& agent, Step step) {
  if (const Moment* moment = moments_.at(agent, step)) return moment;
  return failure("there is no agent {} at {}; name one of the level's, or a spawned one such as crypt#1",
                 in_quotes(agent), time_text(step));
}

Explainer::Site Explainer::back_to(const Moment& now, Index part, Step step) {
  const Moment* then = step == never ? nullptr : moments_.witness(now.name, step);
  if (then == nullptr) return {};
  return {then, then->level == now.level ? part : then->part_of(now.element(part))};
}

bool Explainer::may_tell(std::string_view topic, const Moment& moment, Index part) {
  constexpr std::size_t most_topics = 40;
  return told_.size() < most_topics && told_.emplace(topic, moment.name, moment.step(), part).second;
}

std::string Explainer::title(const Moment& moment, Index part) const {
  const BrainDef& brain = moment.brain();
  const auto state = [&](Index index) {
    return index == 0 ? "the chart" : moment.text(brain.chart.states[index].id);
  };
  if (part >= brain.first_transition()) {
    const TransitionDef& transition = brain.chart.transitions[part - brain.first_transition()];
    return transition.targets.empty()
               ? "a transition of " + state(transition.source)
               : fmt::format("{} → {}", state(transition.source), state(transition.targets[0]));
  }
  if (part >= brain.first_state()) return state(part - brain.first_state());
  const std::vector<std::string>& captions = moment.level->sources.brains[moment.archetype().brain].captions;
  if (part < captions.size() && !captions[part].empty()) return fmt::format("“{}”", captions[part]);
  const bool is_there = project_.elements().find(moment.element(part)) != nullptr;
  return fmt::format("“{}”", is_there ? node_caption(project_, moment.element(part))
                                      : std::string(moment.type_of(part).facts.tag));
}

Cause Explainer::hindrance(const Moment& now) {
  constexpr float nearly_taut = 0.3F;
  const Body& body = now.state.bodies[now.agent];
  const Order& order = now.state.locomotions[now.agent].order;
  const Index leash = now.identity().duty.leash;
  if (!order.walks() || !may_tell("hindrance", now, 0)) return {};
  if (body.polygon == 0 && body.stance == Stance::on_navmesh)
    return now.blame(Blame::mistake, "It is off the navmesh, so it cannot walk.",
                     now.level->sources.source_of(now.identity()));
  if (now.archetype().speed == 0)
    return now.blame(Blame::mistake, "Its speed is 0, so it cannot walk.",
                     archetype_named(project_, now.archetype().id));
  if (leash == no_index) return {};
  const Tether& tether = now.state.leashes[leash];
  const float beyond = glm::distance(tether.anchor, order.goal) - tether.radius;
  if (beyond <= 0) return {};
  const bool is_taut = glm::distance(tether.anchor, body.position) > tether.radius - nearly_taut;
  Cause cause = now.blame(
      Blame::obstacle,
      fmt::format("Its leash {}: that is {} m long, and its goal lies {:.1f} m beyond it.",
                  is_taut ? "holds it back" : "will stop it short", format_number(tether.radius), beyond),
      now.level->sources.leashes[leash]);
  cause.line = {tether.anchor, order.goal, tether.radius / (tether.radius + beyond)};
  return cause;
}

Cause Explainer::fallen(const Moment& now, const std::string& lead) {
  const Definitions& level = now.definitions();
  const Vitals& vitals = now.state.vitals[now.agent];
  const bool is_down = is_downed(now.state, now.agent);
  Cause cause = now.cause(lead + (is_down ? " is downed." : " is no longer in play."),
                          now.level->sources.source_of(now.identity()));
  if (vitals.last_attacker != no_index)
    cause.text +=
        fmt::format(" It was last hurt by {}.", name_of(level, now.state.identities[vitals.last_attacker]));
  if (now.state.bodies[now.agent].position.y < now.level->loaded_level->lookup->abyss)
    return cause.add(now.blame(Blame::obstacle, "It fell out of the level."));
  for (Index index = 0; index < level.rules.attributes.size(); ++index) {
    const AttributeDef& attribute = level.rules.attributes[index];
    if (attribute.is_vital == 0 || vitals.attributes[index] > attribute.least) continue;
    if (const Step downed = now.archetype().traits.downed; downed > 0 && !is_down)
      cause.add(now.blame(Blame::obstacle,
                          fmt::format("Nobody revived it in the {} s that it lies downed.",
                                      format_number(seconds_in(downed))),
                          archetype_named(project_, now.archetype().id)));
    cause.add(attribute_story(now, attribute.id, now.agent));
  }
  return cause;
}

Cause Explainer::account(const Moment& now, bool is_the_subject) {
  const BrainDef& brain = now.brain();
  const Mind& mind = now.state.minds[now.agent];
  const Handle object = now.level->sources.source_of(now.identity());
  const std::string lead = fmt::format("At {}, {}", time_text(now.step()), now.name);
  if (now.identity().alive == 0) {
    return fallen(now, lead);
  }
  if (now.identity().is_asleep != 0)
    return now.cause(lead + " is asleep: the game has stopped its senses, its brain and its walking.",
                     object);
  if (mind.fault != Fault::none) {
    const bool is_own = mind.fault_part < brain.parts();
    Cause cause =
        now.cause(fmt::format("{} has a stopped brain{}: {}.", lead,
                              is_own ? ", since " + title(now, mind.fault_part) : "", describe(mind.fault)),
                  is_own ? now.element(mind.fault_part) : object);
    if (const Site site = is_own && mind.fault_part < brain.first_state()
                              ? back_to(now, mind.fault_part, now.history(mind.fault_part).step)
                              : Site()) {
      // The conditions that let it come this far, from the innermost.
      for (Index above = site.part; above != no_index && cause.because.empty();
           above = site.moment->parent_of(above))
        add_gates(cause, *site.moment, above, false);
      add_ports(cause, *site.moment, site.part);
    }
    return std::move(cause).blamed(Blame::obstacle);
  }
  const std::vector<std::string_view> states = active_leaves(now.definitions(), now.state, now.agent);
  Cause cause = now.cause(states.empty() ? lead + " follows its tree."
                                         : fmt::format("{} is in {}.", lead, fmt::join(states, " and ")),
                          object);
  if (is_the_subject) add_repeated_failures(cause, now);
  for (Index state = 0; state < brain.chart.states.size(); ++state) {
    if (now.runs(brain.first_state() + state) && brain.chart.states[state].is_leaf())
      cause.add(entered(now, state));
  }
  std::vector<Index> roots{brain.root};
  for (const InvokeDef& invoke : brain.chart.invokes) {
    if (now.runs(brain.first_state() + invoke.state)) roots.push_back(invoke.root);
  }
  // The built-in tree of a player without a route has nothing to tell.
  if (brain.root != no_index && now.agent == now.level->loaded_level->lookup->player &&
      now.identity().duty.route == no_index && now.type_of(brain.root).facts.tag == "FollowRoute") {
    roots.erase(roots.begin());
    cause.add(now.cause("It has no route, so it goes only where the controls or a playtest take it."));
  }
  for (const Index root : roots) {
    if (root != no_index && now.runs(root)) add_doings(cause, now, root);
    if (const Site last =
            root == no_index || now.runs(root) ? Site() : back_to(now, root, now.history(root).step))
      cause.add(outcome(*last.moment, last.part));
  }
  if (cause.because.empty()) cause.add(now.cause("It has not thought yet."));
  return cause;
}

Cause Explainer::not_active(const Moment& now, Index part) {
  const BrainDef& brain = now.brain();
  if (part >= brain.first_transition()) return not_taken(now, part - brain.first_transition());
  return part >= brain.first_state() ? not_entered(now, part - brain.first_state()) : not_run(now, part);
}

Result<Cause> Explainer::why(const std::string& agent, Step step) {
  return subject(agent, step).map([&](const Moment* now) { return account(*now); });
}

Cause Explainer::why_not(const Moment& now, Index part) {
  const bool has_stopped = now.identity().alive == 0 || now.state.minds[now.agent].fault != Fault::none;
  return has_stopped ? account(now) : not_active(now, part);
}

Result<Cause> Explainer::why_not(const std::string& agent, Step step, Handle part) {
  return subject(agent, step).and_then([&](const Moment* now) -> Result<Cause> {
    const Index index = now->part_of(part);
    if (index == no_index)
      return failure("that is no part of the brain of {} at {}; choose an agent that runs it",
                     in_quotes(agent), time_text(step));
    return why_not(*now, index);
  });
}

Result<Cause> Explainer::why_not_named(const std::string& agent, Step step, std::string_view name) {
  return subject(agent, step).and_then([&](const Moment* now) {
    return part_named(*now, name).map([&](Index part) { return why_not(*now, part); });
  });
}

Result<Cause> Explainer::why_unseen(const std::string& agent, Step step, const std::string& other) {
  return subject(agent, step).and_then([&](const Moment* now) -> Result<Cause> {
    const Index index = other.empty() ? now->level->loaded_level->lookup->player
                                      : agent_named(now->definitions(), now->state, other);
    if (index == no_index)
      return other.empty()
                 ? failure("the level has no player; name whom it should see")
                 : failure("there is no agent {} at {}; check its name", in_quotes(other), time_text(step));
    if (index == now->agent)
      return failure("that is {} itself; choose the agent that should see it", in_quotes(agent));
    return now->identity().is_awake() ? sighting(*now, index) : account(*now);
  });
}

Result<Index> Explainer::part_named(const Moment& now, std::string_view name) const {
  const auto plain = [](std::string_view words) { return lower_case(replace_all(words, " ", "")); };
  const std::string wanted = replace_all(plain(trim(name)), "->", "→");
  const BrainDef& brain = now.brain();
  // A subtree that is called twice has two parts for each element, and the first stands for both.
  std::map<std::pair<Handle, Index>, std::pair<Index, std::string>> found;
  std::vector<std::string> known;
  // A name or an id goes before a type.
  for (const bool by_type : {false, true}) {
    for (Index part = 0; part < brain.parts(); ++part) {
      // The project may have lost it since the recording was made.
      const Element* element = project_.elements().find(now.element(part));
      const std::string place = element == nullptr
                                    ? "one that was deleted"
                                    : fmt::format("{}:{}", project_.document_of(element->handle).path,
                                                  project_.line_of(element->handle));
      const std::string own =
          part >= brain.first_state() ? title(now, part)
          : by_type ? std::string(element != nullptr ? element->tag : now.type_of(part).facts.tag)
          : part < brain.node_names.size()
              ? brain.node_names[part]
              : std::string(element != nullptr ? element->text("name").value_or("") : "");
      if (element == nullptr && part >= brain.first_transition() &&
          std::ranges::count(brain.chart.states, part - brain.first_transition(), &StateDef::initial) > 0)
        continue;
      if (plain(own) == wanted || plain(place) == wanted ||
          plain(place).ends_with(fmt::format("/{}", wanted)))
        found.try_emplace({now.element(part), element == nullptr ? part : 0}, part, place);
      if (!own.empty()) known.push_back(own);
    }
    if (!found.empty()) break;
  }
  if (found.size() == 1) return found.begin()->second.first;
  std::vector<std::string_view> choices(known.begin(), known.end());
  if (found.empty())
    return failure(
        "the brain of {} has no {}; {}", in_quotes(now.name), in_quotes(name),
        suggest(name, choices, "give a state's id, a node's name or type, FROM->TO, or FILE:LINE"));
  choices.clear();
  for (const auto& [element, match] : found) choices.emplace_back(match.second);
  return failure("the brain of {} has several called {}; give one of {}", in_quotes(now.name),
                 in_quotes(name), fmt::join(choices, ", "));
}

}  // namespace skulk
