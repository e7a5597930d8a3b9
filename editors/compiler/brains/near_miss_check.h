#pragma once

#include "editors/compiler/project/report.h"

namespace skulk {

/// The kinds of name that one place gives and another asks for. A game may give more of each.
inline constexpr std::array<std::string_view, 3> loose_name_kinds{"stimulus", "claim", "squad key"};

/// Warns if nothing in the project gives this name, and something gives one that is spelt nearly alike.
void check_near_miss(Report& report, Handle element, std::string_view kind, std::string_view name);

}  // namespace skulk
