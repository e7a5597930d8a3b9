#pragma once

#include "editors/compiler/project/report.h"

namespace skulk {

/// The tags that something in the project has, with the factions' ids, in no order and with repeats.
std::vector<std::string> tags_in(const Project& project);

/// Warns of each of these tags that nothing in the project has, since it can never match.
void check_tags(Report& report, Handle element, std::string_view words);

}  // namespace skulk
