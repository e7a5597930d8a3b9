#include "runtime/world/mechanic_library.h"

#include "runtime/mechanics/casualties/casualties.h"
#include "runtime/mechanics/cover/cover.h"
#include "runtime/mechanics/hook/hook.h"
#include "runtime/mechanics/lure/lure.h"
#include "runtime/mechanics/marked_ground/marked_ground.h"
#include "runtime/mechanics/searching/searching.h"
#include "runtime/mechanics/shadow_walking/shadow_walking.h"
#include "runtime/mechanics/squads/squads.h"
#include "runtime/mechanics/trail/trail.h"
#include "runtime/mechanics/weapons/weapons.h"

namespace skulk {

std::span<const Mechanic> all_mechanics() {
  // A step calls them in this order. Add a new one at the end.
  static const std::array all{trail_mechanic(),    lure_mechanic(),           marked_ground_mechanic(),
                              hook_mechanic(),     shadow_walking_mechanic(), weapons_mechanic(),
                              cover_mechanic(),    casualties_mechanic(),     squads_mechanic(),
                              searching_mechanic()};
  return all;
}

namespace {

using TableKeys = std::vector<const MechanicTableKey*>;

TableKeys keys_in(TableKeys Mechanic::* tables) {
  TableKeys keys;
  for (const Mechanic& mechanic : all_mechanics())
    std::ranges::copy(mechanic.*tables, std::back_inserter(keys));
  return keys;
}

}  // namespace

template <>
MechanicTables::Keys MechanicTablesOf<Definitions>::keys() {
  static const TableKeys keys = keys_in(&Mechanic::definitions);
  return keys;
}

template <>
MechanicTables::Keys MechanicTablesOf<State>::keys() {
  static const TableKeys keys = keys_in(&Mechanic::state);
  return keys;
}

}  // namespace skulk
