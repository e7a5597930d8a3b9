#pragma once

#include "core/assets/project.h"
#include "editors/workbench/compile/level_compiler.h"
#include "runtime/world/state.h"

namespace skulk {

/// The event's name in traces.
std::string_view name_of(EventKind kind);
/// Such as "reached point 2 of wall-walk".
std::string describe(const Definitions& definitions, const State& state, const Event& event);

/// The node, state or transition at which a fault stopped an agent's brain, and why.
Diagnostic diagnose_fault(const Project& project, const Definitions& definitions, const SourceMap& sources,
                          Step when, const State& state, const Event& fault);

struct NotifyNames {
  std::string_view motion;
  std::string_view name;
};

NotifyNames notify_of(const Definitions& definitions, const State& state, const Event& notify);

}  // namespace skulk
