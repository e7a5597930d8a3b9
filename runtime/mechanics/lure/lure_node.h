#pragma once

#include "runtime/mechanics/lure/lure.h"
#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Lure : NodeType {
  Lure()
      : NodeType(NodeKind::action, {.tag = "Lure",
                                    .icon = "lure",
                                    .sentence = "Lure {targets}[ to {to}][ with a chance of {chance}]",
                                    .help = "Gives each agent that enters its range one chance of being "
                                            "drawn, and never ends by itself. A drawn agent gets a stimulus "
                                            "with its own spot to stand on, and lured() is true of it."}) {
    needs_level = true;
  }

  prop::TagList targets{
      this, "targets", {.required = true, .help = "The lure tempts agents with one of these tags."}};
  prop::Place to{this,
                 "to",
                 {.help = "The object that agents are drawn to. Without one, they are drawn to the agent "
                          "that runs this node."}};
  prop::Text stimulus{
      this, "stimulus", {.default_value = "lure", .help = "The name of the stimulus that drawn agents get."}};
  prop::Number range{
      this,
      "range",
      {.default_value = "8", .unit = "m", .min = 0, .max = 1000, .help = "How far the lure reaches."}};
  prop::Number chance{this,
                      "chance",
                      {.default_value = "0.5",
                       .min = 0,
                       .max = 1,
                       .help = "The chance that an agent in range is drawn, from 0 to 1."}};
  prop::Number distance{this,
                        "distance",
                        {.default_value = "1.8",
                         .unit = "m",
                         .min = 0.1,
                         .max = 1000,
                         .help = "How far from the lure each drawn agent stands. Its spot must be free, "
                                 "reachable and in a clear line from the lure."}};
  prop::Number step{this,
                    "step",
                    {.default_value = "30",
                     .unit = "°",
                     .min = 1,
                     .max = 360,
                     .help = "The angle between the spots that are tried round the lure, from a random "
                             "start. If no spot works, the agent is not drawn."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const LureSettings lure{node.has(to) ? as_spot(context, node.value(to)) : context.body().position,
                            as_tags(context, node.value(targets)),
                            node[range],
                            node[chance],
                            node[distance],
                            node[step]};
    if (context.faulted()) return Status::failure;
    for (const LureRoll& each : roll_for_lure(context, lure)) {
      context.at_commit([each](State& state) {
        std::vector<LureRoll>& rolls = lure_rolls.edit(state);
        if (state.identities[each.source].alive != 0)
          rolls.insert(std::ranges::upper_bound(rolls, each.agent, {}, &LureRoll::agent), each);
      });
      if (each.is_drawn != 0) send_to(context, each.agent, node.value(stimulus), each.spot);
    }
    return Status::running;
  }

  void halt(const Node& node) const override {
    node.context.at_commit([source = node.context.self](State& state) {
      std::erase_if(lure_rolls.edit(state), [&](const LureRoll& each) { return each.source == source; });
    });
  }
};

}  // namespace skulk::nodes
