#include "runtime/systems/behaviour/functions.h"

#include <algorithm>

#include <fmt/format.h>

namespace skulk {

std::size_t Function::arity() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(parameters, [](const Parameter& each) { return !each.name.empty(); }));
}

std::size_t Function::least_arity() const {
  return arity() - static_cast<std::size_t>(std::ranges::count_if(parameters, &Parameter::is_optional));
}

std::string Function::signature() const {
  std::string text = std::string(name) + '(';
  for (std::size_t i = 0; i < arity(); ++i)
    text.append(i > 0 ? ", " : "")
        .append(parameters[i].is_optional ? fmt::format("[{}]", parameters[i].name)
                                          : std::string(parameters[i].name));
  return text + ')';
}

}  // namespace skulk
