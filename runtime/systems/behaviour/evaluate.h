#pragma once

#include <optional>

#include "runtime/systems/context/agent_context.h"

// Running compiled expressions. A mistake sets the agent's fault, and gives a harmless value.
namespace skulk {

Value evaluate(const AgentContext& context, Index op);

/// A text that spells a number, true or false counts as that number.
std::optional<double> number_in(const AgentContext& context, Value value);
inline double as_number(const AgentContext& context, Value value) {
  if (value.kind == ValueKind::number) [[likely]]
    return value.number();
  if (const auto number = number_in(context, value)) return *number;
  context.fail(Fault::not_a_number);
  return 0;
}
/// The object that a value names. Its meaning is none if it names nothing.
const InternedName& as_object(const AgentContext& context, Value value);
inline bool as_truth(const AgentContext& context, Value value) {
  return as_number(context, value) != 0;
}
/// The position that a value stands for: a vector, an agent, or an object's id.
Vec3 as_position(const AgentContext& context, Value value);
/// The agent that a value names, or no_index.
Index as_agent(const AgentContext& context, Value value);

}  // namespace skulk
