#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct MarkGround : NodeType {
  MarkGround()
      : NodeType(NodeKind::action, {.tag = "MarkGround",
                                    .icon = "effect",
                                    .sentence = "Mark the ground[ at {at}] as {effect}[ for {seconds}]",
                                    .help = "Leaves a disc of ground, such as a blessing or a fire, that has "
                                            "an effect on those who stand in it."}) {
    ending = Ending::success;
    needs_level = true;
  }

  prop::Setting effect{
      this,
      "effect",
      {.of = "effect", .required = true, .help = "What they are under. The disc has its colour."}};
  prop::Place at{this, "at", {.help = "Its middle, if not where the agent is."}};
  prop::Number radius{
      this,
      "radius",
      {.fallback = "3", .unit = "m", .min = 0.01, .max = 1000, .help = "How far it reaches."}};
  prop::Number seconds{
      this,
      "seconds",
      {.fallback = "10", .unit = "s", .min = 0, .max = 86'400, .help = "How long it lasts."}};
  prop::TagList targets{
      this, "targets", {.fallback = "player", .help = "It affects those with one of these tags."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Turn& turn = node.turn;
    const Patch patch{node.has(at) ? as_spot(turn, node.value(at)) : turn.body().position,
                      node[radius],
                      row_named(turn, turn.definitions().rules.effects, node.value(effect)),
                      as_tags(turn, node.value(targets)),
                      turn.self,
                      turn.now + steps_in(node[seconds])};
    if (!turn.faulted()) turn.request(patch);
    return Status::success;
  }
};

}  // namespace skulk::nodes
