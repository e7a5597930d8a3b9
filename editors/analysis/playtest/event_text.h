#pragma once

#include "core/assets/project.h"
#include "editors/compiler/level/level_compiler.h"
#include "runtime/data/state/event_names.h"
#include "runtime/data/state/state.h"

namespace skulk {

/// The event's name in traces.
std::string_view name_of(EventKind kind);
/// Such as "reached point 2 of wall-walk".
std::string describe(const Definitions& definitions, const State& state, const Event& event);

/// Whether an event belongs in the log. Sounds and footsteps are too frequent to list.
bool is_worth_telling(const Definitions& definitions, const Event& event);

/// The node, state or transition at which a fault stopped an agent's brain, and why.
Diagnostic diagnose_fault(const Project& project, const Definitions& definitions, const SourceMap& sources,
                          Step when, const State& state, const Event& fault);

/// An agent's name, or "" for no_index.
std::string name_of_agent(const Definitions& definitions, const State& state, Index agent);

}  // namespace skulk
