#pragma once

#include "runtime/mechanics/casualties/casualties.h"
#include "runtime/systems/gameplay/death.h"
#include "runtime/systems/nodes/claim.h"
#include "runtime/systems/nodes/ports.h"

namespace skulk::nodes {

struct Revive : NodeType {
  Revive()
      : NodeType(NodeKind::action,
                 {.tag = "Revive",
                  .icon = "revive",
                  .sentence = "Revive[ {target}][, in {seconds}]",
                  .help = "Walks to a downed agent, kneels by it, and brings it back. It fails if nobody is "
                          "downed, if another agent is seeing to it, or if it dies first."}) {
    needs_level = true;
  }

  prop::Place target{
      this, "target", {.help = "Whom to revive. Without one, it is the nearest downed friend."}};
  prop::Number within{this,
                      "within",
                      {.default_value = "30",
                       .unit = "m",
                       .min = 0,
                       .max = 100'000,
                       .help = "How far off it looks for a downed friend."}};
  prop::Number seconds{
      this,
      "seconds",
      {.default_value = "2", .unit = "s", .min = 0, .max = 3600, .help = "How long reviving takes."}};
  prop::Number restores{this,
                        "restores",
                        {.default_value = "0.5",
                         .min = 0.01,
                         .max = 1,
                         .help = "The share of each vital attribute that the agent comes back with."}};
  prop::Number pace{this, "pace", pace_facts("1")};

  enum class Phase : std::uint32_t { starting, claiming, walking, kneeling };
  struct Memory {
    Phase phase;
    Ref<Identity> patient;
    Ticket ticket;
    Step done;
    SKULK_FIELDS(phase, patient, ticket, done)

    bool visit_references(auto& visit) { return phase == Phase::starting || visit(patient); }
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const Status status = proceed(node, node.memory<Memory>());
    if (status != Status::running) halt(node);
    return status;
  }

  void halt(const Node& node) const override {
    const auto& memory = node.memory<Memory>();
    memory.ticket.give_up(node);
    if (memory.phase == Phase::kneeling) node.context.gait().wants_to_crouch = 0;
    if (node.context.locomotion.user == node.index()) node.context.locomotion.user = no_index;
    NodeType::halt(node);
  }

 private:
  [[nodiscard]] Status proceed(const Node& node, Memory& memory) const {
    constexpr float arms_length = 1.2F;
    const AgentContext& context = node.context;
    if (memory.phase == Phase::starting) {
      const Index patient =
          node.has(target) ? as_agent(context, node.value(target)) : nearest_downed(context, node[within]);
      if (patient == no_index)
        return node.fail_because("It has nobody to revive{}.",
                                 node.has(target) ? "" : ": no friend is downed within its reach");
      memory = {Phase::claiming, patient};
    }
    if (!is_downed(context.world(), memory.patient))
      return node.fail_because("{} is not downed.", witnessed_name(context, memory.patient));
    const Vec3 place = context.bodies[memory.patient].position;
    if (memory.phase == Phase::claiming) {
      const Status claimed = memory.ticket.pursue(node, {empty_text, memory.patient}, 1, place);
      if (claimed != Status::success) return claimed;
      memory.phase = Phase::walking;
      if (context.is_controlled()) context.locomotion.user = node.index();
      node.give({.kind = OrderKind::walk,
                 .goal = place,
                 .within = arms_length,
                 .rate = context.archetype.speed * node[pace],
                 .shortfall = Shortfall::reaches_out});
      return Status::running;
    }
    node.remark("It is {} {}.", memory.phase == Phase::walking ? "on its way to" : "kneeling by",
                witnessed_name(context, memory.patient));
    if (memory.phase == Phase::walking) {
      if (node.outcome() != Outcome::arrived)
        return node.outcome() == Outcome::under_way ? Status::running : Status::failure;
      memory.phase = Phase::kneeling;
      memory.done = node.after(1000.0 * node[seconds]);
      context.gait().wants_to_crouch = 1;
      node.give({.kind = OrderKind::face,
                 .yaw = yaw_of(place - context.body().position),
                 .rate = context.archetype.turn_rate});
    }
    if (context.now < memory.done) return Status::running;
    context.at_commit([level = &context.loaded_level, patient = memory.patient, share = node[restores],
                       helper = context.self](State& state) {
      if (is_downed(state, patient)) revive(*level, state, patient, share, helper);
    });
    return Status::success;
  }
};

}  // namespace skulk::nodes
