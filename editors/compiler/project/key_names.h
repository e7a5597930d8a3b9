#pragma once

#include <array>
#include <string_view>

#include "core/assets/project.h"
#include "core/editing/transaction.h"

namespace skulk {

// Which keys do what for the player. Names are compared in any case.

inline constexpr std::array<std::string_view, 7> named_keys{"Space", "Shift",  "Ctrl", "Tab",
                                                            "Left",  "Middle", "Right"};
/// In the order of the project's movement keys. They always move, and cannot be bound.
inline constexpr std::array<std::string_view, 4> arrow_keys{"Arrow up", "Arrow left", "Arrow down",
                                                            "Arrow right"};

bool is_key_name(std::string_view key);
/// As the screen shows it, such as "E" or "Left click".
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
/// Any other that has the key gets this one's in exchange.
void rebind(Transaction& edit, const Binding& binding, const std::string& key);
/// With a name and a key that no other has.
Handle add_input(Transaction& edit);

}  // namespace skulk
