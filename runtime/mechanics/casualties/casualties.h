#pragma once

#include "runtime/data/state/mechanic_table.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

// The downed and the dead, who can be found, and the downed revived. To every other system, neither is alive.

struct Casualty {
  Ref<Identity> agent;
  Step dies = never;  ///< While it is downed. `never` once it is a corpse.
  std::uint8_t is_found = 0;
  SKULK_FIELDS(agent, dies, is_found)

  [[nodiscard]] bool is_downed() const { return dies != never; }
};
/// In the order in which they fell.
inline constexpr MechanicTable<Casualty> casualties{"casualties"};

bool is_downed(const State& state, Index agent);
/// The nearest friend within the radius who is downed, or no_index.
Index nearest_downed(const AgentContext& context, float radius);

Mechanic casualties_mechanic();

}  // namespace skulk
