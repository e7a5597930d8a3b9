#include "core/merging/column_merge.h"

#include <algorithm>
#include <map>

#include "core/assets/csv_header.h"

namespace skulk {
namespace {

ThreeWay<std::string> headers_of(const Versions& versions) {
  return versions.files.map([&](const ParsedFile& file) { return versions.store[file.root].layout.head; });
}

bool has_column(const ParsedFile& file, const std::string& column) {
  return std::ranges::count(file.style.columns, column) > 0;
}

}  // namespace

Branch styling_branch(const Versions& versions) {
  // A header of one column shows no delimiter, so it is read with commas.
  for (const Branch branch : both_branches) {
    if (versions.files[branch].style.columns.size() == 1 && versions.files.base.style.columns.size() > 1)
      return branch;
  }
  return headers_of(versions).winner();
}

std::vector<std::string> merge_columns(const Versions& versions, Branch styled_by) {
  const ParsedFile& base = versions.files.base;
  const ParsedFile& styled = versions.files[styled_by];
  const ParsedFile& other = versions.files[other_than(styled_by)];
  std::vector<std::string> columns;
  for (const std::string& column : styled.style.columns) {
    if (!has_column(base, column) || has_column(other, column)) columns.push_back(column);
  }
  for (const std::string& column : other.style.columns) {
    if (!has_column(base, column) && !has_column(styled, column)) columns.push_back(column);
  }
  return columns;
}

std::string merged_header(const Versions& versions, Branch styled_by,
                          const std::vector<std::string>& columns) {
  const ThreeWay<std::string> headers = headers_of(versions);
  std::map<std::string, std::string> headings;
  for (const Branch branch : {styled_by, other_than(styled_by)}) {
    const FileStyle& style = versions.files[branch].style;
    const std::vector<std::string> typed = read_headings(headers[branch], style.delimiter);
    for (std::size_t i = 0; i < std::min(typed.size(), style.columns.size()); ++i)
      headings.emplace(style.columns[i], typed[i]);
  }
  // If columns have only been added, the header keeps its text.
  const FileStyle& style = versions.files[styled_by].style;
  const bool is_kept = std::ranges::mismatch(style.columns, columns).in1 == style.columns.end();
  std::string header = is_kept ? headers[styled_by] : "";
  for (std::size_t i = is_kept ? style.columns.size() : 0; i < columns.size(); ++i)
    header.append(i == 0 ? 0 : 1, style.delimiter).append(spell_heading(headings[columns[i]]));
  return header;
}

}  // namespace skulk
