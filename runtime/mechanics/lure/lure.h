#pragma once

#include "runtime/data/state/mechanic_table.h"
#include "runtime/systems/context/agent_context.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

// Each agent that enters a lure's range has one chance of being drawn to it.

/// Whether a lure drew one agent. The roll is kept for as long as the lure runs.
struct LureRoll {
  Ref<Identity> source;  ///< The agent whose Lure node runs.
  Ref<Identity> agent;
  std::uint8_t is_drawn = 0;
  Vec3 spot{};  ///< Where the agent is to stand, if it is drawn.
  SKULK_FIELDS(source, agent, is_drawn, spot)
};

/// Sorted by agent.
inline constexpr MechanicTable<LureRoll> lure_rolls{"lure_rolls", "temptations"};

struct LureSettings {
  Vec3 position{};
  Tags tags = 0;
  float range = 0;
  float chance = 0;
  float distance = 0;  ///< Metres from the lure to where drawn agents stand.
  float turn = 0;      ///< Degrees between the directions that are tried.
};

/// Rolls for each agent in range that this lure has not yet rolled for, and finds a spot for each one drawn.
std::vector<LureRoll> roll_for_lure(const AgentContext& context, const LureSettings& lure);

Mechanic lure_mechanic();

}  // namespace skulk
