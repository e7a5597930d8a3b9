#pragma once

#include "runtime/mechanics/marked_ground/marked_ground.h"
#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"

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
      {.of = "effect",
       .required = true,
       .help =
           "The effect applied to characters that stand in the disc. The disc takes the effect's colour."}};
  prop::Place at{this, "at", {.help = "The centre of the disc. Without one, the agent's position is used."}};
  prop::Number radius{
      this,
      "radius",
      {.default_value = "3", .unit = "m", .min = 0.01, .max = 1000, .help = "The radius of the disc."}};
  prop::Number seconds{
      this,
      "seconds",
      {.default_value = "10", .unit = "s", .min = 0, .max = 86'400, .help = "How long the disc lasts."}};
  prop::TagList targets{
      this,
      "targets",
      {.default_value = "player", .help = "The disc affects characters with one of these tags."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const GroundMark mark{node.has(at) ? as_spot(context, node.value(at)) : context.body().position,
                          node[radius],
                          row_named(context, context.definitions().rules.effects, node.value(effect)),
                          as_tags(context, node.value(targets)),
                          context.self,
                          context.now + steps_in(node[seconds])};
    if (!context.faulted())
      context.at_commit([mark](State& state) {
        std::vector<GroundMark>& marks = ground_marks.edit(state);
        if (marks.size() == max_ground_marks) {
          marks.erase(marks.begin());
          state.events.push_back(
              {EventKind::overflow, mark.source.index, static_cast<Index>(Capacity::ground_marks)});
        }
        marks.push_back(mark);
      });
    return Status::success;
  }
};

}  // namespace skulk::nodes
