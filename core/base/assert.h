#pragma once

#include <source_location>

namespace skulk {

[[noreturn]] void fail_assertion(const char* what, std::source_location where);

/// Stops the program on a bug, in every build type. Content problems are diagnostics instead.
inline void expect(bool holds, const char* what,
                   std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    fail_assertion(what, where);
  }
}

}  // namespace skulk
