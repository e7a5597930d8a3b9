#pragma once

#include "core/merging/versions.h"

namespace skulk {

/// Whose header and delimiter a merged table gets.
Branch styling_branch(const Versions& versions);
/// That branch's columns, less those that the other has removed, and then those that the other has added.
std::vector<std::string> merge_columns(const Versions& versions, Branch styled_by);
/// The header row for the columns, each with the heading that its branch gave it.
std::string merged_header(const Versions& versions, Branch styled_by,
                          const std::vector<std::string>& columns);

}  // namespace skulk
