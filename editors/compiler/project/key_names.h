#pragma once

#include <array>
#include <string_view>

#include "core/assets/project.h"
#include "core/editing/transaction.h"

namespace skulk {

// The player's key bindings. Key names are case-insensitive.

inline constexpr std::array<std::string_view, 7> named_keys{"Space", "Shift",  "Ctrl", "Tab",
                                                            "Left",  "Middle", "Right"};
/// In the order of the project's movement keys. The arrow keys always move the player, and cannot be bound.
inline constexpr std::array<std::string_view, 4> arrow_keys{"Arrow up", "Arrow left", "Arrow down",
                                                            "Arrow right"};

bool is_key_name(std::string_view key);
/// A key's name on screen, such as "E" or "Left click".
std::string caption_of_key(std::string_view key);

struct Binding {
  Handle holder = Handle::none;  ///< An input, or the project for a movement key.
  const prop::Text* property = nullptr;
  std::string action;  ///< An input's id. Empty for a movement key.
  std::string label;
  std::string key;  ///< In lower case.
};

/// The four movement keys, and then the inputs.
std::vector<Binding> bindings_of(const Project& project);
/// If another binding already has `key`, the two swap keys.
void rebind(Transaction& edit, const Binding& binding, const std::string& key);
/// Adds an input with an unused name and an unused key.
Handle add_input(Transaction& edit);

}  // namespace skulk
