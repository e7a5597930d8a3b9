#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/nodes/claim.h"
#include "runtime/systems/nodes/ports.h"
#include "runtime/systems/senses/sight.h"

namespace skulk::nodes {

struct Use : NodeType {
  Use()
      : NodeType(NodeKind::action,
                 {.tag = "Use",
                  .icon = "use",
                  .sentence = "Use[ {target}][, to make it {state}]",
                  .help = "Claims a slot of a door, a light, loot or a usable, walks up, plays its clip and "
                          "uses it. Fails if it is locked, taken or out of reach."}) {
    needs_level = true;
  }

  enum class Aim : std::uint8_t { switched, expected, on, off };

  prop::Place target{
      this, "target", {.help = "The object. Without one, it is what the player would be offered here."}};
  prop::Choice<Aim> state{
      this,
      "state",
      {.default_value = "switched",
       .choices = {"switched", "expected", "on", "off"},
       .help = "The state to leave it in. If it is in that already, this succeeds at once."}};
  prop::Number pace{this, "pace", pace_facts("1")};

  enum class Phase : std::uint32_t { starting, claiming, walking, using_it, crossing };
  struct Memory {
    Phase phase;
    Ref<PropDef> prop;
    Ticket ticket;
    Step began;
    Ref<LayerDef> layer;
    Index action;  ///< The ticket of its clip, or zero.
    SKULK_FIELDS(phase, prop, ticket, began, layer, action)

    bool visit_references(auto& visit) {
      return (phase == Phase::starting || visit(prop)) && (action == 0 || visit(layer));
    }
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const Status status = proceed(node, node.memory<Memory>());
    if (status != Status::running) stop(node, status == Status::success);
    return status;
  }

  void halt(const Node& node) const override { stop(node, false); }

 private:
  [[nodiscard]] Status proceed(const Node& node, Memory& memory) const {
    const AgentContext& context = node.context;
    if (memory.phase == Phase::starting) {
      const InternedName& named = as_object(context, node.has(target) ? node.value(target) : Value());
      memory.prop = !node.has(target) ? prompted_prop(context.loaded_level, context.world(), context.self)
                    : named.kind == ObjectKind::prop ? named.object
                                                     : no_index;
      if (memory.prop == no_index) return node.fail_because("It was given nothing that can be used.");
      memory.phase = Phase::claiming;
    }
    const PropDef& prop = context.definitions().props[memory.prop];
    const bool is_on = context.world().props[memory.prop].is_on != 0;
    if (node[state] != Aim::switched &&
        is_on == (node[state] == Aim::expected ? prop.usual_state != 0 : node[state] == Aim::on))
      return Status::success;
    if (!is_usable(context.definitions(), context.world(), memory.prop))
      return node.fail_because(
          "{} is {}.", context.definitions().texts[prop.id].text,
          context.world().props[memory.prop].is_locked != 0 ? "locked" : "not there to be used");

    if (memory.phase == Phase::claiming) {
      const Vec3 approach =
          approach_to(context.definitions(), context.world(), memory.prop, context.body().position);
      if (const Status claimed =
              memory.ticket.pursue(node, {empty_text, no_index, prop.id}, prop.use.slots, approach);
          claimed != Status::success)
        return claimed;
      memory.phase = Phase::walking;
      if (context.is_controlled()) context.locomotion.user = node.index();
      const bool is_exact = prop.use.has_approach != 0 || prop.kind == PropKind::link;
      if (!is_exact && context.is_controlled() &&
          is_within_reach(context.body().position,
                          position_of_prop(context.definitions(), context.world(), memory.prop)))
        return begin_using(node, memory, prop);
      node.give({.kind = OrderKind::walk,
                 .goal = approach,
                 .within = is_exact || prop.is_barrier() ? 0.1F : 0.7F,
                 .rate = context.archetype.speed * node[pace],
                 .shortfall = is_exact ? Shortfall::fails : Shortfall::reaches_out});
      return Status::running;
    }
    if (memory.phase == Phase::using_it) return go_on_using(node, memory, prop);
    if (node.outcome() != Outcome::arrived)
      return node.outcome() == Outcome::under_way ? Status::running : Status::failure;
    return memory.phase == Phase::crossing ? Status::success : begin_using(node, memory, prop);
  }

  static Status begin_using(const Node& node, Memory& memory, const PropDef& prop) {
    const AgentContext& context = node.context;
    context.locomotion.user = node.index();
    memory.phase = prop.kind == PropKind::link ? Phase::crossing : Phase::using_it;
    if (prop.kind == PropKind::link) {
      node.give({.kind = OrderKind::cross, .goal = context.body().position});
      return Status::running;
    }
    const bool is_seat = prop.use.has_approach != 0 && prop.use.approach == Vec3(0);
    node.give({.kind = OrderKind::face,
               .yaw = is_seat ? prop.yaw : yaw_of(prop.position - context.body().position),
               .rate = context.archetype.turn_rate});
    memory.began = context.now;
    if (const Index motion = context.animation() != nullptr
                                 ? index_by_id(context.animation()->motions, prop.use.clip)
                                 : no_index;
        motion != no_index) {
      memory.layer = context.animation()->motions[motion].layer;
      memory.action = context.animator()->start_action(*context.animation(), motion);
    }
    return go_on_using(node, memory, prop);
  }

  static Status go_on_using(const Node& node, const Memory& memory, const PropDef& prop) {
    const AgentContext& context = node.context;
    if (context.now - memory.began >= prop.use.duration) {
      context.request(ask::Use{memory.prop});
      return Status::success;
    }
    // The player gets up from a long use by moving.
    const Controls& controls = context.world().controls;
    return context.is_controlled() && controls.move != Vec2(0) &&
                   context.now - memory.began > steps_per_second
               ? Status::failure
               : Status::running;
  }

  static void stop(const Node& node, bool lets_clip_end) {
    const AgentContext& context = node.context;
    const auto& memory = node.memory<Memory>();
    memory.ticket.give_up(node);
    if (const Index playing =
            memory.action != 0 ? context.animator()->layers[memory.layer].action.index : no_index;
        playing != no_index && (!lets_clip_end || context.animation()->motions[playing].loops != 0))
      context.animator()->stop_action(memory.layer, memory.action);
    node.take_back_order();
    if (context.locomotion.user == node.index()) context.locomotion.user = no_index;
    node.clear_memory();
  }
};

}  // namespace skulk::nodes
