#include "runtime/host/datum_keys.h"

#include "runtime/behaviour/evaluate.h"
#include "runtime/behaviour/function_parts.h"

namespace skulk {

Datum datum_of(const Turn& turn, Value value) {
  Datum datum{value.kind == ValueKind::list ? ValueKind::text : value.kind};
  if (datum.kind == ValueKind::number) datum.number = value.number();
  if (datum.kind == ValueKind::text) datum.text = letters_of(turn, value);
  datum.agent = serial_of(turn.world(), as_agent(turn, value));
  const Meaning meaning = as_object(turn, value).meaning;
  if (datum.kind == ValueKind::vector || datum.agent != no_index || meaning == Meaning::place ||
      meaning == Meaning::attachment)
    datum.vector = as_position(turn, value);
  return datum;
}

Value value_of(const Turn& turn, const Datum& datum) {
  switch (datum.kind) {
    case ValueKind::number: return Value::of_number(datum.number);
    case ValueKind::vector: return Value::of_vector(datum.vector);
    case ValueKind::text: return make_text(turn, datum.text);
    case ValueKind::agent: return agent_value(agent_with_serial(turn.world(), datum.agent));
    default: return {};
  }
}

Fault set_from_outside(const Turn& turn, Index slot, const Datum& datum) {
  if (datum.kind == ValueKind::unset) {
    turn.keys[slot] = {};
    turn.key_writes[slot] = 0;
    return Fault::none;
  }
  const Fault before = std::exchange(turn.mind.fault, Fault::none);
  store(turn, slot, value_of(turn, datum));
  return std::exchange(turn.mind.fault, before);
}

}  // namespace skulk
