#pragma once

#include <set>

#include <QtCore/qnamespace.h>

#include "runtime/systems/navmesh/nav_query.h"
#include "runtime/world/world.h"

namespace skulk {

// Works out which keys a player would hold. It only looks at the window's world; the test presses the keys.

using Keys = std::set<Qt::Key>;

inline constexpr Step steps_between_decisions = 6;

inline const Body& player_in(const World& world) {
  return world.state().bodies[world.loaded_level().lookup->player];
}

class Pilot {
 public:
  explicit Pilot(const World& world);

  /// Those that lead along the path, and the use key at a shut door.
  Keys keys_towards(const World& world, Vec3 goal);
  float distance(Vec3 from, Vec3 to);

 private:
  NavQuery navigation_;
};

struct Errand {
  Vec3 place{};
  bool uses = false;
};

/// The keys for each decision of a run that wins, found by trying gaits and waits on copies of the world, as
/// a player who reloads would. Empty if it finds none.
std::vector<Keys> plan_unseen(const World& start, std::span<const Errand> errands);

}  // namespace skulk
