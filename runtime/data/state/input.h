#pragma once

#include <string>

#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

enum class InputKind : std::uint8_t {
  // The player's hands. Each of these takes the controls.
  move,   ///< position: the direction.
  steer,  ///< position: the direction as the camera sees it, with X to the right and Z ahead.
  look,   ///< position: an orbit's yaw and pitch.
  walk,   ///< position: a goal, to which the player finds the way.
  aim,    ///< position.
  press,  ///< name: the input.
  release,
  leave,  ///< Gives the controls up.
  // A designer's provocations.
  noise,   ///< name, position, and amount: its loudness.
  place,   ///< subject: an agent, or else the player; position; amount: its yaw.
  signal,  ///< subject: an object; name: the command.
  change,  ///< subject: an agent; name: an attribute, or else the first; amount.
  spawn,   ///< name: an archetype; position; amount: its yaw.
};

/// All that reaches a world from outside. The same inputs at the same steps give the same run. One that names
/// what is not there does nothing.
struct Input {
  InputKind kind = InputKind::move;
  std::string subject;
  std::string name;
  Vec3 position{};
  float amount = 0;
  SKULK_FIELDS(kind, subject, name, position, amount)
  bool operator==(const Input&) const = default;
};

/// What an input may tell an object, or call a noise, without the level's naming it.
inline constexpr std::array<std::string_view, 12> input_words{
    "noise", "on", "off", "open", "close", "toggle", "lock", "unlock", "start", "release", "stop", "reverse"};

}  // namespace skulk
