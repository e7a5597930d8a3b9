#include "runtime/behaviour/functions.h"

#include <algorithm>

#include "core/base/text.h"
#include "runtime/animation/animator_pool.h"
#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/evaluate.h"
#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/keys.h"
#include "runtime/senses/sight.h"

namespace skulk {
namespace {

Value in_window(const Turn& turn, const Arguments& in) {
  for (Index layer = 0; turn.animation() != nullptr && layer < turn.animation()->layers.size(); ++layer) {
    if (turn.animator()->is_in_window(*turn.animation(), layer, as_letters(turn, in[0])))
      return Value::of_truth(true);
  }
  return Value::of_truth(false);
}

Value playing(const Turn& turn, const Arguments& in) {
  const Index agent = agent_or_self(turn, in[1]);
  // Another's animator may be changing, except while a playtest asks.
  if (agent != turn.self && turn.identity().role != Role::playtest) return turn.fail(Fault::wrong_operands);
  const AnimationDef* animation = animation_of(turn.definitions(), turn.identities[agent]);
  const auto plays_it = [&](const LayerState& layer) {
    return layer.mix.now.motion != no_index &&
           animation->motions[layer.mix.now.motion].id == as_letters(turn, in[0]);
  };
  return Value::of_truth(
      animation != nullptr &&
      std::ranges::any_of(agent == turn.self ? turn.animator()->layers
                                             : animator_of(turn.definitions(), turn.world(), agent).layers,
                          plays_it));
}

Value in_sight(const Turn& turn, const Arguments& in) {
  // Just above the place, so that the ground it lies on does not hide it.
  const Index agent = as_agent(turn, in[0]);
  const Vec3 target = agent != no_index ? turn.eyes_of(agent) : as_position(turn, in[0]) + up * 0.1F;
  return Value::of_truth(can_see(turn, turn.eyes_of(turn.self), target));
}

Index event_in(const Turn& turn, Value name) {
  if (name.is_text_in(TextHome::definitions)) return name.index();
  if (name.kind == ValueKind::text) return turn.stage.event_named(letters_of(turn, name));
  turn.fail(Fault::wrong_operands);
  return empty_text;
}

/// Only a text that is written out somewhere can be told from the others.
Index send_id_in(const Turn& turn, Value id) {
  if (!id.is_text_in(TextHome::definitions)) turn.fail(Fault::wrong_operands);
  return id.index();
}

Value send(const Turn& turn, const Arguments& in) {
  const double seconds = as_number(turn, in[1]);
  if (std::isnan(seconds) || seconds < 0 || seconds > max_delay_seconds)
    return turn.fail(Fault::out_of_range);
  send_event(turn, event_in(turn, in[0]), static_cast<Milliseconds>(std::lround(seconds * 1000)),
             send_id_in(turn, in[2]));
  return Value::of_truth(true);
}

Value log_value(const Turn& turn, const Arguments& in) {
  if (turn.worker.logging)
    turn.worker.reports.push_back(
        {.agent = turn.self, .logged = std::string(trim(spell(turn, in[0]) + ' ' + spell(turn, in[1])))});
  return in[1];
}

constexpr auto place = Function::Takes::place;

constexpr std::array functions{
    Function{"abs",
             {{{"n"}}},
             ValueKind::number,
             "The number without its sign.",
             [](const Turn& turn, const Arguments& in) {
               return Value::of_number(std::abs(as_number(turn, in[0])));
             }},
    Function{"cancel",
             {{{"id", Function::Takes::text}}},
             ValueKind::number,
             "Takes back the waiting events that were sent with this id.",
             [](const Turn& turn, const Arguments& in) {
               cancel_events(turn, send_id_in(turn, in[0]));
               return Value::of_truth(true);
             },
             true},
    Function{"distance",
             {{{"a", place}, {"b", place}}},
             ValueKind::number,
             "Metres between two places, on the ground plane.",
             [](const Turn& turn, const Arguments& in) {
               return Value::of_number(ground_distance(as_position(turn, in[0]), as_position(turn, in[1])));
             }},
    Function{"event",
             {},
             ValueKind::text,
             "The name of the event that the chart took up last. _event.name means the same.",
             [](const Turn& turn, const Arguments& /*in*/) { return Value::of_text(current_event(turn)); }},
    Function{"floor",
             {{{"n"}}},
             ValueKind::number,
             "The number rounded down.",
             [](const Turn& turn, const Arguments& in) {
               return Value::of_number(std::floor(as_number(turn, in[0])));
             }},
    Function{"in_sight",
             {{{"target", place}}},
             ValueKind::number,
             "Whether nothing solid lies between this agent's eyes and the target.",
             in_sight},
    Function{"in_window",
             {{{"name", Function::Takes::text}}},
             ValueKind::number,
             "Whether a clip that this agent plays is within a window with this name.",
             in_window},
    Function{"log",
             {{{"label", Function::Takes::anything}, {"value", Function::Takes::anything}}},
             ValueKind::unset,
             "Writes a line in the debugger's log, and gives the value.",
             log_value,
             true},
    Function{"max",
             {{{"a"}, {"b"}}},
             ValueKind::number,
             "The greater of two numbers.",
             [](const Turn& turn, const Arguments& in) {
               return Value::of_number(std::max(as_number(turn, in[0]), as_number(turn, in[1])));
             }},
    Function{"min",
             {{{"a"}, {"b"}}},
             ValueKind::number,
             "The lesser of two numbers.",
             [](const Turn& turn, const Arguments& in) {
               return Value::of_number(std::min(as_number(turn, in[0]), as_number(turn, in[1])));
             }},
    Function{"playing",
             {takes::text("clip"), takes::who},
             ValueKind::number,
             "Whether this agent plays the clip or blend, on any layer. Only a playtest can ask of another.",
             playing},
    Function{
        "position",
        {{{"of", place}}},
        ValueKind::vector,
        "Where an object or agent is now.",
        [](const Turn& turn, const Arguments& in) { return Value::of_vector(as_position(turn, in[0])); }},
    Function{"raise",
             {{{"event", Function::Takes::event}}},
             ValueKind::number,
             "Gives the agent's chart an event, ahead of those that were sent.",
             [](const Turn& turn, const Arguments& in) {
               raise_event(turn, event_in(turn, in[0]));
               return Value::of_truth(true);
             },
             true},
    Function{"random",
             {{{"low"}, {"high"}}},
             ValueKind::number,
             "A number between the two, from this agent's seeded stream.",
             [](const Turn& turn, const Arguments& in) {
               return Value::of_number(
                   glm::mix(as_number(turn, in[0]), as_number(turn, in[1]), turn.mind.random.unit()));
             }},
    Function{"send",
             {{{"event", Function::Takes::event}, {"seconds"}, {"id", Function::Takes::text}}},
             ValueKind::number,
             "Gives the agent's chart an event after a delay. The id, which may be '', is for cancel.",
             send,
             true},
    Function{
        "time",
        {},
        ValueKind::number,
        "Seconds since Play began.",
        [](const Turn& turn, const Arguments& /*in*/) { return Value::of_number(seconds_in(turn.now)); }},
    Function{"vec",
             {{{"x"}, {"y"}, {"z"}}},
             ValueKind::vector,
             "A vector or position.",
             [](const Turn& turn, const Arguments& in) {
               return Value::of_vector(
                   Vec3(as_number(turn, in[0]), as_number(turn, in[1]), as_number(turn, in[2])));
             }},
};

}  // namespace

std::size_t Function::arity() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(parameters, [](const Parameter& each) { return !each.name.empty(); }));
}

std::size_t Function::least_arity() const {
  return arity() - static_cast<std::size_t>(std::ranges::count_if(parameters, &Parameter::is_optional));
}

std::string Function::signature() const {
  std::string text = std::string(name) + '(';
  for (std::size_t i = 0; i < arity(); ++i)
    text.append(i > 0 ? ", " : "")
        .append(parameters[i].is_optional ? fmt::format("[{}]", parameters[i].name)
                                          : std::string(parameters[i].name));
  return text + ')';
}

std::span<const Function> all_functions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> sorted;
    for (const std::span<const Function> table :
         {std::span<const Function>(functions), sense_functions(), gameplay_functions(),
          navigation_functions(), movement_functions(), staging_functions()})
      sorted.insert(sorted.end(), table.begin(), table.end());
    std::ranges::sort(sorted, {}, &Function::name);
    return sorted;
  }();
  return all;
}

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(all_functions(), name, &Function::name);
  return found == all_functions().end() ? nullptr : &*found;
}

}  // namespace skulk
