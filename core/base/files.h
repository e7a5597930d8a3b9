#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace skulk {

using Path = std::filesystem::path;

inline constexpr std::uintmax_t mebibyte = std::uintmax_t{1} << 20U;
inline constexpr std::uintmax_t max_document_bytes = 64 * mebibyte;

// Messages leave the path out, since a diagnostic already starts with it.
Result<std::string> read_file(const Path& path, std::uintmax_t max_bytes = max_document_bytes);

/// Writes a temporary file and renames it, so that a failure leaves the old file whole. It keeps the old
/// file's permissions, follows a symbolic link, and refuses a read-only file.
Result<> write_file(const Path& path, std::string_view bytes);

/// The earliest time there is, for a file that is missing.
inline std::filesystem::file_time_type time_written(const Path& path) {
  std::error_code missing;
  return last_write_time(path, missing);
}

}  // namespace skulk
