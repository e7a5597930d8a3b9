#pragma once

#include <CLI/CLI.hpp>

#include "core/base/text.h"
#include "core/schema/property.h"

namespace skulk {

/// Validates an option by the rules that the property has in a project file.
inline CLI::Validator valid_as(const PropertyDecl& property) {
  return {[&property](const std::string& text) {
            const auto value = property.parse(text);
            return value ? std::string() : value.error();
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
