#pragma once

#include "editors/compiler/level/playtest_compiler.h"
#include "runtime/world/world.h"

namespace skulk {

/// What a bot remembers between steps. Goals are hashes of ids, and agents serials, so it outlasts an edit.
struct BotState {
  Index bot = no_index;  ///< Among CompiledPlaytest::bots. no_index while none plays.
  Random random;
  Index foe = no_index;
  Step attacks_from = 0;
  Step flees_from = never;
  std::uint64_t goal = 0;
  Step goal_since = 0;
  std::vector<std::uint64_t> done;
  std::string held;       ///< The input that it is to release.
  std::string unreached;  ///< The id of a listed goal that it last gave up on.
  SKULK_FIELDS(bot, random, foe, attacks_from, flees_from, goal, goal_since, done, held, unreached)
};

/// Gives the inputs for the coming step, as a person at the controls could. It knows where its goals are, but
/// fights only what is in the player's view.
void play_as_bot(const CompiledPlaytest::Bot& bot, BotState& memory, World& world);

}  // namespace skulk
