#pragma once

#include <ostream>

#include "core/base/diagnostic.h"
#include "core/base/files.h"

namespace skulk {

inline constexpr int exit_fine = 0;
inline constexpr int exit_problem = 1;
inline constexpr int exit_usage = 2;

struct Console {
  std::ostream& out;
  std::ostream& errors;
};

/// Prints diagnostics with paths that lead from the current folder. True if none was an error.
bool print_diagnostics(Diagnostics diagnostics, const Path& folder, Console console);

/// Prints one error, and returns the exit status for it.
int print_error(const Path& file, std::string message, Console console, int line = 1);

}  // namespace skulk
