#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/movement/impulses.h"

namespace skulk::nodes {

struct Jump : NodeType {
  Jump()
      : NodeType(NodeKind::action, {.tag = "Jump",
                                    .icon = "jump",
                                    .sentence = "Jump[, for as long as {input} is held]",
                                    .help = "Jumps as the archetype's movement says, or lets go of the rope. "
                                            "Fails in the air, or without a movement."}) {
    needs_level = true;
  }

  prop::Setting input{
      this,
      "input",
      {.of = "input", .help = "The jump's input. Releasing it early makes the jump lower and shorter."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    Motor* motor = context.motor();
    if (motor == nullptr || !can_jump(*context.movement(), context.loaded_level.abilities, *motor))
      return Status::failure;
    motor->asked.jumps = 1;
    motor->jump_input = node.has(input) ? input_named(context, node.value(input)) : no_index;
    return Status::success;
  }
};

struct Shove : NodeType {
  Shove()
      : NodeType(NodeKind::action, {.tag = "Shove",
                                    .icon = "throw",
                                    .sentence = "Shove {target}[ towards {towards}]",
                                    .help = "Throws another agent through the air. Fails if that agent has "
                                            "no row in the table of movement."}) {
    needs_level = true;
  }

  prop::Place target{this, "target", {.required = true, .help = "The agent to shove."}};
  prop::Place towards{
      this,
      "towards",
      {.help = "The place to shove the target towards. Without one, it is shoved away from this agent."}};
  prop::Number speed{this,
                     "speed",
                     {.default_value = "7",
                      .unit = "m/s",
                      .min = 0,
                      .max = 200,
                      .help = "The horizontal speed given to the target."}};
  prop::Number lift{this,
                    "lift",
                    {.default_value = "5",
                     .unit = "m/s",
                     .min = 0,
                     .max = 200,
                     .help = "The upward speed given to the target."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const Index victim = as_agent(context, node.value(target));
    if (victim == no_index || context.identities[victim].motor == no_index) return Status::failure;
    const Vec3 feet = context.bodies[victim].position;
    const Vec3 way =
        node.has(towards) ? as_spot(context, node.value(towards)) - feet : feet - context.body().position;
    const ask::Shove shove{victim, direction_of(yaw_of(way)) * node[speed] + up * node[lift]};
    if (!context.faulted()) context.request(shove);
    return Status::success;
  }
};

}  // namespace skulk::nodes
