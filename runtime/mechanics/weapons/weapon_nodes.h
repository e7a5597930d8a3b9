#pragma once

#include "runtime/mechanics/weapons/ballistics.h"
#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

/// Faults, and gives null, if there is no such weapon.
inline const WeaponDef* weapon_named(const AgentContext& context, Value name) {
  const WeaponDef* weapon =
      weapon_called(context.definitions(), context.loaded_level.find_text(as_letters(context, name)));
  if (weapon == nullptr) context.fail(Fault::unknown_name);
  return weapon;
}

inline Ballistics ballistics_of(const AgentContext& context, const WeaponDef& weapon) {
  return {context.loaded_level, context.world(), context.worker.spatial_index, weapon, context.self};
}

/// An unset value means the agent's own target, or where that was last sensed. Nothing if there is none.
inline std::optional<ShotTarget> shot_target(const AgentContext& context, Value place) {
  if (place.is_text_in(TextHome::definitions) && place.index() == empty_text) return std::nullopt;
  if (place.kind != ValueKind::unset) return ShotTarget{as_agent(context, place), as_spot(context, place)};
  const Percept* own = context.perception().target();
  if (own == nullptr) return std::nullopt;
  return own->is_sensed != 0 ? ShotTarget{own->agent, context.bodies[own->agent].position}
                             : ShotTarget{no_index, own->last_known};
}

/// Queues a change to the agent's row for a weapon.
template <class Change>
void change_held(const AgentContext& context, const WeaponDef& weapon, const Change& change) {
  context.at_commit([agent = context.self, def = &weapon, change](State& state) {
    HeldWeapon held = held_by(state, agent, *def);
    change(held, state.step);
    put_held(state, held);
  });
}

namespace nodes {

struct WeaponNode : NodeType {
  explicit WeaponNode(TypeFacts facts) : NodeType(NodeKind::action, std::move(facts)) { needs_level = true; }

  prop::Setting weapon{
      this, "weapon", {.of = "weapon", .required = true, .help = "A row of the table of weapons."}};

 protected:
  static void begin_reload(const AgentContext& context, const WeaponDef& def) {
    change_held(context, def, [takes = def.reload](HeldWeapon& held, Step now) {
      held.burst_left = 0;
      held.reloaded = std::min(held.reloaded, now + takes);
    });
  }
};

struct FireWeapon : WeaponNode {
  FireWeapon()
      : WeaponNode({.tag = "FireWeapon",
                    .icon = "strike",
                    .sentence = "Fire {weapon}[ at {target}]",
                    .help = "Turns to a target, and shoots one burst or throws. It first waits out the "
                            "cooldown, and reloads if it must. It fails without a target or ammunition, "
                            "beyond the weapon's range, with a friend in the way, or if no arc leads there. "
                            "It does shoot at a wall, as to keep a head down."}) {}

  prop::Place target{
      this,
      "target",
      {.help =
           "An agent or a place. Without one, it is the agent's own target, or where that was last sensed."}};
  prop::Flag reloads{this,
                     "reloads",
                     {.default_value = "true",
                      .help = "Whether it reloads an empty weapon where it stands. When off it fails, so "
                              "that the tree can first find cover."}};
  prop::Flag spares_friends{this,
                            "spares_friends",
                            {.default_value = "true",
                             .help = "Whether it fails while the shot could hurt a friend, or the agent "
                                     "itself. A player never holds fire."}};

  struct Memory {
    std::uint32_t has_fired;
    Step asked;  ///< The step of its latest request, which the state shows only from the next.
    SKULK_FIELDS(has_fired, asked)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    const Status status = advance(node, node.memory<Memory>());
    if (status == Status::running) return status;
    let_go(node);
    return node.finish(status);
  }

  void halt(const Node& node) const override {
    if (const WeaponDef* def =
            node.memory<Memory>().has_fired != 0 ? weapon_named(node.context, node.value(weapon)) : nullptr) {
      change_held(node.context, *def, [cooldown = def->cooldown](HeldWeapon& held, Step now) {
        if (std::exchange(held.burst_left, 0) > 0 && held.is_burst_new == 0) held.ready = now + cooldown;
      });
    }
    let_go(node);
    node.clear_memory();
  }

 private:
  [[nodiscard]] Status advance(const Node& node, Memory& memory) const {
    /// Degrees that the target may lie to its side when it fires.
    constexpr float aimed_within = 20;
    const AgentContext& context = node.context;
    const WeaponDef* def = weapon_named(context, node.value(weapon));
    const std::optional<ShotTarget> at =
        shot_target(context, node.has(target) ? node.value(target) : Value());
    if (context.faulted() || !context.identity().has_body()) return Status::failure;
    const HeldWeapon held = held_by(context.world(), context.self, *def);
    // A Facing above it has the last word.
    const bool turns =
        context.locomotion.facing_owner == no_index || context.locomotion.facing_owner == node.index();
    if (at && turns)
      std::tie(context.locomotion.facing_owner, context.locomotion.facing) =
          std::pair(node.index(), at->feet);
    if (memory.has_fired != 0)
      return held.burst_left > 0 || memory.asked == context.now ? Status::running : Status::success;

    const bool is_empty = def->magazine > 0 && held.loaded == 0;
    const bool is_player = context.is_controlled();
    if (!at) return node.fail_because("It has no target.");
    if (is_empty && held.spare == 0) return node.fail_because("It has no ammunition left.");
    if (is_empty && !node[reloads]) return node.fail_because("Its magazine is empty, and Reloads is off.");
    if (const float distance = glm::distance(context.body().position, at->feet);
        !is_player && distance > def->range)
      return node.fail_because("The target is {:.1f} m away, and the range of {} is {:g} m.", distance,
                               context.definitions().texts[def->id].text, def->range);
    if (is_empty && held.reloaded == never) begin_reload(context, *def);
    if (is_empty || held.reloaded != never || held.burst_left > 0 || context.now + 1 < held.ready ||
        (turns && !is_player && angle_off(context.body(), at->feet) > aimed_within))
      return Status::running;

    const Ballistics ballistics = ballistics_of(context, *def);
    const Vec3 aim = ballistics.aim_at(*at);
    if (!is_player && def->kind == WeaponKind::lobbed && !ballistics.arc_to(aim))
      return node.fail_because("No arc at a speed of {:g} m/s clears what lies between it and the target.",
                               def->speed);
    if (const Index other =
            !is_player && node[spares_friends] ? ballistics.friend_at_risk(aim, at->agent) : no_index;
        other != no_index)
      return node.fail_because("The shot could hurt {}.", witnessed_name(context, other));
    change_held(context, *def, [at = *at, rounds = def->burst](HeldWeapon& own, Step /*now*/) {
      own.burst_left = rounds;
      own.is_burst_new = 1;
      own.target = at.agent;
      own.aim = at.feet;
    });
    memory = {1, context.now};
    return Status::running;
  }

  static void let_go(const Node& node) {
    if (node.context.locomotion.facing_owner == node.index()) node.context.locomotion.facing_owner = no_index;
  }
};

struct ReloadWeapon : WeaponNode {
  ReloadWeapon()
      : WeaponNode({.tag = "ReloadWeapon",
                    .icon = "repeat",
                    .sentence = "Reload {weapon}",
                    .help = "Fills the magazine from the spare rounds, and waits for that. It fails if there "
                            "are none. A reload that has begun goes on even if the node is halted."}) {}

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const WeaponDef* def = weapon_named(context, node.value(weapon));
    if (def == nullptr || !context.identity().has_body()) return Status::failure;
    const HeldWeapon held = held_by(context.world(), context.self, *def);
    if (held.reloaded != never) return Status::running;
    if (held.loaded >= def->magazine || (held.spare == 0 && node.status() == Status::running))
      return Status::success;
    if (held.spare == 0) return node.fail_because("It has no spare rounds.");
    begin_reload(context, *def);
    return Status::running;
  }
};

}  // namespace nodes
}  // namespace skulk
