#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace skulk {

using Path = std::filesystem::path;

/// For the runtime, whose game may use any code page. Skulk's own programs use UTF-8, and need no conversion.
inline Path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class OpenMode {
  read,
  update,
  create,  ///< Fails if the file exists.
};

/// Binary, and not passed on to child processes. The file can be renamed or deleted while it is open. Null if
/// it cannot be opened, with the reason in errno.
OpenFile open_stream(const Path& path, OpenMode mode);

/// Waits until what was written is on the disk. False, with the reason in errno, if that fails.
bool flush_to_disk(std::FILE* file);

/// Waits until a folder's list of files is on the disk, so that a rename in it survives a power cut. Some
/// file systems cannot do that, so a failure is ignored.
void flush_folder(const Path& folder);

/// Renames `from` to `to` in one step. Windows refuses while another program has either open, as a virus
/// scanner does after each write, so there it tries for two seconds.
std::error_code replace_file(const Path& from, const Path& to);

/// Gives a file another's owner and group, or as much of that as the user may. On Windows, its access list.
void copy_owner(const Path& from, const Path& to);

/// Closes a file or folder to other users.
std::error_code make_private(const Path& path);

/// Waits for a lock that other processes respect. It lasts until the file is closed, and stops no reading.
void lock_file(std::FILE* file);

/// Like `lock_file`, but does not wait. False only if the lock is already held elsewhere.
bool try_lock_file(std::FILE* file);

/// Release it on the thread that took it.
using FolderLock = std::shared_ptr<void>;
/// Waits for a lock that other processes respect. Null if the folder cannot be locked.
FolderLock lock_folder(const Path& folder);

/// False if an open file has been deleted from the disk.
bool is_still_linked(std::FILE* file);

// MinGW's std::filesystem knows no links, takes \\server\share for a folder of the current drive, and has
// whole seconds for times. The rest stand in for it.

/// Without "." and "..". The disk is not asked.
Path normal_path(const Path& path);

/// The same, and from the root.
Path absolute_path(const Path& path);

/// The absolute path, with symbolic links and junctions resolved. The file need not exist.
Path resolved(const Path& path);

/// Whether the path itself is a symbolic link or a junction.
bool is_link(const Path& path);

/// Whether the file exists, and the last part of its path has the same letter case as on the disk.
bool exists_as_spelt(const Path& path);

/// A file's modification time, or the earliest possible time if the file is missing.
std::filesystem::file_time_type time_written(const Path& path);

}  // namespace skulk
