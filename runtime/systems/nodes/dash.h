#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/movement/impulses.h"

namespace skulk::nodes {

/// The unit vector from a swept body's centre to the place in a port, or else its facing. It has no Y if
/// `is_level`, and no Z for a side-on body.
inline Vec3 aim_from_middle(const Node& node, const prop::Place& place, bool is_level) {
  const AgentContext& context = node.context;
  const Vec3 axes(1, is_level ? 0 : 1, context.movement()->is_side_on != 0 ? 0 : 1);
  const Vec3 middle = context.body().position + up * (context.archetype.height / 2);
  Vec3 way = node.has(place) ? (as_spot(context, node.value(place)) - middle) * axes : Vec3(0);
  if (glm::length(way) < 0.01F) way = direction_of(context.body().yaw) * axes;
  return glm::length(way) < 0.01F ? Vec3(1, 0, 0) : glm::normalize(way);
}

struct Dash : NodeType {
  Dash()
      : NodeType(NodeKind::action,
                 {.tag = "Dash",
                  .icon = "dash",
                  .sentence = "Dash[ towards {towards}][, catching {targets}]",
                  .help = "Dashes as the archetype's movement says, and succeeds when that is over. On each "
                          "axis it first cancels opposing velocity. It fails if it has dashed in the air "
                          "since it last stood or hooked on."}) {
    needs_level = true;
  }

  prop::Place towards{
      this,
      "towards",
      {.help = "The place to dash towards. Without one, the agent dashes the way that it faces."}};
  prop::Flag level{this,
                   "level",
                   {.default_value = "false",
                    .help = "Keeps the dash horizontal, even if its target is higher or lower."}};
  prop::TagList targets{
      this,
      "targets",
      {.help = "Agents with one of these tags get a stimulus, once, as the dash passes them."}};
  prop::Text stimulus{this,
                      "stimulus",
                      {.default_value = "caught",
                       .help = "The name of the stimulus that targets get as the dash passes them."}};
  prop::Number reach{this,
                     "reach",
                     {.default_value = "1.2",
                      .unit = "m",
                      .min = 0,
                      .max = 100,
                      .help = "How near the dash must pass to a target to give it the stimulus."}};

  struct Memory {
    std::uint32_t has_begun;
    Vec3 last;
    SKULK_FIELDS(has_begun, last)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    Motor* motor = context.motor();
    auto& memory = node.memory<Memory>();
    const bool is_first = memory.has_begun == 0;
    if (is_first && (motor == nullptr || !can_dash(*motor))) return Status::failure;
    if (is_first) motor->asked.dash = aim_from_middle(node, towards, node[level]);
    if (node.has(targets)) catch_those_passed(node, is_first ? std::nullopt : std::optional(memory.last));
    memory = {1, context.body().position};
    context.mind.woken = 1;
    return is_first || motor->dash_left > 0 ? Status::running : node.finish(Status::success);
  }

 private:
  /// Sends the stimulus to each target that has come within reach since the previous step.
  void catch_those_passed(const Node& node, std::optional<Vec3> last) const {
    const AgentContext& context = node.context;
    const Vec3 here = context.body().position;
    const Vec3 from = last.value_or(here);
    const Tags tags = as_tags(context, node.value(targets));
    context.worker.spatial_index.within(here, glm::distance(from, here) + node[reach], [&](Neighbour other) {
      const Body& body = context.bodies[other.agent];
      const Vec3 before =
          body.position -
          Vec3(body.avoidance_state.velocity.x, 0, body.avoidance_state.velocity.y) * step_seconds;
      if (other.agent != context.self && (context.archetype_of(other.agent).traits.tags & tags) != 0 &&
          distance_to_segment(Vec3(0), (last ? before : body.position) - from, body.position - here) <=
              node[reach] &&
          (!last || glm::distance(before, from) > node[reach]))
        send_to(context, other.agent, node.value(stimulus), body.position);
    });
  }
};

}  // namespace skulk::nodes
