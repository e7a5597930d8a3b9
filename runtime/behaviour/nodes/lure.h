#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"
#include "runtime/gameplay/lures.h"

namespace skulk::nodes {

struct Lure : NodeType {
  Lure()
      : NodeType(NodeKind::action,
                 {.tag = "Lure",
                  .icon = "lure",
                  .sentence = "Lure {targets}[ to {to}][ with a chance of {chance}]",
                  .help = "While it runs, each who is in range or comes into it is drawn with a chance that "
                          "is rolled once. They get a stimulus about a place of their own to stand in, and "
                          "lured() is true of them. It never ends by itself."}) {
    needs_level = true;
  }

  prop::TagList targets{
      this, "targets", {.required = true, .help = "It tempts those with one of these tags."}};
  prop::Place to{this, "to", {.help = "The object, if not the agent itself."}};
  prop::Text stimulus{this, "stimulus", {.fallback = "lure", .help = "What those who are drawn get."}};
  prop::Number range{
      this, "range", {.fallback = "8", .unit = "m", .min = 0, .max = 1000, .help = "How far it reaches."}};
  prop::Number chance{this, "chance", {.fallback = "0.5", .min = 0, .max = 1, .help = "Of being drawn."}};
  prop::Number distance{this,
                        "distance",
                        {.fallback = "1.8",
                         .unit = "m",
                         .min = 0.1,
                         .max = 1000,
                         .help = "The length of the line from the object. It must be clear, and end on free "
                                 "ground that they can reach."}};
  prop::Number step{
      this,
      "step",
      {.fallback = "30",
       .unit = "°",
       .min = 1,
       .max = 360,
       .help = "How far the line turns between tries, from a random start. If no try works, they stay."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Turn& turn = node.turn;
    const Bait bait{node.has(to) ? as_spot(turn, node.value(to)) : turn.body().position,
                    as_tags(turn, node.value(targets)),
                    node[range],
                    node[chance],
                    node[distance],
                    node[step]};
    if (turn.faulted()) return Status::failure;
    for (const Temptation& each : tempt(turn, bait)) {
      turn.request(each);
      if (each.is_drawn != 0) send_to(turn, each.agent, node.value(stimulus), each.spot);
    }
    return Status::running;
  }

  void halt(const Node& node) const override { node.turn.request(ask::EndLure{}); }
};

}  // namespace skulk::nodes
