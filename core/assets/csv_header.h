#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skulk {

/// The headings of a table's header row as they were typed, one for each column.
std::vector<std::string> read_headings(std::string_view header, char delimiter);
/// Quotes a heading that holds a comma, semicolon or tab, since the reader detects the delimiter from the
/// header row.
std::string spell_heading(const std::string& heading);

}  // namespace skulk
