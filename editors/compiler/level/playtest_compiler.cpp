#include "editors/compiler/level/playtest_compiler.h"

#include "core/assets/level_types.h"
#include "core/assets/playtest_types.h"
#include "editors/compiler/brains/brain_builder.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/compiler/project/property_check.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/context/agent_context.h"

namespace skulk {

namespace {

class PlaytestCompiler {
 public:
  PlaytestCompiler(Report& report, CompiledPlaytest& playtest, const IdIndex& objects, CodeBuilder& code)
      : options_{&objects}, builder_(report, options_, code), result_(playtest) {}

  BrainDef compile() {
    const Project& project = builder_.project;
    const Element& root = project[result_.root];
    result_.steps = steps_in(root[playtest_type.seconds]);
    result_.seed = static_cast<std::uint64_t>(root[playtest_type.seed]);
    for (const Handle handle : root.children) {
      const TypeDecl* type = project.type_of(handle);
      if (const auto* script = dynamic_cast<const NoteTakingType*>(type))
        (type == &let_type ? result_.lets : result_.tracks)
            .push_back({handle, port(project[handle], script->code).op});
      if (const auto* assertion = dynamic_cast<const AssertionType*>(type))
        add_assertion(project[handle], *assertion);
      if (const auto* cue = dynamic_cast<const CueType*>(type)) add_cue(project[handle], *cue);
    }
    if (result_.assertions.empty() && result_.bots.empty())
      builder_.report.warning(
          result_.root,
          "it asserts nothing, so only a fault can fail it; add an always, a never or an eventually");
    check_keys(builder_);
    BrainDef& brain = builder_.brain;
    brain.keys = builder_.sources.keys.keys;
    brain.text_count = builder_.makes_texts ? std::min(max_computed_texts, size_of(brain.keys)) : 0;
    brain.text_memory = reserve_memory(brain, brain.text_count * sizeof(ComputedText));
    return std::move(brain);
  }

 private:
  /// Its operation is no_index if it is left out or wrong.
  CompiledScript port(const Element& element, const PropertyDecl& property) {
    const auto text = element.text(property.name);
    if (!text || !property.parse(*text)) return {};
    const auto compiled =
        compile_port(property, *text, builder_.site(Blackboard::outermost, element.handle, property.name));
    if (!compiled) builder_.report.error(element.handle, "{}: {}", property.name, compiled.error());
    builder_.has_gaps = builder_.has_gaps || !compiled;
    if (compiled) builder_.take(element.handle, property, *compiled);
    return compiled.value_or(CompiledScript());
  }

  void add_assertion(const Element& element, const AssertionType& type) {
    const CompiledScript condition = port(element, type.condition);
    const bool is_eventual = &type == &eventually_type;
    const prop::Number& end = is_eventual ? eventually_type.by : always_type.until;
    using Demand = CompiledPlaytest::Demand;
    std::vector<CompiledPlaytest::Term> terms;
    for (const auto& [op, words] : condition.terms) terms.push_back({op, words});
    const CompiledPlaytest::Assertion& added = result_.assertions.emplace_back(CompiledPlaytest::Assertion{
        element.handle, condition.op, std::move(terms),
        is_eventual             ? Demand::eventually
        : &type == &always_type ? Demand::always
                                : Demand::at_no_time,
        steps_in(element[type.from]),
        element.given(end) ? std::min(steps_in(element[end]), result_.steps) : result_.steps,
        is_eventual ? steps_in(element[eventually_type.hold]) : 0});
    Report& report = builder_.report;
    if (condition.has_effect)
      report.error(element.handle,
                   "its condition changes something; compare with ==, or move that to a track");
    if (condition.gives == ValueKind::text || condition.gives == ValueKind::vector ||
        condition.gives == ValueKind::agent)
      report.error(element.handle, "its condition is neither true nor false; compare it with something");
    if (added.from > added.until || added.until == 0)
      report.error(element.handle,
                   "it would never be checked; start it earlier, or let the playtest run longer");
  }

  void add_cue(const Element& element, const CueType& type) {
    CompiledPlaytest::Cue cue{.element = element.handle,
                              .after = steps_in(element[type.after]),
                              .when = port(element, type.when).op,
                              .input = input_of(element, type)};
    if (element.given(type.at)) cue.at = steps_in(element[type.at]);
    if (const auto* place = type.find<prop::Place>()) cue.place = port(element, *place).op;
    if (&type == &bot_cue_type) cue.bot = add_bot(element);
    if (&type == &press_cue_type) cue.hold = steps_in(element[press_cue_type.hold]);
    if (cue.input.kind == WorldCommand::Kind::noise || cue.input.kind == WorldCommand::Kind::signal)
      builder_.code.text(cue.input.name);
    if (cue.input.kind == WorldCommand::Kind::signal) builder_.code.text(cue.input.subject);
    if (cue.input.kind == WorldCommand::Kind::put_obstacle && cue.input.name.size() > Obstacle::longest_id)
      builder_.report.error(element.handle, "its name is too long; use at most 63 bytes");

    const Project& project = builder_.project;
    const IdIndex& objects = *options_.objects;
    const auto is_player = [&](std::string_view id) {
      return project.type_of(objects.find(id)) == &player_type;
    };
    const bool names_agent = dynamic_cast<const AgentCueType*>(&type) != nullptr;
    if ((cue.input.is_control() || (names_agent && cue.input.subject.empty())) &&
        std::ranges::none_of(objects.ids(), is_player))
      builder_.report.error(element.handle, "the level has no player; add one");
    if (const std::string& name = cue.input.subject;
        names_agent && !name.empty() && name.find('#') == std::string::npos &&
        (objects.find(name) == Handle::none ||
         dynamic_cast<const ActorType*>(project.type_of(objects.find(name))) == nullptr))
      builder_.report.error(element.handle, "there is no agent {}; {}", in_quotes(name),
                            suggest(name, objects.ids(), "name one in the level"));
    result_.cues.push_back(std::move(cue));
  }

  Index add_bot(const Element& element) {
    const BotCueType& type = bot_cue_type;
    CompiledPlaytest::Bot bot{element[type.reaction],
                              element[type.accuracy],
                              element.given(type.reach).value_or(-1),
                              element.given(type.attack).value_or("attack"),
                              element.given(type.use).value_or("use"),
                              element[type.targets]};
    const std::string goals = element[type.goals];
    for (const std::string_view id : split(goals, ", \t\n")) {
      if (options_.objects->find(id) == Handle::none)
        builder_.report.error(element.handle, "goals: there is no object {}; {}", in_quotes(id),
                              suggest(id, options_.objects->ids(), "name one in the level"));
      bot.goals.push_back(builder_.code.text(id));
    }
    result_.bots.push_back(std::move(bot));
    return size_of(result_.bots) - 1;
  }

  static WorldCommand input_of(const Element& cue, const CueType& type) {
    const auto word = [&](const prop::Text& text) { return std::string(trim(cue[text])); };
    if (&type == &move_cue_type)
      return {.kind = WorldCommand::Kind::move, .position = cue[move_cue_type.direction]};
    if (&type == &steer_cue_type)
      return {.kind = WorldCommand::Kind::steer, .position = cue[steer_cue_type.direction]};
    if (&type == &look_cue_type)
      return {.kind = WorldCommand::Kind::look,
              .position = {cue[look_cue_type.yaw], cue[look_cue_type.pitch], 0}};
    if (&type == &walk_cue_type) return {WorldCommand::Kind::walk};
    if (&type == &press_cue_type)
      return {.kind = WorldCommand::Kind::press, .name = cue[press_cue_type.input]};
    if (&type == &noise_cue_type)
      return {.kind = WorldCommand::Kind::noise,
              .name = word(noise_cue_type.name),
              .amount = cue[noise_cue_type.range]};
    if (&type == &place_cue_type)
      return {.kind = WorldCommand::Kind::teleport,
              .subject = word(place_cue_type.agent),
              .amount = cue[place_cue_type.facing]};
    if (&type == &damage_cue_type)
      return {WorldCommand::Kind::change,
              word(damage_cue_type.agent),
              cue[damage_cue_type.attribute],
              {},
              -cue[damage_cue_type.amount]};
    if (&type == &signal_cue_type)
      return {WorldCommand::Kind::signal, cue[signal_cue_type.to], word(signal_cue_type.send)};
    if (&type == &spawn_cue_type)
      return {.kind = WorldCommand::Kind::spawn, .name = cue[spawn_cue_type.archetype]};
    if (const auto& own = put_obstacle_cue_type; &type == &own)
      return WorldCommand::putting({word(own.name), {{}, cue[own.facing], cue[own.size]}});
    if (&type == &remove_obstacle_cue_type)
      return {.kind = WorldCommand::Kind::remove_obstacle, .name = word(remove_obstacle_cue_type.name)};
    return {WorldCommand::Kind::leave};
  }

  BrainOptions options_;
  BrainBuilder builder_;
  CompiledPlaytest& result_;
};

}  // namespace

BrainDef compile_playtest(Report& report, CompiledPlaytest& playtest, const IdIndex& objects,
                          const IdIndex& archetypes, CodeBuilder& code) {
  check_element(report, playtest.root, {&objects, &archetypes});
  return PlaytestCompiler(report, playtest, objects, code).compile();
}

}  // namespace skulk
