#pragma once

#include <string>
#include <string_view>

namespace skulk {

/// Both texts in one, with git's markers around the lines in which they differ.
std::string mark_conflicts(std::string_view ours, std::string_view theirs, std::string_view newline);

}  // namespace skulk
