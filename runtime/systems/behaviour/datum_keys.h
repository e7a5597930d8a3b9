#pragma once

#include "runtime/data/state/datum.h"
#include "runtime/systems/behaviour/keys.h"

namespace skulk {

Datum datum_of(const AgentContext& context, Value value);

/// A text in the result may be temporary: store it in a key to keep it.
Value value_of(const AgentContext& context, const Datum& datum);

/// Sets a key between steps. Returns a fault if the key cannot take the value, but does not stop the brain.
Fault set_from_outside(const AgentContext& context, Index slot, const Datum& datum);

}  // namespace skulk
