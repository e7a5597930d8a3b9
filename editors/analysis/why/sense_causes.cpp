#include <fmt/format.h>

#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "core/assets/project_types.h"
#include "editors/analysis/playtest/event_text.h"
#include "editors/analysis/why/explainer.h"
#include "runtime/systems/nodes/emit.h"
#include "runtime/systems/senses/hearing.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

/// The row that an agent's setting names, such as its senses or its faction.
Handle row_named_by(const Project& project, const Moment& moment, const prop::Setting& setting) {
  Handle holder = moment.identity().actor != no_index ? moment.level->sources.source_of(moment.identity())
                                                      : archetype_named(project, moment.archetype().id);
  if (project.elements().find(holder) == nullptr) return Handle::none;
  return IdIndex(project, settings_of(project, setting.facts.of))
      .find(with_inherited(project, holder)[setting]);
}

Handle senses_row(const Project& project, const Moment& moment) {
  return row_named_by(project, moment, archetype_type.body.senses);
}

Cause unwanted(const Project& project, const Moment& moment, const std::string& other) {
  const Handle faction = row_named_by(project, moment, archetype_type.body.faction);
  return faction != Handle::none
             ? moment.blame(Blame::mistake,
                            fmt::format("{} is not among the enemies of its faction {}.", other,
                                        in_quotes(project[faction].id())),
                            faction)
             : moment.blame(Blame::mistake,
                            fmt::format("{} has none of the tags that its senses notice.", other),
                            senses_row(project, moment));
}

/// Why a friend who sees the other does not pass that on. The text is empty if one does, or none sees it.
Cause untold(const Project& project, const Moment& moment, Index other, const std::string& name) {
  const Definitions& level = moment.definitions();
  const State& state = moment.sensed();
  const ArchetypeTraits& own = moment.archetype().traits;
  Cause cause;
  for (Index mate = 0; mate < state.identities.size() && own.squad != empty_text; ++mate) {
    const ArchetypeTraits& traits = level.archetypes[state.identities[mate].archetype].traits;
    const Percept* target = state.perceptions[mate].target();
    if (!state.identities[mate].is_present() || target == nullptr || target->agent != other ||
        target->is_sensed == 0 || target->level != Alertness::alert ||
        (traits.squad != own.squad && !own.is_friend_of(traits)))
      continue;
    const std::string teller = name_of_agent(level, state, mate);
    const float reach = level.senses[traits.senses].shares;
    const float distance = glm::distance(state.bodies[mate].position, state.bodies[moment.agent].position);
    if (traits.squad == own.squad && distance <= reach) return {};
    if (traits.squad == own.squad) {
      cause = moment.blame(
          reach > 0 ? Blame::obstacle : Blame::decision,
          fmt::format("{} of its squad sees {}, but shares targets within {} m, and is {:.1f} m away.",
                      teller, name, format_number(reach), distance),
          senses_row(project, moment));
    } else if (cause.text.empty() && reach > 0) {
      cause = moment.blame(
          Blame::obstacle,
          fmt::format("{} sees {}, but tells only the squad {}, and this one is in {}.", teller, name,
                      in_quotes(moment.text(traits.squad)), in_quotes(moment.text(own.squad))),
          moment.level->sources.source_of(moment.identity()));
    }
  }
  return cause;
}

/// The object that a line meets first.
Handle obstruction(const PlayableLevel& level, const State& state, Vec3 from, Vec3 to) {
  const LoadedLevel& loaded_level = *level.loaded_level;
  const float length = glm::distance(from, to);
  const Ray ray{from, (to - from) / length};
  std::pair<float, Handle> first{infinity, Handle::none};
  if (const auto hit = loaded_level.collision->cast(ray, length))
    first = {hit->distance, level.sources.solids.at(hit->id)};
  for (const Index barrier : loaded_level.lookup->barriers) {
    if (const auto share =
            meets_barrier(loaded_level.definitions.props[barrier], state.props[barrier], from, to))
      first = std::min(first, {*share * length, level.sources.props[barrier]});
  }
  for (Index piece = 0; piece < loaded_level.pieces.size(); ++piece) {
    const Index attachment = loaded_level.definitions.pieces[piece].attachment;
    const Mat4 inward = glm::inverse(state.attachments[attachment]);
    if (const auto hit = loaded_level.pieces[piece]->cast(
            {transform_point(inward, from), Mat3(inward) * ray.direction}, length))
      first = std::min(first, {hit->distance, level.sources.attachments[attachment]});
  }
  return first.second;
}

Cause in_the_way(const Project& project, const Moment& moment, Handle wall, const Cause::Sightline& line) {
  Cause cause =
      moment.blame(Blame::obstacle,
                   fmt::format("In the way: {}, {:.1f} m from its eyes.",
                               project.elements().find(wall) != nullptr ? describe(project, wall) : "a solid",
                               line.clear * glm::distance(line.from, line.to)),
                   wall);
  cause.line = line;
  return cause;
}

/// Gives every ray one answer.
struct FixedSight final : Host {
  explicit FixedSight(Sight answer) : answer(answer) {}
  Sight sight(Step /*now*/, Vec3 /*from*/, Vec3 /*to*/) override { return answer; }
  bool run_node(const NodeQuestion& /*question*/, NodeAnswer& /*answer*/) override { return false; }
  Sight answer;
};

std::string awareness_text(const SenseDef& sense, const Percept& percept, const std::string& other) {
  return fmt::format(
      "Its awareness of {} is {:.2f}, so it is {}. It turns suspicious at {}, and alert at {}.", other,
      percept.awareness, alertness_names.at(static_cast<std::size_t>(percept.level)),
      format_number(sense.suspicious.enter), format_number(sense.alert.enter));
}

std::string tag_words(const Rules& rules, Tags tags, std::string_view joiner) {
  std::vector<std::string> words;
  for (const std::string& word : rules.tags) {
    if ((rules.tag(word) & tags) != 0) words.push_back(in_quotes(word));
  }
  return words.empty() ? "none" : fmt::format("{}", fmt::join(words, joiner));
}

std::string left_out(const Definitions& level, const std::string& name, Tags audience, Tags own) {
  const bool has_nobody = std::ranges::none_of(
      level.archetypes, [&](const ArchetypeDef& each) { return (each.traits.tags & audience) != 0; });
  return fmt::format("It left {} out: it was only for the tag {}{}, and its own are {}.", name,
                     tag_words(level.rules, audience, " or "), has_nobody ? ", which nobody has" : "",
                     tag_words(level.rules, own, " and "));
}

/// Each thing in an outlook that keeps the other from being seen.
std::vector<std::string> veils_in(const Outlook& outlook, const SenseDef& sense, const Visibility& shown,
                                  const std::string& other) {
  std::vector<std::string> veils;
  if (outlook.is_invisible) veils.push_back(other + " is invisible.");
  if (outlook.is_hidden)
    veils.push_back(
        fmt::format("{} is in a hiding place, and is found there only from within {} m, straight ahead.",
                    other, format_number(sense.close)));
  if (outlook.is_too_far && outlook.distance >= sense.range)
    veils.push_back(fmt::format("Range: {} is {:.1f} m away, and it sees {} m at most.", other,
                                outlook.distance, format_number(sense.range)));
  if (outlook.is_too_far && outlook.distance < sense.range)
    veils.push_back(fmt::format(
        "Darkness: {} stands in a light of {:.2f}, in which it sees {:.1f} m, and is {:.1f} m away.", other,
        shown.light, outlook.range, outlook.distance));
  if (outlook.is_aside)
    veils.push_back(fmt::format("Angle: {} is {:.0f}° to its side, and it sees {}° each way.", other,
                                outlook.angle, format_number(std::max(sense.focus, sense.periphery))));
  return veils;
}

}  // namespace

Sight Explainer::games_sight(const Moment& moment, Index other) {
  for (Step step = moment.step(); moment.game && step-- > 0;) {
    if (!moment.identity().thinks_at(step)) continue;
    const Moment* then = moments_.at(moment.name, step);
    if (then == nullptr || other >= then->state.identities.size()) break;
    return HostReplay(*moment.game)
        .sight(step, eyes_of(then->definitions(), then->state, then->agent),
               eyes_of(then->definitions(), then->state, other));
  }
  return Sight::unknown;
}

Cause Explainer::sighting(const Moment& moment, Index other) {
  const Definitions& definitions = moment.definitions();
  const Perception& perception = moment.state.perceptions[moment.agent];
  const State& state = moment.sensed();
  if (other == no_index)
    other = perception.target() != nullptr ? perception.target()->agent.index
                                           : moment.level->loaded_level->lookup->player;
  if (other >= state.identities.size() || other == moment.agent || !may_tell("sighting", moment, other))
    return {};
  const Handle row = senses_row(project_, moment);
  const std::string name = name_of_agent(definitions, state, other);
  Cause cause =
      moment.cause(fmt::format("{} does not see {} at {}.", moment.name, name, time_text(moment.step())),
                   moment.level->sources.source_of(moment.identity()));
  if (moment.archetype().traits.senses == no_index)
    return cause.add(moment.blame(Blame::mistake, "It has no senses; give its archetype some.",
                                  archetype_named(project_, moment.archetype().id)));
  if (!state.identities[other].is_present())
    return cause.add(moment.blame(Blame::obstacle, name + " is no longer in play."));
  const SenseDef& sense = definitions.senses[moment.archetype().traits.senses];
  if ((definitions.archetypes[state.identities[other].archetype].traits.tags & sense.notices) == 0)
    return cause.add(unwanted(project_, moment, name));

  const Posture onlooker = Posture::of(definitions, state, moment.agent);
  const Posture quarry = Posture::of(definitions, state, other);
  const Outlook outlook = Outlook::of(sense, onlooker, quarry.feet, state.visibilities[other]);
  FixedSight game(games_sight(moment, other));
  const float gain = sight_gain(*moment.level->loaded_level, state, sense, onlooker, quarry,
                                state.visibilities[other], &game);
  cause.line = {onlooker.eyes, quarry.eyes,
                gain > 0 ? 1 : clear_share(*moment.level->loaded_level, state, onlooker.eyes, quarry.eyes)};
  if (sense.presence > 0 && outlook.distance <= sense.presence) {
    cause.text = fmt::format("{} feels {} at {}: it is {:.1f} m away, within {} m.", moment.name, name,
                             time_text(moment.step()), outlook.distance, format_number(sense.presence));
  } else if (gain > 0) {
    cause.text = fmt::format(
        "{} sees {} at {}: {:.1f} m away, {:.0f}° to its side, in a light of {:.2f}. That adds {:.2f} a "
        "second to its awareness.",
        moment.name, name, time_text(moment.step()), outlook.distance, outlook.angle,
        state.visibilities[other].light, gain);
  } else {
    for (std::string& veil : veils_in(outlook, sense, state.visibilities[other], name))
      cause.add(moment.blame(Blame::obstacle, std::move(veil), row));
    if (game.answer == Sight::blocked)
      cause.add(moment.blame(Blame::obstacle, "The game answered that something is in the way."));
    if (game.answer == Sight::unknown && cause.line->clear < 1)
      cause.add(in_the_way(project_, moment, obstruction(*moment.level, state, onlooker.eyes, quarry.eyes),
                           *cause.line));
    if (cause.because.empty())
      cause.add(moment.blame(Blame::mistake, "Its rise, or its periphery_gain, is 0 there.", row));
    for (Cause& reason : cause.because) reason.line = cause.line;
    if (Cause silence = untold(project_, moment, other, name);
        !silence.text.empty() && perception.alertness() != Alertness::alert)
      cause.because.insert(cause.because.begin(), std::move(silence));
  }
  if (const std::optional<Heard> told = moment.heard("squad.target"); told && gain == 0)
    cause.add(
        moment.cause(fmt::format("{} told it where their target was at {}.",
                                 name_of_agent(definitions, state, told->source), time_text(told->when))));
  const auto percept = std::ranges::find(perception.percepts, other, &Percept::agent);
  if (percept != perception.percepts.end())
    cause.add(moment.blame(Blame::decision, awareness_text(sense, *percept, name), row));
  return cause;
}

Cause Explainer::hearing(const Moment& moment, std::string_view kind) {
  const std::optional<Heard> heard = moment.heard(kind);
  if (!heard) return unheard(moment, kind);
  if (!may_tell(fmt::format("hearing {}", heard->when), moment, heard->name)) return {};
  const std::string source = name_of_agent(moment.definitions(), moment.state, heard->source);
  const bool is_amiss = std::ranges::count(amiss_stimuli, moment.text(heard->name)) > 0;
  const std::string about = heard->object != no_index
                                ? moment.text(heard->object)
                                : format_vector(glm::round(heard->about * 10.0F) / 10.0F);
  Cause cause{
      is_kind_of(moment.text(heard->name), "body")
          ? fmt::format("It found {} lying at {}, at {}.", source, about, time_text(heard->when))
      : is_amiss ? fmt::format("It saw at {} that {} was not as it should be.", time_text(heard->when), about)
                 : fmt::format("It heard {} at {}{}, about {}.", moment.text(heard->name),
                               time_text(heard->when), source.empty() ? "" : " from " + source, about),
      heard->when, moment.name};
  if (const auto object = moment.level->sources.elements.find(about);
      object != moment.level->sources.elements.end())
    cause.element = object->second;
  cause.line = {moment.state.bodies[moment.agent].position, heard->about};
  if (heard->source == no_index || heard->source == moment.agent ||
      moment.state.identities[heard->source].role != Role::agent)
    return cause;
  if (const Moment* sender = moments_.at(source, heard->when);
      sender != nullptr && may_tell("account", *sender, 0))
    cause.add(account(*sender, false));
  return cause;
}

Cause Explainer::unnoticed(const Moment& moment, std::string_view kind) {
  const Definitions& definitions = moment.definitions();
  const Vec3 eyes = eyes_of(definitions, moment.state, moment.agent);
  const auto place_of = [&](Index prop) {
    return position_of_prop(definitions, moment.state, prop) + up * (definitions.props[prop].size.y / 2);
  };
  SpatialIndex spatial_index;
  spatial_index.update(*moment.level->loaded_level, moment.state);
  Index nearest = no_index;
  for (const Index prop : spatial_index.props().amiss()) {
    if (is_kind_of(amiss_stimuli.at(static_cast<std::size_t>(definitions.props[prop].kind)), kind) &&
        (nearest == no_index || glm::distance(eyes, place_of(prop)) < glm::distance(eyes, place_of(nearest))))
      nearest = prop;
  }
  if (nearest == no_index) return {};

  const std::string& name = moment.text(definitions.props[nearest].id);
  const Handle row = senses_row(project_, moment);
  Cause cause =
      moment.cause(fmt::format("{} is not as it should be, but {} has not noticed.", name, moment.name),
                   moment.level->sources.props[nearest]);
  const Index senses = moment.archetype().traits.senses;
  if (senses == no_index || definitions.senses[senses].spots_amiss == 0)
    return cause.add(moment.blame(Blame::obstacle, "Its senses do not spot things amiss.", row));
  const SenseDef& sense = definitions.senses[senses];
  const Vec3 place = place_of(nearest);
  for (std::string& veil :
       veils_in(Outlook::of(sense, {eyes, eyes, moment.state.bodies[moment.agent].yaw}, place, {}), sense, {},
                name))
    cause.add(moment.blame(Blame::obstacle, std::move(veil), row));
  cause.line = {eyes, place, clear_share(*moment.level->loaded_level, moment.state, eyes, place)};
  if (const Handle wall = obstruction(*moment.level, moment.state, eyes, place);
      wall != cause.element && cause.line->clear < 1)
    cause.add(in_the_way(project_, moment, wall, *cause.line));
  return cause;
}

void Explainer::name_emitter(Cause& cause, const std::string& sender, std::string_view stimulus, Step step) {
  // The node reports in the step that sends the stimulus, which ends at `step` or just after.
  const Moment* then = moments_.at(sender, step + 1);
  if (then == nullptr) return;
  for (Index node = 0; node < then->brain().first_state(); ++node) {
    const auto* emit = dynamic_cast<const nodes::Emit*>(&then->type_of(node));
    const Element* element = project_.elements().find(then->element(node));
    const Step ran = then->history(node).step;
    if (emit == nullptr || element == nullptr || ran == never || ran < step ||
        (*element)[emit->stimulus] != stimulus)
      continue;
    cause.text += fmt::format(" It came from {}, by {}.", sender, title(*then, node));
    cause.element = then->element(node);
    return;
  }
}

Cause Explainer::unheard(const Moment& moment, std::string_view kind) {
  if (!may_tell(fmt::format("unheard {}", kind), moment, 0)) return {};
  const Step from =
      std::max(moments_.last_edit(moment.step()), moment.step() - std::min(moment.step(), memory_span));
  const auto stimuli = moments_.stimuli_between(moment.name, from, moment.step());
  const auto last =
      std::ranges::find_if(stimuli, [&](const auto& each) { return is_kind_of(each.first, kind); });
  if (Cause overlooked = unnoticed(moment, kind); !overlooked.text.empty()) return overlooked;
  if (last == stimuli.end()) {
    std::set<std::string_view> names;
    for (const auto& [name, sent] : stimuli) names.insert(name);
    return moment.cause(fmt::format("Nothing else has given off {} since {}{}", kind, time_text(from),
                                    names.empty() ? "." : fmt::format("; only {}.", fmt::join(names, ", "))));
  }
  const auto& [step, stimulus] = last->second;
  const Moment* then = moments_.at(moment.name, step);
  if (then == nullptr)
    return moment.cause(
        fmt::format("The last {} was at {}, before it appeared.", last->first, time_text(step)));
  const ArchetypeTraits& traits = then->archetype().traits;
  const Vec3 position = then->state.bodies[then->agent].position;
  const float distance = glm::distance(position, stimulus.position);
  const bool is_sound = stimulus.propagation != Propagation::radius;
  const float reach =
      stimulus.range * (!is_sound                   ? 1
                        : traits.senses == no_index ? 0
                                                    : then->definitions().senses[traits.senses].hearing);
  const Moment* after = moments_.at(moment.name, step + 1);
  const Heard* heard =
      after == nullptr ? nullptr : last_heard(after->definitions(), after->state, after->agent, kind);
  const bool is_left_out = stimulus.audience != 0 && (stimulus.audience & traits.tags) == 0;
  const std::string reason =
      after == nullptr ? "It arrives with the next step."
      : heard != nullptr && heard->when == step
          ? "It did hear that, but in another state, or has forgotten it."
      : is_left_out ? left_out(then->definitions(), then->name, stimulus.audience, traits.tags)
      : reach == 0  ? "It cannot hear."
      : distance > reach
          ? fmt::format("That carried {:.1f} m to its ears, and it was {:.1f} m away.", reach, distance)
          : fmt::format(
                "That would carry {:.1f} m in the open, and it was {:.1f} m away, but walls or doors muffled "
                "it.",
                reach, distance);
  Cause cause = then->blame(is_left_out ? Blame::mistake : Blame::obstacle,
                            fmt::format("The last {} was at {}. {}", last->first, time_text(step), reason));
  cause.line = {stimulus.position, position, std::min(1.0F, reach / std::max(distance, 0.01F))};
  if (stimulus.message.source < then->state.identities.size())
    name_emitter(cause, name_of_agent(then->definitions(), then->state, stimulus.message.source), last->first,
                 step);
  return cause;
}

}  // namespace skulk
