#include "core/platform/files.h"

#include <cerrno>
#include <tuple>

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace skulk {

namespace fs = std::filesystem;

OpenFile open_stream(const Path& path, OpenMode mode) {
  const char* letters = mode == OpenMode::read ? "re" : mode == OpenMode::update ? "r+e" : "wxe";
  return {std::fopen(path.c_str(), letters), std::fclose};
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

void flush_folder(const Path& folder) {
  if (const OpenFile opened = open_stream(folder, OpenMode::read)) fsync(fileno(opened.get()));
}

std::error_code replace_file(const Path& from, const Path& to) {
  std::error_code error;
  rename(from, to, error);
  return error;
}

void copy_owner(const Path& from, const Path& to) {
  struct stat status{};
  // Only the superuser can give a file away, but anybody can give it to a group of their own.
  if (stat(from.c_str(), &status) == 0 && chown(to.c_str(), status.st_uid, status.st_gid) != 0)
    std::ignore = chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid);
}

std::error_code make_private(const Path& path) {
  std::error_code error;
  permissions(
      path, is_directory(path, error) ? fs::perms::owner_all : fs::perms::owner_read | fs::perms::owner_write,
      error);
  return error;
}

void lock_file(std::FILE* file) {
  flock(fileno(file), LOCK_EX);
}

bool try_lock_file(std::FILE* file) {
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

FolderLock lock_folder(const Path& folder) {
  OpenFile opened = open_stream(folder, OpenMode::read);
  if (opened) lock_file(opened.get());
  return opened;
}

bool is_still_linked(std::FILE* file) {
  struct stat status{};
  return fstat(fileno(file), &status) == 0 && status.st_nlink > 0;
}

Path normal_path(const Path& path) {
  return path.lexically_normal();
}

Path absolute_path(const Path& path) {
  std::error_code error;
  return normal_path(absolute(path, error));
}

Path resolved(const Path& path) {
  std::error_code error;
  const Path whole = absolute(path, error);
  const Path target = weakly_canonical(whole, error);
  return error ? whole : target;
}

bool is_link(const Path& path) {
  std::error_code missing;
  return is_symlink(path, missing);
}

bool exists_as_spelt(const Path& path) {
  std::error_code missing;
  return exists(path, missing);
}

fs::file_time_type time_written(const Path& path) {
  std::error_code missing;
  return last_write_time(path, missing);
}

}  // namespace skulk
