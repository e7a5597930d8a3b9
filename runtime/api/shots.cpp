#include "runtime/api/shots.h"

#include "runtime/api/registry.h"
#include "runtime/mechanics/weapons/weapons.h"

using namespace skulk;
using namespace skulk::api;

static_assert(static_cast<int>(ShotMark::Kind::blast) == SKULK_SHOT_BLAST);

void api::add_latest_shots(Session& session, std::vector<skulk_shot>& shots) {
  const Definitions& level = session.definitions();
  for (const ShotMark& mark : shot_marks.in(session.state())) {
    const WeaponDef* weapon = mark.step == session.state().step ? weapon_called(level, mark.weapon) : nullptr;
    if (weapon != nullptr)
      shots.push_back({static_cast<skulk_shot_kind>(mark.kind), session.lend(level.texts[mark.weapon].text),
                       session.handles.of(mark.shooter), session.handles.of(mark.victim), to_c(mark.from),
                       to_c(mark.to), to_c(mark.velocity), weapon->damage, weapon->blast,
                       weapon->kind == WeaponKind::lobbed});
  }
}

skulk_result skulk_list_shots(skulk_world world, skulk_shot* shots, uint32_t capacity, uint32_t* count) {
  return in_world(world, [&](const Session& session) {
    Listing list(shots, capacity, count);
    for (const skulk_shot& shot : session.shots()) list.add(shot);
  });
}

skulk_result skulk_resolve_hits(skulk_world world, const char* weapon, bool by_game) {
  return in_world(world, [&](Session& session) {
    std::vector<std::string> names;
    for (const WeaponDef& each : weapons.in(session.definitions()))
      names.push_back(session.definitions().texts[each.id].text);
    if (weapon != nullptr) names = {names[given_row(names, std::identity(), weapon, "weapon")]};
    for (const std::string& name : names)
      session.carry_out({WorldCommand::Kind::tell_mechanics, name,
                         std::string(by_game ? game_resolves_hits : skulk_resolves_hits)});
  });
}
