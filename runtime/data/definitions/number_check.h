#pragma once

#include "core/base/enum_names.h"
#include "core/schema/property.h"
#include "runtime/data/definitions/nav_rules.h"

namespace skulk {

/// Whether every enum in a value is in range, and every float lies within ±max_magnitude. A float whose
/// default is infinite may also have that value.
template <class T>
bool has_sound_numbers(const T& value, const T& usual = {}) {
  if constexpr (std::is_same_v<T, float>) {
    return std::abs(value) <= max_magnitude || (std::isinf(usual) && value == usual);
  } else if constexpr (ListsChoices<T>) {
    return static_cast<std::size_t>(value) < enum_names<T>.size();
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || WrapsNumber<T> ||
                       std::is_same_v<T, std::string>) {
    return true;
  } else if constexpr (std::is_same_v<T, AreaCosts>) {
    return std::ranges::all_of(value, [](float cost) { return has_sound_numbers(cost, infinity); });
  } else if constexpr (std::is_same_v<T, Bounds>) {
    return value == Bounds() || has_sound_numbers(std::array{value.min, value.max});
  } else if constexpr (DynamicFields<T>) {
    return value.has_sound_numbers();
  } else if constexpr (HasFields<T>) {
    bool is_sound = true;
    for_each_field(value, usual, [&](const auto& field, const auto& its_default) {
      is_sound = is_sound && has_sound_numbers(field, its_default);
    });
    return is_sound;
  } else if constexpr (std::ranges::range<T>) {
    const typename T::value_type usual_item{};
    return std::ranges::all_of(value, [&](const auto& item) { return has_sound_numbers(item, usual_item); });
  } else {
    for (int part = 0; part < T::length(); ++part) {
      if (!has_sound_numbers(value[part], usual[part])) return false;
    }
    return true;
  }
}

}  // namespace skulk
