#include "core/base/files.h"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>

#include <unistd.h>

namespace skulk {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::error_code write_through_to_disk(const Path& path, std::string_view bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "wbx"), std::fclose);
  const bool written = file &&
                       (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                       std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
  return written ? std::error_code{} : last_error();
}

}  // namespace

Result<std::string> read_file(const Path& path, std::uintmax_t max_bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory)
    return failure("the file does not exist; check its name");
  if (error) return failure("the file cannot be read ({})", error.message());
  if (size > max_bytes) {
    return failure("the file has {} MiB, over the limit of {} MiB; split it", size / mebibyte,
                   max_bytes / mebibyte);
  }
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    return failure("the file cannot be read ({})", last_error().message());
  }
  return bytes;
}

Result<> write_file(const Path& path, std::string_view bytes) {
  std::error_code error;
  std::error_code ignored;
  const Path target = fs::weakly_canonical(fs::absolute(path, ignored), error);
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old))
    return failure("this is not a plain file; choose another name");
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return failure("the file is read-only; make it writable and try again");
  }
  const Path temporary =
      target.parent_path() / fmt::format(".{}.{}.tmp", target.filename().string(), getpid());
  fs::remove(temporary, ignored);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (!error) error = write_through_to_disk(temporary, bytes);
  if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
  if (!error) fs::rename(temporary, target, error);
  if (!error) return {};
  fs::remove(temporary, ignored);
  return failure("the file cannot be written ({})", error.message());
}

}  // namespace skulk
