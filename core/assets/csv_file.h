#pragma once

#include "core/assets/element.h"
#include "core/assets/text_file.h"

namespace skulk {

/// Reads a table as a "table" element with a "row" child for each row, whose attributes are its cells.
///
/// The header is the first row with a `key_column`, and sets the delimiter: comma, semicolon or tab. Titles
/// above it and blank rows are kept and ignored. Column names are put in lower case, with underscores between
/// words.
ReadResult read_csv(std::string_view bytes, std::string_view key_column, ElementStore& store);

/// Cells that have not been edited come out exactly as they were read.
std::string write_csv(const ElementStore& store, const ParsedFile& file, LineMap* lines = nullptr);

}  // namespace skulk
