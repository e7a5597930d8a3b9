#include <algorithm>

#include "core/base/text.h"
#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {
namespace {

Value in_window(const AgentContext& context, const Arguments& in) {
  for (Index layer = 0; context.animation() != nullptr && layer < context.animation()->layers.size();
       ++layer) {
    if (context.animator()->is_in_window(*context.animation(), layer, as_letters(context, in[0])))
      return Value::of_truth(true);
  }
  return Value::of_truth(false);
}

Value playing(const AgentContext& context, const Arguments& in) {
  const Index agent = agent_or_self(context, in[1]);
  // Another's animator may be changing, except while a playtest asks.
  if (agent != context.self && context.identity().role != Role::playtest)
    return context.fail(Fault::wrong_operands);
  const AnimationDef* animation = animation_of(context.definitions(), context.identities[agent]);
  const auto plays_it = [&](const LayerState& layer) {
    return layer.mix.now.motion != no_index &&
           animation->motions[layer.mix.now.motion].id == as_letters(context, in[0]);
  };
  return Value::of_truth(
      animation != nullptr &&
      std::ranges::any_of(agent == context.self
                              ? context.animator()->layers
                              : animator_of(context.definitions(), context.world(), agent).layers,
                          plays_it));
}

/// An agent's eyes, or just above a place, so that the ground it lies on does not hide it.
Vec3 sight_point(const AgentContext& context, Value place) {
  const Index agent = as_agent(context, place);
  return agent != no_index ? context.eyes_of(agent) : as_position(context, place) + up * 0.1F;
}

Value in_sight(const AgentContext& context, const Arguments& in) {
  return Value::of_truth(can_see(context, context.eyes_of(context.self), sight_point(context, in[0])));
}

Index event_in(const AgentContext& context, Value name) {
  if (name.is_text_in(TextHome::definitions)) return name.index();
  if (name.kind == ValueKind::text) return context.loaded_level.event_named(letters_of(context, name));
  context.fail(Fault::wrong_operands);
  return empty_text;
}

/// Only a text that is written out somewhere can be told from the others.
Index send_id_in(const AgentContext& context, Value id) {
  if (!id.is_text_in(TextHome::definitions)) context.fail(Fault::wrong_operands);
  return id.index();
}

Value send(const AgentContext& context, const Arguments& in) {
  const double seconds = as_number(context, in[1]);
  if (std::isnan(seconds) || seconds < 0 || seconds > max_delay_seconds)
    return context.fail(Fault::out_of_range);
  send_event(context, event_in(context, in[0]), static_cast<Milliseconds>(std::lround(seconds * 1000)),
             send_id_in(context, in[2]));
  return Value::of_truth(true);
}

Value log_value(const AgentContext& context, const Arguments& in) {
  if (context.worker.logging)
    context.worker.reports.push_back(
        {.agent = context.self,
         .logged = std::string(trim(spell(context, in[0]) + ' ' + spell(context, in[1])))});
  return in[1];
}

/// Since midnight of the first day.
double hours_passed(const AgentContext& context) {
  const DayCycle& cycle = context.definitions().day_cycle;
  return cycle.start_hour + (cycle.seconds > 0 ? 24 * seconds_in(context.now) / cycle.seconds : 0);
}

Value hour_between(const AgentContext& context, const Arguments& in) {
  const double hour = std::fmod(hours_passed(context), 24);
  const double from = as_number(context, in[0]);
  const double to = as_number(context, in[1]);
  return Value::of_truth(from <= to ? hour >= from && hour < to : hour >= from || hour < to);
}

constexpr auto place = Function::Takes::place;

constexpr std::array functions{
    Function{"cancel",
             {{{"id", Function::Takes::text}}},
             ValueKind::number,
             "Takes back the waiting events that were sent with this id.",
             [](const AgentContext& context, const Arguments& in) {
               cancel_events(context, send_id_in(context, in[0]));
               return Value::of_truth(true);
             },
             true},
    Function{"distance",
             {{{"a", place}, {"b", place}}},
             ValueKind::number,
             "Metres between two places, on the ground plane.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(
                   ground_distance(as_position(context, in[0]), as_position(context, in[1])));
             }},
    Function{"event",
             {},
             ValueKind::text,
             "The name of the event that the chart took up last. _event.name means the same.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_text(current_event(context));
             }},
    Function{"in_sight",
             {{{"target", place}}},
             ValueKind::number,
             "Whether nothing solid lies between this agent's eyes and the target.",
             in_sight},
    Function{"sight_between",
             {{{"a", place}, {"b", place}}},
             ValueKind::number,
             "Whether nothing solid lies between two places. An agent stands for its eyes.",
             [](const AgentContext& context, const Arguments& in) {
               const Vec3 from = sight_point(context, in[0]);
               return Value::of_truth(can_see(context, from, sight_point(context, in[1])));
             }},
    Function{"facing",
             {takes::who},
             ValueKind::vector,
             "The direction that the agent faces, with a length of 1.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_vector(direction_of(context.bodies[agent_or_self(context, in[0])].yaw));
             }},
    Function{"hour",
             {},
             ValueKind::number,
             "The level's time of day, from 0 up to 24.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_number(std::fmod(hours_passed(context), 24));
             }},
    Function{"day",
             {},
             ValueKind::number,
             "Which day it is in the level, from 1.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_whole(std::floor(hours_passed(context) / 24) + 1);
             }},
    Function{"hour_between",
             {{{"from"}, {"to"}}},
             ValueKind::number,
             "Whether the time of day has reached one hour and not the other. From 22 to 6 is the night.",
             hour_between},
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
    Function{"playing",
             {takes::text("clip"), takes::who},
             ValueKind::number,
             "Whether this agent plays the clip or blend, on any layer. Only a playtest can ask of another.",
             playing},
    Function{"position",
             {{{"of", place}}},
             ValueKind::vector,
             "Where an object or agent is now.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_vector(as_position(context, in[0]));
             }},
    Function{"raise",
             {{{"event", Function::Takes::event}}},
             ValueKind::number,
             "Gives the agent's chart an event, ahead of those that were sent.",
             [](const AgentContext& context, const Arguments& in) {
               raise_event(context, event_in(context, in[0]));
               return Value::of_truth(true);
             },
             true},
    Function{"random",
             {{{"low"}, {"high"}}},
             ValueKind::number,
             "A random number between low and high, from this agent's seeded stream.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(glm::mix(as_number(context, in[0]), as_number(context, in[1]),
                                                context.mind.random.unit()));
             }},
    Function{"send",
             {{{"event", Function::Takes::event}, {"seconds"}, {"id", Function::Takes::text}}},
             ValueKind::number,
             "Gives the agent's chart an event after a delay. The id, which may be '', is for cancel.",
             send,
             true},
    Function{"time",
             {},
             ValueKind::number,
             "Seconds since Play began.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_number(seconds_in(context.now));
             }},
};

}  // namespace

std::span<const Function> core_functions() {
  return functions;
}

}  // namespace skulk
