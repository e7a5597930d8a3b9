#pragma once

#include <set>

#include "core/assets/project.h"

namespace skulk {

/// How messages name an element: "route 'wall-walk'", "point 2 of route 'wall-walk'", "MoveTo".
std::string describe(const Project& project, Handle handle);

/// Gathers diagnostics, each of which starts with the name of its element.
class Report {
 public:
  explicit Report(const Project& project) : project(project) {}

  template <class... Args>
  void error(Handle handle, fmt::format_string<Args...> format, Args&&... args) {
    add(Severity::error, handle, fmt::format(format, std::forward<Args>(args)...));
  }
  template <class... Args>
  void warning(Handle handle, fmt::format_string<Args...> format, Args&&... args) {
    add(Severity::warning, handle, fmt::format(format, std::forward<Args>(args)...));
  }
  void add(Severity severity, Handle handle, std::string_view message, std::optional<QuickFix> fix = {});
  /// True if the document was read. Otherwise reports its read error, and returns false.
  bool readable(const Document& document);

  /// Returns the diagnostics, sorted and without duplicates.
  [[nodiscard]] Diagnostics finish();

  const Project& project;
  Diagnostics diagnostics;
  std::set<std::string, std::less<>> known_tags;  ///< check_tags fills it when first needed.
  std::map<std::string, std::set<std::string>, std::less<>> loose_names;  ///< By kind, for check_near_miss.
};

}  // namespace skulk
