#pragma once

#include <span>
#include <string_view>

#include "runtime/data/base/value.h"

namespace skulk {

class AgentContext;

using Arguments = std::array<Value, 3>;

/// A function that expressions can call.
struct Function {
  enum class Takes : std::uint8_t { number, place, event, text, anything };
  struct Parameter {
    std::string_view name;  ///< Empty for an unused parameter slot.
    Takes takes = Takes::number;
    /// What a text argument must name, if anything: an attribute, an effect, an input, an archetype, an
    /// area-type, a zone, a prop or an object.
    std::string_view of;
    bool is_optional = false;
  };

  std::string_view name;
  std::array<Parameter, std::tuple_size_v<Arguments>> parameters;
  ValueKind gives = ValueKind::number;
  std::string_view help;
  Value (*run)(const AgentContext&, const Arguments&) = nullptr;
  bool has_effect = false;

  [[nodiscard]] std::size_t arity() const;
  [[nodiscard]] std::size_t least_arity() const;
  /// Such as "distance(a, b)".
  [[nodiscard]] std::string signature() const;
};

}  // namespace skulk
