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
/// file's owner and permissions, follows a symbolic link, and refuses a read-only file.
Result<> write_file(const Path& path, std::string_view bytes);
/// The first half of `write_file`: writes `temporary`, ready to be renamed to `target`. `target` must be a
/// result of `resolved`.
Result<> stage_file(const Path& target, const Path& temporary, std::string_view bytes);

/// The way from `folder` to `path`, after resolving links in both. Empty if there is none, as between drives.
Path relative_to(const Path& folder, const Path& path);
/// If `relative` exists in `folder` only in different letter case, returns its spelling on disk.
std::optional<Path> in_other_case(const Path& folder, const Path& relative);
/// Advice to add to the error message for a missing file.
std::string advice_on_missing(const Path& path);
/// Whether `path` is `folder` or lies inside it, after resolving symbolic links.
bool lies_in(const Path& folder, const Path& path);

/// The folder in a project for automatically written files: caches, journals and view state.
inline constexpr std::string_view local_folder = ".skulk";
/// Fails if `local_folder`, or any part of `path` below it, is a symbolic link. An untrusted project could
/// use one to redirect writes to any file.
Result<> check_local_path(const Path& path);

/// The error for a failed write, with the reason taken from errno.
tl::unexpected<std::string> write_failure();
tl::unexpected<std::string> write_failure(std::error_code error);

/// Fails for a name that a file cannot have on Windows or on Linux, since projects move between them.
Result<> check_file_name(std::string_view name);

}  // namespace skulk
