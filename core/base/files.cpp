#include "core/base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "core/base/text.h"
#include "core/platform/process.h"

namespace skulk {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::error_code write_through_to_disk(const Path& path, std::string_view bytes) {
  const OpenFile file = open_stream(path, OpenMode::create);
  const bool written = file &&
                       (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                       flush_to_disk(file.get());
  return written ? std::error_code{} : last_error();
}

}  // namespace

Result<std::string> read_file(const Path& path, std::uintmax_t max_bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory)
    return failure("the file does not exist; {}", advice_on_missing(path));
  if (error) return failure("the file cannot be read ({})", error.message());
  if (size > max_bytes) {
    return failure("the file has {} MiB, over the limit of {} MiB; split it", size / mebibyte,
                   max_bytes / mebibyte);
  }
  std::string bytes(size, '\0');
  const OpenFile file = open_stream(path, OpenMode::read);
  if (!file || std::fread(bytes.data(), 1, bytes.size(), file.get()) != size)
    return failure("the file cannot be read ({})", last_error().message());
  return bytes;
}

tl::unexpected<std::string> write_failure() {
  return write_failure(last_error());
}

tl::unexpected<std::string> write_failure(std::error_code error) {
  if (error == std::errc::device_or_resource_busy)
    return failure("another program has the file open; close it there");
  return failure("the file cannot be written ({})", error.message());
}

Path relative_to(const Path& folder, const Path& path) {
  return resolved(path).lexically_relative(resolved(folder));
}

std::optional<Path> in_other_case(const Path& folder, const Path& relative) {
  std::error_code error;
  Path spelt;
  for (const Path& part : relative) {
    if (exists_as_spelt(folder / spelt / part)) {
      spelt /= part;
      continue;
    }
    std::optional<Path> match;
    for (fs::directory_iterator entry(folder / spelt, error), end; entry != end; entry.increment(error)) {
      const Path name = entry->path().filename();
      if (lower_case(name.string()) == lower_case(part.string()))
        match = std::min(name, match.value_or(name));
    }
    if (!match) return std::nullopt;
    spelt /= *match;
  }
  return spelt == relative ? std::nullopt : std::optional(spelt);
}

std::string advice_on_missing(const Path& path) {
  const std::optional<Path> other = in_other_case(".", path);
  return other ? fmt::format("there is {}, in another case", other->generic_string()) : "check its name";
}

bool lies_in(const Path& folder, const Path& path) {
  const Path inside = relative_to(folder, path);
  return !inside.empty() && *inside.begin() != "..";
}

Result<> check_local_path(const Path& path) {
  for (Path part = path; part.has_relative_path(); part = part.parent_path()) {
    if (is_link(part)) return failure("{} is a link; delete it", part.string());
    if (part.filename() == local_folder) break;
  }
  return {};
}

Result<> check_file_name(std::string_view name) {
  const auto is_forbidden = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos;
  };
  if (name.empty() || name.starts_with('.') || std::ranges::any_of(name, is_forbidden))
    return failure("{} cannot be a file's name; use letters, digits, spaces and dashes", in_quotes(name));
  const std::string stem = lower_case(trim(name.substr(0, name.find('.'))));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       stem[3] >= '1' && stem[3] <= '9';
  if (is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul")
    return failure("{} cannot be a file's name, since Windows keeps it for a device; choose another",
                   in_quotes(name));
  return {};
}

Result<> stage_file(const Path& target, const Path& temporary, std::string_view bytes) {
  std::error_code error;
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old))
    return failure("this is not a plain file; choose another name");
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return failure("the file is read-only; make it writable and try again");
  }
  fs::remove(temporary, ignored);
  fs::create_directories(target.parent_path(), error);
  if (!error) error = write_through_to_disk(temporary, bytes);
  if (!error && fs::exists(old)) copy_owner(target, temporary);
  if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
  if (!error) return {};
  fs::remove(temporary, ignored);
  return write_failure(error);
}

Result<> write_file(const Path& path, std::string_view bytes) {
  const Path target = resolved(path);
  const Path temporary =
      target.parent_path() / fmt::format(".{}.{}.tmp", target.filename().string(), process_id());
  if (Result<> staged = stage_file(target, temporary, bytes); !staged) return staged;
  const std::error_code error = replace_file(temporary, target);
  if (!error) {
    flush_folder(target.parent_path());
    return {};
  }
  std::error_code ignored;
  fs::remove(temporary, ignored);
  return write_failure(error);
}

}  // namespace skulk
