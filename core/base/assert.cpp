#include "core/base/assert.h"

#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>

namespace skulk {

void fail_assertion(const char* what, std::source_location where) {
  fmt::print(stderr, "{}:{}: a bug in Skulk: expected that {}\n", where.file_name(), where.line(), what);
  std::abort();
}

}  // namespace skulk
