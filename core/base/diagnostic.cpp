#include "core/base/diagnostic.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

namespace skulk {

bool has_errors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::any_of(diagnostics,
                             [](const Diagnostic& each) { return each.severity == Severity::error; });
}

void tidy(Diagnostics& diagnostics) {
  const auto place = [](const Diagnostic& each) {
    return std::tie(each.file, each.line, each.element, each.message);
  };
  std::ranges::sort(diagnostics, {}, [&](const Diagnostic& each) {
    return std::tuple_cat(place(each), std::tie(each.severity));
  });
  const auto repeats = std::ranges::unique(diagnostics, {}, place);
  diagnostics.erase(repeats.begin(), repeats.end());
}

std::string to_string(const Diagnostic& diagnostic) {
  return fmt::format("{}:{}: {}: {}", diagnostic.file, diagnostic.line,
                     diagnostic.severity == Severity::error ? "error" : "warning", diagnostic.message);
}

}  // namespace skulk
