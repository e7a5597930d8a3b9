#include "editors/compiler/project/console.h"

#include <algorithm>

namespace skulk {

namespace {

/// MinGW's generic_string() would drop the first slash of //server/share.
std::string with_slashes(const Path& path) {
  std::string text = path.string();
  std::ranges::replace(text, static_cast<char>(Path::preferred_separator), '/');
  return text;
}

}  // namespace

bool print_diagnostics(Diagnostics diagnostics, const Path& folder, Console console) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.file = with_slashes(normal_path(folder / diagnostic.file));
    console.errors << to_string(diagnostic) << '\n';
  }
  return !has_errors(diagnostics);
}

int print_error(const Path& file, std::string message, Console console, int line) {
  print_diagnostics({{Severity::error, file.string(), line, std::move(message)}}, {}, console);
  return exit_problem;
}

}  // namespace skulk
