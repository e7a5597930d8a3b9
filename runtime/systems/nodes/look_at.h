#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct LookAt : NodeType {
  LookAt()
      : NodeType(NodeKind::decorator, {.tag = "LookAt",
                                       .icon = "eye",
                                       .sentence = "Looking at {target}",
                                       .help = "Keeps the agent's head turned to a place while its child "
                                               "runs. The animation needs a Look."}) {}

  prop::Place target{
      this, "target", {.required = true, .help = "What to look at: an object, an agent or a position."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    if (Animator* animator = node.context.animator()) {
      const Value place = node.value(target);
      animator->gaze.owner = node.index();
      animator->gaze.agent = as_agent(node.context, place);
      animator->gaze.point =
          glm::clamp(as_position(node.context, place), -2 * max_coordinate, 2 * max_coordinate);
      if (glm::any(glm::isnan(animator->gaze.point))) animator->gaze.point = node.context.body().position;
    }
    node.mark_running();
    const Status status = node.child(0).tick();
    if (status == Status::running) return status;
    let_go(node);
    return node.finish(status);
  }

  void halt(const Node& node) const override {
    let_go(node);
    NodeType::halt(node);
  }

 private:
  static void let_go(const Node& node) {
    if (Animator* animator = node.context.animator();
        animator != nullptr && animator->gaze.owner == node.index())
      animator->gaze.owner = no_index;
  }
};

}  // namespace skulk::nodes
