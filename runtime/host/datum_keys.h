#pragma once

#include "runtime/behaviour/keys.h"
#include "runtime/host/datum.h"

namespace skulk {

Datum datum_of(const Turn& turn, Value value);

/// A text lasts only until a key is given it.
Value value_of(const Turn& turn, const Datum& datum);

/// Sets a key between steps. A value that the key cannot take gives a fault, but does not stop the brain.
Fault set_from_outside(const Turn& turn, Index slot, const Datum& datum);

}  // namespace skulk
