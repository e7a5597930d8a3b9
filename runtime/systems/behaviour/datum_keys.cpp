#include "runtime/systems/behaviour/datum_keys.h"

#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/function_parts.h"

namespace skulk {

Datum datum_of(const AgentContext& context, Value value) {
  Datum datum{value.kind == ValueKind::list ? ValueKind::text : value.kind};
  if (datum.kind == ValueKind::number) datum.number = value.number();
  if (datum.kind == ValueKind::text) datum.text = letters_of(context, value);
  datum.agent = serial_of(context.world(), as_agent(context, value));
  const Meaning meaning = as_object(context, value).meaning;
  if (datum.kind == ValueKind::vector || datum.agent != no_index || meaning == Meaning::place ||
      meaning == Meaning::attachment)
    datum.vector = as_position(context, value);
  return datum;
}

Value value_of(const AgentContext& context, const Datum& datum) {
  switch (datum.kind) {
    case ValueKind::number: return Value::of_number(datum.number);
    case ValueKind::vector: return Value::of_vector(datum.vector);
    case ValueKind::text: return make_text(context, datum.text);
    case ValueKind::agent: return agent_value(agent_with_serial(context.world(), datum.agent));
    default: return {};
  }
}

Fault set_from_outside(const AgentContext& context, Index slot, const Datum& datum) {
  if (datum.kind == ValueKind::unset) {
    context.keys[slot] = {};
    context.key_writes[slot] = 0;
    return Fault::none;
  }
  const Fault before = std::exchange(context.mind.fault, Fault::none);
  store(context, slot, value_of(context, datum));
  return std::exchange(context.mind.fault, before);
}

}  // namespace skulk
