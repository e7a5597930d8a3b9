#include "core/platform/files.h"

#include <array>
#include <bit>
#include <cerrno>
#include <chrono>
#include <string>
#include <vector>

#include <fcntl.h>
#include <io.h>

#include "core/platform/windows/win32.h"

// These need windows.h first.
#include <sddl.h>

namespace skulk {
namespace {

using win32::last_error;
using win32::owned;
using win32::OwnedHandle;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE handle_of(std::FILE* file) {
  return std::bit_cast<HANDLE>(_get_osfhandle(_fileno(file)));
}

/// Opens a file or a folder only to ask about it. Links are followed.
OwnedHandle open_to_ask(const Path& path) {
  return owned(
      CreateFileW(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

bool names_a_share(const Path& path) {
  return Path(path).make_preferred().native().starts_with(LR"(\\)");
}

/// Windows lets nobody else read a locked range, so this locks a byte far beyond the end.
bool lock_far_byte(std::FILE* file, DWORD flags) {
  OVERLAPPED where{};
  where.OffsetHigh = MAXLONG;
  return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &where) != 0;
}

/// The folder's own entry for the path. Its name is empty if there is none.
WIN32_FIND_DATAW entry_of(const Path& path) {
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(path.c_str(), &entry);
  if (search != INVALID_HANDLE_VALUE) FindClose(search);
  return entry;
}

using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

/// The user's security identifier, as in S-1-5-21-1-2-3-1001.
std::wstring own_sid() {
  alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
  HANDLE token = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) == 0) return {};
  const OwnedHandle closer = owned(token);
  DWORD size = 0;
  wchar_t* text = nullptr;
  if (GetTokenInformation(token, TokenUser, user.data(), sizeof user, &size) == 0 ||
      ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &text) == 0)
    return {};
  const LocalMemory freer(text, LocalFree);
  return text;
}

}  // namespace

OpenFile open_stream(const Path& path, OpenMode mode) {
  const bool only_reads = mode == OpenMode::read;
  HANDLE handle =
      CreateFileW(path.c_str(), only_reads ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE, share_all, nullptr,
                  mode == OpenMode::create ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    errno = last_error().default_error_condition().value();
    return {nullptr, std::fclose};
  }
  const int descriptor = _open_osfhandle(std::bit_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
  return {_fdopen(descriptor, only_reads ? "rb" : "r+b"), std::fclose};
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void flush_folder(const Path& /*folder*/) {
  // replace_file has waited for the disk already.
}

std::error_code replace_file(const Path& from, const Path& to) {
  for (const ULONGLONG deadline = GetTickCount64() + 2000;; Sleep(10)) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
      return {};
    const std::error_code error = last_error();
    const bool is_in_use = error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
    if (!is_in_use) return error;
    if (GetTickCount64() > deadline) return std::make_error_code(std::errc::device_or_resource_busy);
  }
}

void copy_owner(const Path& from, const Path& to) {
  DWORD size = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> security(size);
  if (GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, security.data(), size, &size) != 0)
    SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, security.data());
}

std::error_code make_private(const Path& path) {
  // Nothing is inherited from above, and the user has full access, here and below.
  const std::wstring rule = L"D:P(A;OICI;FA;;;" + own_sid() + L")";
  PSECURITY_DESCRIPTOR security = nullptr;
  if (ConvertStringSecurityDescriptorToSecurityDescriptorW(rule.c_str(), SDDL_REVISION_1, &security,
                                                           nullptr) == 0)
    return last_error();
  const LocalMemory freer(security, LocalFree);
  return SetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, security) != 0 ? std::error_code()
                                                                                  : last_error();
}

void lock_file(std::FILE* file) {
  lock_far_byte(file, 0);
}

bool try_lock_file(std::FILE* file) {
  return lock_far_byte(file, LOCKFILE_FAIL_IMMEDIATELY) || GetLastError() != ERROR_LOCK_VIOLATION;
}

FolderLock lock_folder(const Path& folder) {
  // A folder has no bytes to lock, so a mutex takes its identity for a name.
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileInformationByHandle(open_to_ask(folder).get(), &facts) == 0) return nullptr;
  std::wstring name = L"skulk-folder";
  for (const DWORD part : {facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow})
    name += L'-' + std::to_wstring(part);
  HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
  if (mutex == nullptr) return nullptr;
  WaitForSingleObject(mutex, INFINITE);
  return {mutex, [](HANDLE held) {
            ReleaseMutex(held);
            CloseHandle(held);
          }};
}

bool is_still_linked(std::FILE* file) {
  FILE_STANDARD_INFO facts{};
  return GetFileInformationByHandleEx(handle_of(file), FileStandardInfo, &facts, sizeof facts) != 0 &&
         facts.DeletePending == 0 && facts.NumberOfLinks > 0;
}

Path normal_path(const Path& path) {
  if (!names_a_share(path)) return path.lexically_normal();
  // Here ".." stops at the share, and so cannot lead to another server.
  std::wstring name(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  name.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(name.size()), name.data(), nullptr));
  return name;
}

Path absolute_path(const Path& path) {
  std::error_code error;
  return normal_path(names_a_share(path) ? path : absolute(path, error));
}

Path resolved(const Path& path) {
  Path whole = absolute_path(path);
  Path existing = whole;
  OwnedHandle opened = open_to_ask(existing);
  while (!opened && existing.has_relative_path()) opened = open_to_ask(existing = existing.parent_path());
  std::wstring name(GetFinalPathNameByHandleW(opened.get(), nullptr, 0, 0), L'\0');
  name.resize(GetFinalPathNameByHandleW(opened.get(), name.data(), static_cast<DWORD>(name.size()), 0));
  // It starts with \\?\ and a drive. A share has no drive there, and so keeps the path that it was given.
  if (name.size() < 6 || name[5] != L':') return whole;
  const Path target = name.substr(4);
  return existing == whole ? target : target / whole.lexically_relative(existing);
}

bool is_link(const Path& path) {
  // A placeholder of a cloud drive is a reparse point too, but stands for no other name.
  const WIN32_FIND_DATAW entry = entry_of(path);
  return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

bool exists_as_spelt(const Path& path) {
  const Path name = path.filename();
  if (name.empty() || name == "." || name == "..") return open_to_ask(path) != nullptr;
  return name.native() == static_cast<const wchar_t*>(entry_of(path).cFileName);
}

std::filesystem::file_time_type time_written(const Path& path) {
  using Time = std::filesystem::file_time_type;
  FILE_BASIC_INFO facts{};
  if (GetFileInformationByHandleEx(open_to_ask(path).get(), FileBasicInfo, &facts, sizeof facts) == 0)
    return Time::min();
  using namespace std::chrono;  // NOLINT(google-build-using-namespace)
  const duration<std::int64_t, std::ratio<1, 10'000'000>> since_1601(facts.LastWriteTime.QuadPart);
  return file_clock::from_sys(sys_days(1601y / January / 1) + since_1601);
}

}  // namespace skulk
