#pragma once

#include <variant>

#include "runtime/data/definitions/camera_def.h"
#include "runtime/data/state/play_state.h"

namespace skulk {

// What an agent asks for during a step. The commit carries them out, in the order of the agents.
namespace ask {

struct Change {
  Index target = 0;
  Index attribute = 0;
  float amount = 0;
};
struct Affect {
  Index target = 0;
  Index effect = 0;
  Step at_least = 0;
};
struct Release {
  Index node = 0;
};
struct Use {
  Index prop = 0;
  bool switches = true;
};
struct PushOpen {
  Index door = 0;
};
struct Notice {
  Index prop = 0;
};
struct Teleport {
  Vec3 position{};
  float yaw = 0;
};
struct Forget {
  Index kind = 0;  ///< A text.
};
struct TakePress {
  Index input = 0;
};
struct Shove {
  Index target = 0;
  Vec3 velocity{};
};
struct EndTrail {
  bool is_closed = false;
};
struct EndLure {};
struct Show {
  enum class What : std::uint8_t { goal, notice, win, lose };
  What what = What::goal;
  Index text = 0;
};

}  // namespace ask

struct Request {
  using What = std::variant<Stimulus, Delivery, Claim, SharedKey, Speech, Missile, ask::Change, ask::Affect,
                            ask::Release, ask::Use, ask::PushOpen, ask::Notice, ask::Teleport, ask::Forget,
                            ask::TakePress, ask::Show, ask::Shove, TrailMark, ask::EndTrail, LureRoll,
                            ask::EndLure, Patch, Shake>;

  Index agent = 0;
  What what;
};

}  // namespace skulk
