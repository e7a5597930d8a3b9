#pragma once

#include "app/cli/cli11.h"
#include "core/base/text.h"
#include "core/import/model_import.h"
#include "core/schema/property.h"
#include "editors/compiler/project/project_files.h"

namespace skulk {

/// Validates an option by the rules that the property has in a project file.
inline CLI::Validator valid_as(const PropertyDecl& property) {
  return {[&property](const std::string& text) {
            const auto value = property.parse(text);
            return value ? std::string() : value.error();
          },
          ""};
}

/// For a file that a command writes.
inline CLI::Validator safe_to_write() {
  return {[](const std::string& text) {
            std::error_code error;
            const Result<> safe = is_model_file(text) && exists(Path(text), error)
                                      ? failure("that would replace a model; choose another name")
                                      : check_output_path(text);
            return safe ? std::string() : safe.error();
          },
          ""};
}

inline CLI::Validator between(double min, double max) {
  return {[=](const std::string& text) {
            const auto number = parse_number(text);
            return number && *number >= min && *number <= max
                       ? std::string()
                       : fmt::format("{} is not a number from {} to {}", in_quotes(text), min, max);
          },
          ""};
}

}  // namespace skulk
