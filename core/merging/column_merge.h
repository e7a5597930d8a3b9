#pragma once

#include "core/merging/versions.h"

namespace skulk {

/// The branch whose header and delimiter the merged table uses.
Branch styling_branch(const Versions& versions);
/// The columns of `styled_by`, minus those that the other branch removed, plus those that it added.
std::vector<std::string> merge_columns(const Versions& versions, Branch styled_by);
/// The header row for the columns, each with the heading that its branch gave it.
std::string merged_header(const Versions& versions, Branch styled_by,
                          const std::vector<std::string>& columns);

}  // namespace skulk
