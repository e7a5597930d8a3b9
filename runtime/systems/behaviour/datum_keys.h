#pragma once

#include "runtime/data/state/datum.h"
#include "runtime/systems/behaviour/keys.h"

namespace skulk {

Datum datum_of(const AgentContext& context, Value value);

/// A text lasts only until a key is given it.
Value value_of(const AgentContext& context, const Datum& datum);

/// Sets a key between steps. A value that the key cannot take gives a fault, but does not stop the brain.
Fault set_from_outside(const AgentContext& context, Index slot, const Datum& datum);

}  // namespace skulk
