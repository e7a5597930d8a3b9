#pragma once

#include "runtime/systems/nodes/dash.h"

namespace skulk::nodes {

struct Hook : NodeType {
  Hook()
      : NodeType(
            NodeKind::action,
            {.tag = "Hook",
             .icon = "hook",
             .sentence = "Fire the hook[ towards {towards}]",
             .help = "Fires the grappling hook, and goes straight on. If it meets a solid it reels the agent "
                     "in, which then hangs until it jumps or dashes. Fails while the hook is in the air."}) {
    needs_level = true;
  }

  prop::Place towards{
      this,
      "towards",
      {.help = "The place to fire the hook towards. Without one, the agent fires the way that it faces."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    Motor* motor = node.context.motor();
    if (motor == nullptr || (motor->grapple.phase != HookPhase::stowed && !motor->grapple.holds()))
      return Status::failure;
    motor->asked.hook = aim_from_middle(node, towards, false);
    return Status::success;
  }
};

}  // namespace skulk::nodes
