#pragma once

#include "core/base/text.h"
#include "core/schema/property.h"
#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/context/agent_context.h"

namespace skulk {

// What the tables of functions, and the nodes, are made from.

std::span<const Function> core_functions();
std::span<const Function> sense_functions();
std::span<const Function> gameplay_functions();
std::span<const Function> navigation_functions();
std::span<const Function> movement_functions();
std::span<const Function> cinematics_functions();

namespace takes {

inline constexpr Function::Parameter who{"who", Function::Takes::place, "", true};

constexpr Function::Parameter place(std::string_view name) {
  return {name, Function::Takes::place};
}
constexpr Function::Parameter text(std::string_view name) {
  return {name, Function::Takes::text};
}
constexpr Function::Parameter name_of(std::string_view kind) {
  return {kind, Function::Takes::text, kind};
}

}  // namespace takes

inline std::string_view as_letters(const AgentContext& context, Value value) {
  if (value.kind == ValueKind::text) return letters_of(context, value);
  context.fail(Fault::wrong_type);
  return {};
}

/// The index of a text that is written out somewhere. Only such a one can be handed to others.
inline Index as_known_text(const AgentContext& context, Value value) {
  if (value.is_text_in(TextHome::definitions)) return value.index();
  context.fail(Fault::passing_text);
  return empty_text;
}

/// The agent that an optional argument names, or else this one.
inline Index agent_or_self(const AgentContext& context, Value value) {
  const Index agent = value.kind == ValueKind::unset ? context.self : as_agent(context, value);
  if (agent == no_index) context.fail(Fault::not_an_agent);
  return agent == no_index ? context.self : agent;
}

/// The motor of that agent. One that has none seems to stand.
inline const Motor& motor_named(const AgentContext& context, Value who) {
  static constexpr Motor standing{.is_grounded = 1};
  const Motor* motor = motor_of(context.world(), agent_or_self(context, who));
  return motor != nullptr ? *motor : standing;
}

/// With '' for nobody.
inline Value agent_value(Index agent) {
  return agent == no_index ? Value::of_text(empty_text) : Value::of_agent(agent);
}

/// A position that is safe to search from.
inline Vec3 as_spot(const AgentContext& context, Value value) {
  const Vec3 position = as_position(context, value);
  if (glm::all(glm::lessThanEqual(glm::abs(position), Vec3(max_coordinate)))) return position;
  context.fail(Fault::out_of_range);
  return {};
}

inline float as_amount(const AgentContext& context, Value value, double least = -max_magnitude) {
  const double number = as_number(context, value);
  if (number >= least && number <= max_magnitude) return static_cast<float>(number);
  context.fail(Fault::out_of_range);
  return 0;
}

/// Where the row that a text names is in its list. no_index, and a fault, if there is none.
template <class Def>
Index row_named(const AgentContext& context, const std::vector<Def>& rows, Value name) {
  const Index row = index_by_id(rows, as_letters(context, name));
  if (row == no_index) context.fail(Fault::unknown_name);
  return row;
}

inline Index input_named(const AgentContext& context, Value name) {
  const std::vector<std::string>& inputs = context.definitions().rules.inputs;
  const auto found = std::ranges::find(inputs, as_letters(context, name));
  if (found == inputs.end()) context.fail(Fault::unknown_name);
  return found == inputs.end() ? 0 : static_cast<Index>(found - inputs.begin());
}

inline Index object_named(const AgentContext& context, Value name, ObjectKind kind) {
  const InternedName& object = as_object(context, name);
  if (object.kind != kind) context.fail(Fault::unknown_name);
  return object.kind == kind ? object.object : no_index;
}

inline Tags as_tags(const AgentContext& context, Value words) {
  Tags tags = 0;
  // Not `split`, which allocates.
  for (std::string_view rest = as_letters(context, words); !rest.empty();) {
    const std::size_t length = std::min(rest.find_first_of(tag_separators), rest.size());
    tags |= context.definitions().rules.tag(rest.substr(0, length));
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
  return tags;
}

/// Sends a stimulus to one agent, about a place.
inline void send_to(const AgentContext& context, Index agent, Value name, Vec3 about) {
  const Stimulus sent{.message = {as_known_text(context, name), context.self, no_index, about},
                      .propagation = Propagation::direct,
                      .recipient = agent};
  if (!context.faulted()) context.request(sent);
}

}  // namespace skulk
