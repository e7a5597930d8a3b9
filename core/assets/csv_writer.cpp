#include <algorithm>

#include <csv.h>

#include "core/assets/csv_file.h"
#include "core/assets/csv_header.h"

namespace skulk {
namespace {

std::string spell_cell(const Attribute& cell, const FileStyle& style) {
  if (cell.spelling) return *cell.spelling;
  std::string value = looks_like_formula(cell.value) ? '\'' + cell.value : cell.value;
  if (style.decimal_comma && parse_number(value)) return replace_all(value, ".", ",");
  if (value.find_first_of(std::string("\"\r\n") + style.delimiter) == std::string::npos &&
      trim(value) == value) {
    return value;
  }
  std::string text(value.size() * 2 + 2, '\0');
  text.resize(csv_write(text.data(), text.size(), value.data(), value.size()));
  return text;
}

}  // namespace

std::string spell_heading(const std::string& heading) {
  const std::size_t held = heading.find_first_of(";\t");
  return spell_cell({.value = heading}, {.delimiter = held == std::string::npos ? ',' : heading[held]});
}

std::string write_cells(const Cells& cells) {
  std::string text;
  for (const std::vector<std::string>& row : cells) {
    for (const std::string& cell : row)
      text.append(&cell == row.data() ? "" : "\t").append(spell_cell({.value = cell}, {.delimiter = '\t'}));
    text += '\n';
  }
  return text;
}

std::string write_csv(const ElementStore& store, const ParsedFile& file, LineMap* lines) {
  const Element& table = store[file.root];
  const std::string_view delimiter(&file.style.delimiter, 1);
  LineCountingText out;
  out += table.layout.before;
  if (lines != nullptr) (*lines)[table.handle] = out.line();
  out += table.layout.head;

  std::vector<std::string> columns = file.style.columns;
  for (const Handle row : table.children) {
    for (const Attribute& cell : store[row].attributes) {
      if (cell.spelling || std::ranges::count(columns, cell.name) > 0) continue;
      columns.push_back(cell.name);
      out += delimiter;
      out += spell_heading(cell.name);
    }
  }

  for (const Handle handle : table.children) {
    const Element& row = store[handle];
    out += row.layout.from_file ? row.layout.before : file.style.newline;
    if (lines != nullptr) (*lines)[handle] = out.line();
    // A short row stays short until it is edited.
    std::size_t width = columns.size();
    const bool untouched = row.layout.from_file && width == file.style.columns.size() &&
                           std::ranges::equal(row.attributes, std::span(columns).first(row.attributes.size()),
                                              [](const Attribute& cell, const std::string& column) {
                                                return cell.spelling && cell.name == column;
                                              });
    if (untouched) width = row.attributes.size();
    for (std::size_t i = 0; i < width; ++i) {
      if (i > 0) out += delimiter;
      if (const Attribute* cell = row.attribute(columns[i])) out += spell_cell(*cell, file.style);
    }
    out += row.layout.after;
  }
  out += table.layout.tail;
  return out.text();
}

}  // namespace skulk
