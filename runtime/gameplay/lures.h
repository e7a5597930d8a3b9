#pragma once

#include "runtime/world/turn.h"

namespace skulk {

struct Bait {
  Vec3 position{};
  Tags tags = 0;
  float range = 0;
  float chance = 0;
  float distance = 0;  ///< From the object to where those who are drawn stand.
  float turn = 0;      ///< Degrees between the directions that are tried.
};

/// Rolls for each in range who has not yet been tempted by this agent, and finds a place for those who are
/// drawn.
std::vector<Temptation> tempt(const Turn& turn, const Bait& bait);

}  // namespace skulk
