#pragma once

#include <string>

#include "runtime/data/base/value.h"

namespace skulk {

/// A value as a game gives or gets it. Unlike a Value, it holds its own letters. A list is a text.
struct Datum {
  ValueKind kind = ValueKind::unset;
  double number = 0;
  Vec3 vector{};           ///< Also where an agent is, or the object that a text names.
  Index agent = no_index;  ///< A serial.
  std::string text;
  SKULK_FIELDS(kind, number, vector, agent, text)
};

}  // namespace skulk
