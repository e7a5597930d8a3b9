#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/handle.h"

namespace skulk {

enum class Severity : std::uint8_t { error, warning };

/// A problem in a designer's content.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;  ///< Relative to the project.
  int line = 1;
  std::string message;  ///< What is wrong, then how to mend it.
  Handle element = Handle::none;

  bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

bool has_errors(std::span<const Diagnostic> diagnostics);
/// Sorts by file and line, and drops repeats.
void tidy(Diagnostics& diagnostics);
/// "file:line: error: message", as compilers print it.
std::string to_string(const Diagnostic& diagnostic);

}  // namespace skulk
