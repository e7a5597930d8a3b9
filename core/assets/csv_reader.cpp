#include <algorithm>

#include <csv.h>

#include "core/assets/csv_file.h"
#include "core/assets/csv_header.h"

namespace skulk {
namespace {

constexpr std::size_t max_columns = 1024;
constexpr std::size_t max_cells = 1'000'000;

struct CsvCell {
  std::string value;
  std::string_view spelling;
};

struct CsvRecord {
  std::size_t begin = 0;
  std::size_t end = 0;  ///< Before the line break.
  std::vector<CsvCell> cells;
};

/// Feeds libcsv a byte at a time, which is the only way to learn where each cell lies.
class RecordScanner {
 public:
  RecordScanner(std::string_view text, char delimiter, bool keeps_blanks = false)
      : delimiter(delimiter), text_(text), keeps_blanks_(keeps_blanks) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    cell_begin_ = open_.begin = at_ = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    // A paste, which keeps its blank rows, has a limit of its own.
    for (; at_ < text.size() && (keeps_blanks || cell_count <= max_cells); ++at_)
      csv_parse(&parser, &text[at_], 1, on_cell, on_record, this);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, on_cell, on_record, this) != 0) open_quote = cell_begin_;
    csv_free(&parser);
  }

  char delimiter;
  std::vector<CsvRecord> records;
  std::optional<std::size_t> open_quote;
  std::size_t cell_count = 0;  ///< The scan stops once it is past the limit.

 private:
  static void on_cell(void* data, std::size_t size, void* context) {
    auto& self = *static_cast<RecordScanner*>(context);
    std::string value = size == 0 ? std::string() : std::string(static_cast<const char*>(data), size);
    if (value.starts_with('\'') && looks_like_formula(value.substr(1))) value.erase(0, 1);
    self.open_.cells.push_back(
        {std::move(value), self.text_.substr(self.cell_begin_, self.at_ - self.cell_begin_)});
    ++self.cell_count;
    self.cell_begin_ = self.at_ + 1;
  }

  static void on_record(int /*terminator*/, void* context) {
    auto& self = *static_cast<RecordScanner*>(context);
    self.open_.end = self.at_;
    const bool ends_crlf = self.at_ > 0 && self.text_.substr(self.at_ - 1, 2) == "\r\n";
    if ((self.keeps_blanks_ && !ends_crlf) || std::ranges::any_of(self.open_.cells, [](const CsvCell& cell) {
          return !trim(cell.value).empty();
        })) {
      self.records.push_back(std::move(self.open_));
    }
    self.cell_begin_ = self.at_ + 1;
    self.open_ = {.begin = self.cell_begin_};
  }

  std::string_view text_;
  bool keeps_blanks_;
  std::size_t at_ = 0;
  std::size_t cell_begin_ = 0;
  CsvRecord open_;
};

/// Where the comma separates nothing, "1,5" is a number. With tabs, "1,500" could be either, and is left for
/// checking to report.
bool has_decimal_comma(std::string_view value, char delimiter) {
  value = trim(value);
  const std::size_t comma = value.find(',');
  if (delimiter == ',' || comma == std::string_view::npos || !parse_number(replace_all(value, ",", ".")))
    return false;
  return delimiter == ';' || value.size() - comma != 4;
}

ReadResult build_table(std::string_view text, std::span<const CsvRecord> records, char delimiter,
                       ElementStore& store) {
  const auto error_at = [&](const CsvRecord& record, std::string message) {
    return tl::unexpected(ReadError{1 + count_line_breaks(text.substr(0, record.begin)), std::move(message)});
  };
  const CsvRecord& header = records.front();
  const auto rows = records.subspan(1);
  if (header.cells.size() > max_columns) {
    return error_at(header, fmt::format("the table has more than {} columns; remove some", max_columns));
  }
  FileStyle style{.newline = newline_of(text.substr(header.end)), .delimiter = delimiter};
  int unnamed = 0;
  for (const CsvCell& cell : header.cells) {
    std::string name = column_name(cell.value);
    if (std::ranges::count(style.columns, name) > 0) {
      return error_at(header, fmt::format("there are two columns named {}; remove one", in_quotes(name)));
    }
    // No heading gives a name with a space, and this one stays when named columns come and go.
    style.columns.push_back(name.empty() ? fmt::format("#{} unnamed column", ++unnamed) : std::move(name));
  }
  for (const CsvRecord& record : rows) {
    for (std::size_t i = style.columns.size(); i < record.cells.size(); ++i) {
      if (trim(record.cells[i].value).empty()) continue;
      return error_at(
          record, fmt::format("this row has {} cells and the header has {}; put quotes around a cell that "
                              "holds the separator, and write decimals with a point",
                              record.cells.size(), style.columns.size()));
    }
  }

  auto table = std::make_shared<Element>(Element{.handle = store.new_handle(), .tag = "table"});
  table->layout = {.from_file = true,
                   .before = std::string(text.substr(0, header.begin)),
                   .head = std::string(text.substr(header.begin, header.end - header.begin)),
                   .tail = std::string(text.substr(records.back().end))};
  std::size_t previous_end = header.end;
  for (const CsvRecord& record : rows) {
    auto row = std::make_shared<Element>(
        Element{.handle = store.new_handle(), .parent = table->handle, .tag = "row"});
    row->layout = {.from_file = true,
                   .before = std::string(text.substr(previous_end, record.begin - previous_end))};
    previous_end = record.end;
    for (std::size_t i = 0; i < record.cells.size(); ++i) {
      const CsvCell& cell = record.cells[i];
      if (i >= style.columns.size()) {
        row->layout.after.append(1, delimiter).append(cell.spelling);
        continue;
      }
      const std::size_t decimals = cell.value.find(',');
      const bool is_grouped = delimiter != ',' && decimals != std::string::npos &&
                              looks_like_thousands(std::string_view(cell.value).substr(0, decimals)) &&
                              has_decimal_comma(replace_all(cell.value, ".", ""), ';');
      const bool comma = is_grouped || has_decimal_comma(cell.value, delimiter);
      style.decimal_comma = style.decimal_comma || comma;
      row->attributes.push_back(
          {.name = style.columns[i],
           .value = comma ? replace_all(replace_all(cell.value, ".", ""), ",", ".") : cell.value,
           .spelling = std::string(cell.spelling)});
    }
    table->children.push_back(row->handle);
    store.swap(row->handle, row);
  }
  store.swap(table->handle, table);
  return ParsedFile{table->handle, std::move(style)};
}

}  // namespace

std::string column_name(std::string_view heading) {
  std::string name;
  for (const std::string_view word : split(trim(heading), " \t\r\n-_"))
    name.append(name.empty() ? "" : "_").append(word);
  return lower_case(name);
}

bool looks_like_thousands(std::string_view text) {
  text = trim(text);
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::vector<std::string_view> groups = split(text, ".");
  return groups.size() > 1 && groups[0].size() <= 3 && text[0] != '0' && text[0] != '.' &&
         text.find_first_not_of("0123456789.") == std::string_view::npos &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3; });
}

bool looks_like_formula(std::string_view value) {
  value = trim(value.substr(std::min(value.find_first_not_of('\''), value.size())));
  return !value.empty() && std::string_view("=+-@").find(value[0]) != std::string_view::npos &&
         !parse_numbers(value);
}

Cells read_cells(std::string_view text) {
  Cells cells;
  for (const RecordScanner scanner(text, '\t', true); const CsvRecord& record : scanner.records) {
    std::vector<std::string>& row = cells.emplace_back();
    for (const CsvCell& cell : record.cells)
      row.push_back(has_decimal_comma(cell.value, '\t') ? replace_all(cell.value, ",", ".") : cell.value);
    if (row.empty()) row.emplace_back();
  }
  return cells;
}

std::vector<std::string> read_headings(std::string_view header, char delimiter) {
  std::vector<std::string> headings;
  for (const RecordScanner scanner(header, delimiter); const CsvRecord& record : scanner.records) {
    for (const CsvCell& cell : record.cells) headings.push_back(cell.value);
  }
  return headings;
}

ReadResult read_csv(std::string_view bytes, std::string_view key_column, ElementStore& store) {
  const auto text = to_utf8(bytes, Encoding::utf8);
  if (!text) return tl::unexpected(text.error());
  const auto is_header = [&](const CsvRecord& record) {
    return std::ranges::any_of(record.cells,
                               [&](const CsvCell& cell) { return column_name(cell.value) == key_column; });
  };
  // A cell such as "see name, id, speed" is a header by another delimiter, so the earliest header wins.
  std::optional<RecordScanner> table;
  for (const char delimiter : {',', ';', '\t'}) {
    RecordScanner scanner(*text, delimiter);
    if (scanner.cell_count > max_cells)
      return tl::unexpected(
          ReadError{1, fmt::format("the table has more than {} cells; remove some rows", max_cells)});
    const auto header = std::ranges::find_if(scanner.records, is_header);
    if (header == scanner.records.end() || (table && table->records[0].begin <= header->begin)) continue;
    const bool has_title = header != scanner.records.begin();
    scanner.records.erase(scanner.records.begin(), header);
    table = std::move(scanner);
    if (!has_title) break;
  }
  if (!table) {
    return tl::unexpected(
        ReadError{1, fmt::format("the table has no column named {}; add a header row, with commas, "
                                 "semicolons or tabs between the names",
                                 in_quotes(key_column))});
  }
  if (table->open_quote) {
    return tl::unexpected(ReadError{1 + count_line_breaks(text->substr(0, *table->open_quote)),
                                    "a quote opens here and never closes; add the closing quote"});
  }
  return build_table(*text, table->records, table->delimiter, store);
}

}  // namespace skulk
