#include "tests/editors/qt/pilot.h"

#include <map>

#include "runtime/systems/gameplay/props.h"

namespace skulk {

namespace {

struct Attempt {
  State state;
  std::vector<Keys> script;
  std::size_t errand = 0;
  float risk = 0;
};

void decide(World& world, Attempt& attempt, const Keys& keys) {
  const Keys held = attempt.script.empty() ? Keys() : attempt.script.back();
  const auto axis = [&](Qt::Key more, Qt::Key less) {
    return static_cast<float>(keys.count(more)) - static_cast<float>(keys.count(less));
  };
  const Vec3 way(axis(Qt::Key_D, Qt::Key_A), 0, axis(Qt::Key_S, Qt::Key_W));
  // In the order in which the window would give them, since each input wakes the player's brain.
  const auto changes = [&](Qt::Key key) { return keys.contains(key) != held.contains(key); };
  if (std::ranges::any_of(std::array{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D}, changes))
    world.apply({.kind = WorldCommand::Kind::move, .position = way * (glm::length(way) > 1 ? 0.707F : 1)});
  for (const auto& [key, input] :
       {std::pair{Qt::Key_E, "use"}, {Qt::Key_Shift, "sprint"}, {Qt::Key_Control, "sneak"}}) {
    if (changes(key))
      world.apply({.kind = keys.contains(key) ? WorldCommand::Kind::press : WorldCommand::Kind::release,
                   .name = input});
  }
  attempt.script.push_back(keys);
  ParallelFor alone;
  for (Step step = 0; step < steps_between_decisions; ++step) world.step(alone);
  for (const Perception& perception : world.state().perceptions)
    attempt.risk += perception.alertness() == Alertness::alert ? 0.5F : 0;
}

/// A second at one gait. Qt::Key_unknown stands for waiting.
void carry_on(World& world, Attempt& attempt, Pilot& pilot, const Errand& errand, Qt::Key gait) {
  for (int turn = 0; turn < 10; ++turn) {
    if (glm::distance(player_in(world).position, errand.place) < 0.5F) {
      for (int using_it = 0; errand.uses && using_it < 7; ++using_it)
        decide(world, attempt, using_it == 1 ? Keys{Qt::Key_E} : Keys());
      ++attempt.errand;
      return;
    }
    Keys keys = gait == Qt::Key_unknown ? Keys() : pilot.keys_towards(world, errand.place);
    if (gait == Qt::Key_Shift || gait == Qt::Key_Control) keys.insert(gait);
    decide(world, attempt, keys);
  }
}

}  // namespace

Pilot::Pilot(const World& world)
    : navigation_(
          world.loaded_level().navmeshes
              [world.definitions()
                   .archetypes[world.state().identities[world.loaded_level().lookup->player].archetype]
                   .navmesh]) {}

float Pilot::distance(Vec3 from, Vec3 to) {
  return navigation_.find_path(from, to)->length();
}

Keys Pilot::keys_towards(const World& world, Vec3 goal) {
  const Vec3 here = player_in(world).position;
  const NavStretch& stretch = navigation_.find_path(here, goal)->stretches.front();
  const auto next = std::ranges::find_if(stretch.corners, [&](const NavPoint& corner) {
    return ground_distance(corner.position, here) > 0.25F;
  });
  const Vec3 way = direction_of(yaw_of((next == stretch.corners.end() ? goal : next->position) - here));
  Keys keys;
  if (std::abs(way.x) > 0.38F) keys.insert(way.x > 0 ? Qt::Key_D : Qt::Key_A);
  if (std::abs(way.z) > 0.38F) keys.insert(way.z > 0 ? Qt::Key_S : Qt::Key_W);

  const Index prop = prompted_prop(world.loaded_level(), world.state(), world.loaded_level().lookup->player);
  if (prop == no_index || world.state().step / steps_between_decisions % 8 != 0) return keys;
  const PropKind kind = world.definitions().props[prop].kind;
  if ((kind == PropKind::door && world.state().props[prop].is_on == 0) ||
      (kind == PropKind::link && next == stretch.corners.end() && stretch.link != no_index))
    keys.insert(Qt::Key_E);
  return keys;
}

std::vector<Keys> plan_unseen(const World& start, std::span<const Errand> errands) {
  constexpr int most_attempts = 16000;
  Pilot pilot(start);
  std::multimap<float, Attempt> open{{0, {start.state()}}};
  std::set<std::tuple<std::size_t, int, Step>> tried;
  for (int attempts = 0; attempts < most_attempts && !open.empty(); ++attempts) {
    const Attempt from = std::move(open.extract(open.begin()).mapped());
    for (const Qt::Key gait : {Qt::Key_W, Qt::Key_Control, Qt::Key_Shift, Qt::Key_unknown}) {
      World world({std::shared_ptr<void>(), &start.loaded_level()}, from.state);
      Attempt next{{}, from.script, from.errand, from.risk};
      carry_on(world, next, pilot, errands[from.errand], gait);
      if (world.state().game.result == GameResult::won) return next.script;
      if (world.state().game.result == GameResult::lost || next.errand == errands.size()) continue;
      float left = pilot.distance(player_in(world).position, errands[next.errand].place);
      if (!tried.emplace(next.errand, static_cast<int>(left), world.state().step / steps_per_second).second)
        continue;
      for (std::size_t later = next.errand + 1; later < errands.size(); ++later)
        left += pilot.distance(errands[later - 1].place, errands[later].place);
      next.state = world.state();
      const float health = next.state.vitals[start.loaded_level().lookup->player].attributes[0];
      open.emplace(left + next.risk - health + 0.2F * static_cast<float>(seconds_in(next.state.step)),
                   std::move(next));
      if (open.size() > 2000) open.erase(std::prev(open.end()));
    }
  }
  return {};
}

}  // namespace skulk
