#pragma once

#include "runtime/data/definitions/definitions.h"

namespace skulk {

/// A compiled expression as a script would spell it. `brain` gives the names of keys and states.
std::string script_text(const Definitions& definitions, const BrainDef& brain, Index op);

/// The operands of an operation, in order.
std::vector<Index> operands_of(const Definitions& definitions, Index op);

/// Whether `op`, or any operation nested in it, passes a test.
bool any_op(const Definitions& definitions, Index op, const std::function<bool(Index)>& test);

}  // namespace skulk
