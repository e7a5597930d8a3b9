#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/senses/hearing.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

/// For a distance or a time that has no end. Scripts can still add to it and compare it.
constexpr double endless = 1e9;

const Percept& target_of(const AgentContext& context, Value who) {
  static const Percept nobody;
  const Percept* target = context.world().perceptions[agent_or_self(context, who)].target();
  return target != nullptr ? *target : nobody;
}

const Heard* heard_in(const AgentContext& context, const Arguments& in) {
  return last_heard(context.definitions(), context.world(), agent_or_self(context, in[1]),
                    as_letters(context, in[0]));
}

Value forget(const AgentContext& context, const Arguments& in) {
  context.request(ask::Forget{as_known_text(context, in[0])});
  return Value::of_truth(true);
}

Value receding(const AgentContext& context, const Arguments& in) {
  const Body& body = context.bodies[agent_or_self(context, in[0])];
  const Vec2 away = on_ground(body.position - as_position(context, in[1]));
  return Value::of_number(away == Vec2(0) ? 0
                                          : glm::dot(body.avoidance_state.velocity, glm::normalize(away)));
}

constexpr std::array sense_table{
    Function{"alertness",
             {takes::who},
             ValueKind::number,
             "The agent's alertness: 0 while calm, 1 while suspicious and 2 while alert.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_whole(static_cast<double>(target_of(context, in[0]).level));
             }},
    Function{"awareness",
             {takes::who},
             ValueKind::number,
             "How aware the agent is of its target, from 0 to 1.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(target_of(context, in[0]).awareness);
             }},
    Function{"target",
             {takes::who},
             ValueKind::unset,
             "The target that the agent has chosen among the characters that it senses or remembers, or ''.",
             [](const AgentContext& context, const Arguments& in) {
               return agent_value(target_of(context, in[0]).agent);
             }},
    Function{"senses_target",
             {takes::who},
             ValueKind::number,
             "Whether the agent sees or feels its target now.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(target_of(context, in[0]).is_sensed != 0);
             }},
    Function{"last_known",
             {takes::who},
             ValueKind::vector,
             "Where the agent last sensed its target. Without a target, the agent's own position.",
             [](const AgentContext& context, const Arguments& in) {
               const Percept& target = target_of(context, in[0]);
               return Value::of_vector(target.agent != no_index
                                           ? target.last_known
                                           : context.bodies[agent_or_self(context, in[0])].position);
             }},
    Function{"target_distance",
             {takes::who},
             ValueKind::number,
             "Metres from the agent to its target while it senses the target, and otherwise a billion.",
             [](const AgentContext& context, const Arguments& in) {
               const Percept& target = target_of(context, in[0]);
               return Value::of_number(
                   target.is_sensed == 0
                       ? endless
                       : glm::distance(context.bodies[agent_or_self(context, in[0])].position,
                                       context.bodies[target.agent].position));
             }},
    Function{"heard",
             {takes::name_of("stimulus"), takes::who},
             ValueKind::number,
             "Whether the agent remembers a stimulus of this kind. 'noise' covers 'noise.step'.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(heard_in(context, in) != nullptr);
             }},
    Function{"since",
             {takes::name_of("stimulus"), takes::who},
             ValueKind::number,
             "Seconds since the latest stimulus of this kind reached the agent, or a billion if it remembers "
             "none.",
             [](const AgentContext& context, const Arguments& in) {
               const Heard* heard = heard_in(context, in);
               return Value::of_number(heard == nullptr ? endless : seconds_in(context.now - heard->when));
             }},
    Function{
        "heard_at",
        {takes::name_of("stimulus"), takes::who},
        ValueKind::vector,
        "The position that the latest stimulus of this kind reported. Without one, the agent's own position.",
        [](const AgentContext& context, const Arguments& in) {
          const Heard* heard = heard_in(context, in);
          return Value::of_vector(heard != nullptr ? heard->about
                                                   : context.bodies[agent_or_self(context, in[1])].position);
        }},
    Function{
        "heard_from",
        {takes::name_of("stimulus"), takes::who},
        ValueKind::unset,
        "The agent that sent the latest stimulus of this kind, or the id of the prop that is amiss, or ''.",
        [](const AgentContext& context, const Arguments& in) {
          const Heard* heard = heard_in(context, in);
          return heard != nullptr && heard->object != no_index
                     ? Value::of_text(heard->object)
                     : agent_value(heard != nullptr ? heard->source.index : no_index);
        }},
    Function{"forget",
             {takes::name_of("stimulus")},
             ValueKind::number,
             "Makes this agent forget stimuli of this kind, from the next step.",
             forget,
             true},
    Function{"light",
             {takes::place("at")},
             ValueKind::number,
             "The daylight and lamplight at a place, from 0 to 1.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(
                   light_at(context.loaded_level, context.world(), as_spot(context, in[0]) + up));
             }},
    Function{"lamplight",
             {takes::place("at")},
             ValueKind::number,
             "The direct light from lamps at a place, without daylight.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(
                   lamplight_at(context.loaded_level, context.world(), as_spot(context, in[0]) + up));
             }},
    Function{"hidden",
             {takes::who},
             ValueKind::number,
             "Whether a zone hides the agent.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(context.world().visibilities[agent_or_self(context, in[0])].is_hidden !=
                                      0);
             }},
    Function{"visible",
             {takes::who},
             ValueKind::number,
             "Whether the agent is visible at all, as set by appear().",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth(
                   context.world().visibilities[agent_or_self(context, in[0])].is_visible != 0);
             }},
    Function{"appear",
             {{{"shown"}}},
             ValueKind::number,
             "Makes this agent visible, or invisible to both eyes and the camera.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_truth((context.gait().is_visible = as_truth(context, in[0]) ? 1 : 0) != 0);
             },
             true},
    Function{"angle_to",
             {takes::place("place"), takes::who},
             ValueKind::number,
             "Degrees between the way the agent faces and the direction to a place.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(
                   angle_off(context.bodies[agent_or_self(context, in[1])], as_spot(context, in[0])));
             }},
    Function{"receding",
             {takes::place("agent"), takes::place("from")},
             ValueKind::number,
             "The speed at which an agent moves away from a place. Below zero, it comes nearer.",
             receding},
};

}  // namespace

std::span<const Function> sense_functions() {
  return sense_table;
}

}  // namespace skulk
