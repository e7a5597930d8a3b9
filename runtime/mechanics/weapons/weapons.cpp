#include "runtime/mechanics/weapons/weapons.h"

#include "runtime/mechanics/weapons/firing.h"
#include "runtime/mechanics/weapons/weapon_nodes.h"
#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/level/debug_draw.h"

namespace skulk {

namespace {

constexpr Step shot_mark_steps = 15;

std::pair<Index, Index> place_of_held(const HeldWeapon& held) {
  return {held.agent, held.weapon};
}

void expire_shot_marks(State& state) {
  const auto is_old = [&](const ShotMark& mark) { return mark.step + shot_mark_steps <= state.step; };
  if (!shot_marks.in(state).empty()) std::erase_if(shot_marks.edit(state), is_old);
}

void choose_who_resolves(const LoadedLevel& /*level*/, State& state, Ref<InternedName> weapon,
                         std::string_view command) {
  if (command != game_resolves_hits && command != skulk_resolves_hits) return;
  std::erase_if(hosted_weapons.edit(state), [&](const HostedWeapon& each) { return each.weapon == weapon; });
  if (command == game_resolves_hits) hosted_weapons.edit(state).push_back({weapon});
}

void hold_fire(State& state, Index agent) {
  if (held_weapons.in(state).empty()) return;
  std::vector<HeldWeapon>& all = held_weapons.edit(state);
  for (auto held = std::ranges::lower_bound(all, std::pair(agent, Index{0}), {}, place_of_held);
       held != all.end() && held->agent == agent; ++held)
    held->burst_left = 0;
}

void draw_shots(const Definitions& level, const State& state, DebugDraw& canvas) {
  /// Steps that a tracer shows for.
  constexpr Step flash = 5;
  for (const ShotMark& mark : shot_marks.in(state)) {
    const WeaponDef* weapon = weapon_called(level, mark.weapon);
    if (weapon == nullptr) continue;
    const float left = 1 - static_cast<float>(state.step - mark.step) / shot_mark_steps;
    if (mark.kind == ShotMark::Kind::fired && weapon->kind == WeaponKind::instant &&
        state.step < mark.step + flash)
      canvas.line({mark.from, mark.to}, weapon->colour, 2);
    if (mark.kind == ShotMark::Kind::impact)
      canvas.dot(mark.to, mark.victim != no_index ? Colour{0xff4040} : weapon->colour, 1 + 4 * left);
    if (mark.kind == ShotMark::Kind::blast) canvas.disc(mark.to, weapon->blast, weapon->colour, 0.6F * left);
  }
  for (const Projectile& shot : projectiles.in(state)) {
    const WeaponDef* weapon = weapon_called(level, shot.weapon);
    if (weapon == nullptr) continue;
    const float tail = std::min(
        glm::distance(shot.origin, shot.position) / std::max(glm::length(shot.velocity), 0.1F), 0.05F);
    canvas.line({shot.position - shot.velocity * tail, shot.position}, weapon->colour, 2);
    canvas.dot(shot.position, weapon->colour, 3);
    if (shot.velocity == Vec3(0)) canvas.ring(shot.position, weapon->blast, weapon->colour, 0.1F, 0.8F);
  }
}

/// For a function whose arguments are a weapon and an optional agent.
template <class Read>
Value read_held(const AgentContext& context, const Arguments& in, const Read& read) {
  const WeaponDef* weapon = weapon_named(context, in[0]);
  return weapon == nullptr ? Value()
                           : read(held_by(context.world(), agent_or_self(context, in[1]), *weapon), *weapon);
}

Value count_of_rounds(Index rounds) {
  return Value::of_whole(rounds == endless_rounds ? 1e9 : rounds);
}

Value add_ammo(const AgentContext& context, const Arguments& in) {
  constexpr double most = 1e6;
  const WeaponDef* weapon = weapon_named(context, in[0]);
  const double rounds = as_amount(context, in[1]);
  if (context.faulted()) return {};
  change_held(context, *weapon, [=](HeldWeapon& held, Step /*now*/) {
    if (held.spare != endless_rounds)
      held.spare = static_cast<Index>(std::clamp(held.spare + rounds, 0.0, most));
  });
  return Value::of_truth(true);
}

Value can_hit(const AgentContext& context, const Arguments& in) {
  const WeaponDef* weapon = weapon_named(context, in[0]);
  const std::optional<ShotTarget> target = shot_target(context, in[1]);
  if (context.faulted() || !target || glm::distance(context.body().position, target->feet) > weapon->range)
    return Value::of_truth(false);
  const Ballistics ballistics = ballistics_of(context, *weapon);
  const Vec3 aim = ballistics.aim_at(*target);
  return Value::of_truth(weapon->kind == WeaponKind::lobbed
                             ? ballistics.arc_to(aim).has_value()
                             : is_clear(context.loaded_level, context.world(), ballistics.muzzle(), aim));
}

Value friend_in_line(const AgentContext& context, const Arguments& in) {
  const WeaponDef* weapon = weapon_named(context, in[0]);
  const std::optional<ShotTarget> target = shot_target(context, in[1]);
  if (context.faulted() || !target) return agent_value(no_index);
  const Ballistics ballistics = ballistics_of(context, *weapon);
  return agent_value(ballistics.friend_at_risk(ballistics.aim_at(*target), target->agent));
}

std::span<const Function> weapon_functions() {
  constexpr Function::Parameter weapon = takes::name_of("weapon");
  constexpr Function::Parameter target{"target", Function::Takes::place, "", true};
  static constexpr std::array table{
      Function{"ammo",
               {weapon, takes::who},
               ValueKind::number,
               "The rounds in the agent's magazine, or a billion for a weapon that has none.",
               [](const AgentContext& context, const Arguments& in) {
                 return read_held(context, in, [](const HeldWeapon& held, const WeaponDef& def) {
                   return count_of_rounds(def.magazine == 0 ? endless_rounds : held.loaded);
                 });
               }},
      Function{"spare_ammo",
               {weapon, takes::who},
               ValueKind::number,
               "The rounds that the agent has for reloading, or a billion if it has no end of them.",
               [](const AgentContext& context, const Arguments& in) {
                 return read_held(context, in, [](const HeldWeapon& held, const WeaponDef& /*def*/) {
                   return count_of_rounds(held.spare);
                 });
               }},
      Function{"rounds_fired",
               {weapon, takes::who},
               ValueKind::number,
               "How many rounds the agent has fired from the weapon.",
               [](const AgentContext& context, const Arguments& in) {
                 return read_held(context, in, [](const HeldWeapon& held, const WeaponDef& /*def*/) {
                   return Value::of_whole(held.fired);
                 });
               }},
      Function{"reloading",
               {weapon, takes::who},
               ValueKind::number,
               "Whether the agent is reloading the weapon.",
               [](const AgentContext& context, const Arguments& in) {
                 return read_held(context, in, [](const HeldWeapon& held, const WeaponDef& /*def*/) {
                   return Value::of_truth(held.reloaded != never);
                 });
               }},
      Function{"add_ammo",
               {{weapon, {"rounds"}}},
               ValueKind::number,
               "Gives this agent spare rounds, or takes some away, at the end of the step.",
               add_ammo,
               true},
      Function{"can_hit",
               {weapon, target},
               ValueKind::number,
               "Whether the target is in range, with no solid in the line of fire, or with a clear arc for a "
               "throw. Without a target, it is the agent's own.",
               can_hit},
      Function{
          "friend_in_line",
          {weapon, target},
          ValueKind::unset,
          "The nearest friend whom a shot at the target could hurt, given its spread and its blast, or ''.",
          friend_in_line},
  };
  return table;
}

}  // namespace

const WeaponDef* weapon_called(const Definitions& level, Index id) {
  const std::vector<WeaponDef>& all = weapons.in(level);
  const auto found = std::ranges::find(all, id, [](const WeaponDef& weapon) { return weapon.id.index; });
  return found == all.end() ? nullptr : &*found;
}

HeldWeapon held_by(const State& state, Index agent, const WeaponDef& weapon) {
  const std::vector<HeldWeapon>& all = held_weapons.in(state);
  const HeldWeapon fresh{agent, weapon.id, weapon.magazine, weapon.spare};
  const auto found = std::ranges::lower_bound(all, place_of_held(fresh), {}, place_of_held);
  return found != all.end() && place_of_held(*found) == place_of_held(fresh) ? *found : fresh;
}

void put_held(State& state, const HeldWeapon& held) {
  std::vector<HeldWeapon>& all = held_weapons.edit(state);
  const auto place = std::ranges::lower_bound(all, place_of_held(held), {}, place_of_held);
  if (place != all.end() && place_of_held(*place) == place_of_held(held)) {
    *place = held;
  } else {
    all.insert(place, held);
  }
}

Mechanic weapons_mechanic() {
  return {.definitions = {&weapons},
          .state = {&held_weapons, &projectiles, &shot_marks, &hosted_weapons},
          .nodes = {make_node_type<nodes::FireWeapon>, make_node_type<nodes::ReloadWeapon>},
          .functions = weapon_functions,
          .take_command = choose_who_resolves,
          .pass_time = expire_shot_marks,
          .act_on_agents = run_weapons,
          .drop_agent = hold_fire,
          .restart =
              [](State& state) {
                held_weapons.edit(state).clear();
                projectiles.edit(state).clear();
              },
          .sort = [](State& state) { std::ranges::sort(held_weapons.edit(state), {}, place_of_held); },
          .is_sound =
              [](const State& state) {
                return std::ranges::is_sorted(held_weapons.in(state), {}, place_of_held);
              },
          .draw = draw_shots};
}

}  // namespace skulk
