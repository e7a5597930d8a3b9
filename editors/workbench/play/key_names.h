#pragma once

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace skulk {

inline constexpr std::array<std::string_view, 7> named_keys{"Space", "Shift",  "Ctrl", "Tab",
                                                            "Left",  "Middle", "Right"};

/// Whether an input can be bound to it.
inline bool is_key_name(std::string_view key) {
  const std::string name = lower_case(trim(key));
  return name.size() == 1
             ? std::string_view("bcefghijklmnopqrtuvxyz0123456789").find(name[0]) != std::string_view::npos
             : std::ranges::count(named_keys, name, lower_case) > 0;
}

}  // namespace skulk
