#pragma once

#include "core/assets/element.h"
#include "core/assets/text_file.h"

namespace skulk {

inline constexpr int max_xml_depth = 256;
/// The most elements plus attributes in one file. Limits memory use.
inline constexpr std::size_t max_xml_parts = 1'000'000;

/// Adds a file's elements to the store, each with its source text. On an error, adds nothing.
ReadResult read_xml(std::string_view bytes, ElementStore& store);

/// Serialises a file as UTF-8. Unedited parts come out exactly as they were read.
std::string write_xml(const ElementStore& store, const ParsedFile& file, LineMap* lines = nullptr);

}  // namespace skulk
