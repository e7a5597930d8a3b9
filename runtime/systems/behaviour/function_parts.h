#pragma once

#include "core/base/text.h"
#include "core/schema/property.h"
#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/context/agent_context.h"

namespace skulk {

// Helpers for writing script functions and nodes.

std::span<const Function> core_functions();
std::span<const Function> math_functions();
std::span<const Function> sense_functions();
std::span<const Function> gameplay_functions();
std::span<const Function> team_functions();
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
inline constexpr Function::Parameter tags{"tags", Function::Takes::text, "tag"};
constexpr Function::Parameter name_of(std::string_view kind) {
  return {kind, Function::Takes::text, kind};
}

}  // namespace takes

inline std::string_view as_letters(const AgentContext& context, Value value) {
  if (value.kind == ValueKind::text) return letters_of(context, value);
  context.fail(Fault::wrong_type);
  return {};
}

/// A text's index in Definitions::texts. Faults on a computed text, which cannot be passed to other agents.
inline Index as_known_text(const AgentContext& context, Value value) {
  if (value.is_text_in(TextHome::definitions)) return value.index();
  context.fail(Fault::passing_text);
  return empty_text;
}

/// The agent that an optional argument names, or the calling agent if it is left out.
inline Index agent_or_self(const AgentContext& context, Value value) {
  const Index agent = value.kind == ValueKind::unset ? context.self : as_agent(context, value);
  if (agent == no_index) context.fail(Fault::not_an_agent);
  return agent == no_index ? context.self : agent;
}

/// The motor of the agent that `who` names. An agent without one appears to be standing on the ground.
inline const Motor& motor_named(const AgentContext& context, Value who) {
  static constexpr Motor standing{.is_grounded = 1};
  const Motor* motor = motor_of(context.world(), agent_or_self(context, who));
  return motor != nullptr ? *motor : standing;
}

/// An agent as a Value, or '' for no_index.
inline Value agent_value(Index agent) {
  return agent == no_index ? Value::of_text(empty_text) : Value::of_agent(agent);
}

/// An agent's name for a remark. It is empty unless one is being taken down.
inline std::string witnessed_name(const AgentContext& context, Index agent) {
  return context.is_witnessed() ? name_of(context.definitions(), context.identities[agent]) : "";
}

/// Like as_position, but faults beyond max_coordinate, so the result is safe for spatial queries.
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

/// The index of the row whose id is `name`. Faults and returns no_index if there is none.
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
