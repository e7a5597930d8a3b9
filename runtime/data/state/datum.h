#pragma once

#include <string>

#include "runtime/data/base/value.h"

namespace skulk {

/// A value passed to or from a game. Unlike a Value, it owns its text. A list is passed as a text.
struct Datum {
  ValueKind kind = ValueKind::unset;
  double number = 0;
  Vec3 vector{};           ///< Also the position of the agent or object that the value names.
  Index agent = no_index;  ///< The agent's Lifespan::serial.
  std::string text;
  SKULK_FIELDS(kind, number, vector, agent, text)
};

}  // namespace skulk
