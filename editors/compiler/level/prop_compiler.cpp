#include "editors/compiler/level/prop_compiler.h"

#include <fmt/format.h>

#include "core/assets/level_types.h"

namespace skulk {

namespace {

UseDef compile_use(const Element& element, const UseProperties& use, const RulesCompiler& rules) {
  const std::string prompt(trim(element[use.prompt]));
  return {prompt == "-" ? "" : prompt, element[use.clip], steps_in(element[use.seconds]),
          static_cast<Index>(element[use.slots]), rules.effect_named(element[use.effect])};
}

}  // namespace

std::optional<PropDef> compile_prop(const Project& project, Handle object, RulesCompiler& rules,
                                    CodeBuilder& code) {
  const Element& element = project[object];
  if (project.type_of(object) == &link_type) {
    const std::vector<Vec3> ends = line_of(project.elements(), element);
    if (ends.size() < 2) return std::nullopt;
    return PropDef{
        .id = code.text(element.id()),
        .kind = PropKind::link,
        .position = ends[0],
        .size = ends[1] - ends[0],
        .is_two_way = static_cast<std::uint8_t>(element[link_type.direction] == LinkDirection::two_way),
        .use = compile_use(element, link_type.use, rules),
        .width = element[link_type.width]};
  }
  const auto* type = dynamic_cast<const PropType*>(project.type_of(object));
  if (type == nullptr) return std::nullopt;
  PropDef prop{.id = code.text(element.id()),
               .kind = type->kind,
               .position = element[type->position],
               .yaw = type->yaw(element),
               .starts_on = element[type->state],
               .usual_state = element.given(type->expected).value_or(element[type->state]),
               .starts_locked = static_cast<std::uint8_t>(element[type->bolted]),
               .sound = rules.sound_named(element[type->sound]),
               .use = compile_use(element, type->use, rules)};
  prop.use.has_approach = element.given(type->approach) ? 1 : 0;
  prop.use.approach = element[type->approach];
  if (const auto* shaped = dynamic_cast<const ShapedPropType*>(type)) prop.size = element[shaped->size];
  if (const auto* barrier = dynamic_cast<const BarrierType*>(type))
    prop.muffling = element[barrier->muffling];
  return prop;
}

ZoneRule compile_zone_rule(const Element& zone, const Prism& prism, RulesCompiler& rules, CodeBuilder& code) {
  return {.id = code.text(zone.id()),
          .tags = rules.tags_of(zone.handle, zone[zone_type.watches]),
          .hides = zone[zone_type.hides],
          .effect = rules.effect_named(zone[zone_type.effect]),
          .bounds = prism.bounds()};
}

std::optional<SpotDef> compile_spot(const Project& project, Handle object, RulesCompiler& rules,
                                    CodeBuilder& code) {
  const auto* type = dynamic_cast<const SpotType*>(project.type_of(object));
  const Element& element = project[object];
  if (type == nullptr || (!element.given(type->tags) && !element.given(type->landmark))) return std::nullopt;
  return SpotDef{code.text(element.id()), element[type->position], rules.tags_of(object, element[type->tags]),
                 std::string(trim(element[type->landmark]))};
}

void check_command(Report& report, Handle sender, Handle to, std::string_view command) {
  const Project& project = report.project;
  if (to == Handle::none || dynamic_cast<const ActorType*>(project.type_of(to)) != nullptr || command.empty())
    return;
  const std::vector<std::string_view> commands = traits_of(project.type_of(to)).commands;
  if (commands.empty()) {
    report.error(sender,
                 "{} takes no commands; lead to an object that does, such as a spawner, a prop, a set piece "
                 "or an agent",
                 describe(project, to));
  } else if (std::ranges::count(commands, command) == 0) {
    report.error(sender, "{} does not take {}; use one of {}", describe(project, to), in_quotes(command),
                 fmt::join(commands, ", "));
  }
  if (project.type_of(to) == &spawner_type && command == "start" && !project[to][spawner_type.waits] &&
      !project[to].given(spawner_type.trigger))
    report.add(Severity::warning, sender,
               fmt::format("{} starts at once anyway; make it wait", describe(project, to)),
               QuickFix{"Make it wait", to, std::string(spawner_type.waits.name), "true"});
}

WireDef compile_wire(Report& report, Handle wire, const IdIndex& objects, CodeBuilder& code) {
  const Project& project = report.project;
  const Element& element = project[wire];
  const std::string command(trim(element[wire_type.send]));
  if (const Handle from = objects.find(element[wire_type.from]);
      from != Handle::none && element.given(wire_type.on)) {
    std::vector<std::string_view> names;
    for (const SignalKind kind : traits_of(project.type_of(from)).signals)
      names.push_back(signal_names.at(static_cast<std::size_t>(kind)));
    if (names.empty()) {
      report.error(wire,
                   "{} gives no signals; start from an object that does, such as a zone, a spawner, a prop, "
                   "a set piece or an agent",
                   describe(project, from));
    } else if (std::ranges::count(names, wire_type.on.text_of(element[wire_type.on])) == 0) {
      report.error(wire, "{} never gives that signal; use one of {}", describe(project, from),
                   fmt::join(names, ", "));
    }
  }
  check_command(report, wire, objects.find(element[wire_type.to]), command);
  return {code.text(element[wire_type.from]), element[wire_type.on],
          code.text(element[wire_type.to]),   code.text(command),
          steps_in(element[wire_type.delay]), static_cast<std::uint8_t>(element[wire_type.once])};
}

}  // namespace skulk
