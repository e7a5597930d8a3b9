#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/platform/files.h"

namespace skulk {

inline constexpr std::uintmax_t mebibyte = std::uintmax_t{1} << 20U;
inline constexpr std::uintmax_t max_document_bytes = 64 * mebibyte;

// Messages leave the path out, since a diagnostic already starts with it.
Result<std::string> read_file(const Path& path, std::uintmax_t max_bytes = max_document_bytes);

/// Writes a temporary file and renames it, so that a failure leaves the old file whole. It keeps the old
/// file's permissions, follows a symbolic link, and refuses a read-only file.
Result<> write_file(const Path& path, std::string_view bytes);
/// The first half of that: `temporary` is then ready to be renamed to `target`, which must be resolved.
Result<> stage_file(const Path& target, const Path& temporary, std::string_view bytes);

/// Absolute, and through any symbolic links.
Path resolved(const Path& path);
/// For a path that does not exist: the part of it below `folder` as the disk spells it, if only the case
/// differs.
std::optional<Path> in_other_case(const Path& folder, const Path& relative);
/// How to mend a path that does not exist.
std::string advice_on_missing(const Path& path);
/// Whether a path, once resolved, is a folder or lies in it.
bool lies_in(const Path& folder, const Path& path);

/// Where a project keeps what is written unasked: caches, journals and view state.
inline constexpr std::string_view local_folder = ".skulk";
/// Fails if a path leads through a link from that folder on. A project from elsewhere could point one at any
/// file.
Result<> check_local_path(const Path& path);

/// The reason that is in errno.
tl::unexpected<std::string> write_failure();

/// The earliest time there is, for a file that is missing.
inline std::filesystem::file_time_type time_written(const Path& path) {
  std::error_code missing;
  return last_write_time(path, missing);
}

}  // namespace skulk
