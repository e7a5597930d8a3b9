#pragma once

#include <optional>

#include "runtime/world/turn.h"

// Running compiled expressions. A mistake sets the agent's fault, and gives a harmless value.
namespace skulk {

Value evaluate(const Turn& turn, Index op);

/// A text that spells a number, true or false counts as that number.
std::optional<double> number_in(const Turn& turn, Value value);
inline double as_number(const Turn& turn, Value value) {
  if (value.kind == ValueKind::number) [[likely]]
    return value.number();
  if (const auto number = number_in(turn, value)) return *number;
  turn.fail(Fault::not_a_number);
  return 0;
}
/// The object that a value names. Its meaning is none if it names nothing.
const TextDef& as_object(const Turn& turn, Value value);
inline bool as_truth(const Turn& turn, Value value) {
  return as_number(turn, value) != 0;
}
/// Where a vector, an agent, or the object with a text's id is.
Vec3 as_position(const Turn& turn, Value value);
/// The agent that a value names, or no_index.
Index as_agent(const Turn& turn, Value value);

}  // namespace skulk
