#pragma once

#include <span>

#include "runtime/data/state/request.h"
#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// Changes the state serially, between the parallel phases of two steps.
class Commit {
 public:
  /// `navigation` has a query for each of the level's navmeshes.
  Commit(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, State& state)
      : loaded_level_(loaded_level),
        definitions_(loaded_level.definitions),
        navigation_(navigation),
        state_(state) {}

  void carry_out(const Request& request);

  /// Lands thrown objects, ends speeches, and lets corpses fall.
  void pass_time();
  /// Kills each agent that has perished, among `suspects` and those hurt in this step. Clears `suspects`.
  void bury(std::vector<Index>& suspects);

 private:
  void take(Index agent, const Stimulus& stimulus);
  void take(Index agent, const Delivery& delivery);
  void take(Index agent, const Claim& claim);
  void take(Index agent, const SharedKey& key);
  void take(Index agent, const Speech& speech);
  void take(Index agent, const Missile& missile);
  void take(Index agent, const ask::Change& change);
  void take(Index agent, const ask::Affect& affect);
  void take(Index agent, const ask::Release& release);
  void take(Index agent, const ask::Use& use);
  void take(Index agent, const ask::PushOpen& push);
  void take(Index agent, const ask::Cross& cross);
  void take(Index agent, const ask::Board& board);
  void take(Index agent, const ask::Notice& notice);
  void take(Index agent, const ask::Teleport& teleport);
  void take(Index agent, const ask::Forget& forget);
  void take(Index agent, const ask::TakePress& press);
  void take(Index agent, const ask::Show& show);
  void take(Index agent, const ask::Shove& shove);
  void take(Index agent, const MechanicRequest& change);
  void take(Index agent, const Obstacle& obstacle);
  void take(Index agent, const ask::RemoveObstacle& removal);
  void take(Index agent, const Shake& shake);

  const LoadedLevel& loaded_level_;
  const Definitions& definitions_;
  std::span<const NavQuery> navigation_;
  State& state_;
};

/// The agent with this name, living or not, or no_index.
Index agent_named(const Definitions& definitions, const State& state, std::string_view name);

}  // namespace skulk
