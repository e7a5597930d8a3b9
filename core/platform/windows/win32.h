#pragma once

#include <memory>
#include <system_error>

#include <windows.h>

namespace skulk::win32 {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null for both of the values by which Windows says that it failed.
inline OwnedHandle owned(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace skulk::win32
