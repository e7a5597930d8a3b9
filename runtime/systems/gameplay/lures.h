#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

struct LureSettings {
  Vec3 position{};
  Tags tags = 0;
  float range = 0;
  float chance = 0;
  float distance = 0;  ///< From the object to where those who are drawn stand.
  float turn = 0;      ///< Degrees between the directions that are tried.
};

/// Rolls for each in range who has not yet been tempted by this agent, and finds a place for those who are
/// drawn.
std::vector<LureRoll> roll_for_lure(const AgentContext& context, const LureSettings& lure);

}  // namespace skulk
