#include "editors/compiler/project/console.h"

namespace skulk {

bool print_diagnostics(Diagnostics diagnostics, const Path& folder, Console console) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.file = (folder / diagnostic.file).lexically_normal().generic_string();
    console.errors << to_string(diagnostic) << '\n';
  }
  return !has_errors(diagnostics);
}

int print_error(const Path& file, std::string message, Console console, int line) {
  print_diagnostics({{Severity::error, file.string(), line, std::move(message)}}, {}, console);
  return exit_problem;
}

}  // namespace skulk
