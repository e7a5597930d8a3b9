#pragma once

#include "core/assets/element.h"
#include "core/assets/text_file.h"

namespace skulk {

inline constexpr int max_xml_depth = 256;
/// Elements and attributes together. It bounds the memory that a file takes.
inline constexpr std::size_t max_xml_parts = 1'000'000;

/// Adds a file's elements to the store, each with its source text. On an error, adds nothing.
ReadResult read_xml(std::string_view bytes, ElementStore& store);

/// As UTF-8. What has not been edited comes out exactly as it was read.
std::string write_xml(const ElementStore& store, const ParsedFile& file, LineMap* lines = nullptr);

}  // namespace skulk
