#pragma once

#include "runtime/mechanics/trail/trail.h"
#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Trail : NodeType {
  Trail()
      : NodeType(
            NodeKind::action,
            {.tag = "Trail",
             .icon = "trail",
             .sentence = "Leave a trail[ of up to {length}][, to catch {targets}]",
             .help =
                 "Leaves a trail, and succeeds when the agent comes back to its start. Those inside by the "
                 "even-odd rule then get a stimulus. Fails when it grows too long, or cannot be paid for."}) {
    needs_level = true;
  }

  prop::TagList targets{
      this, "targets", {.required = true, .help = "The trail catches agents with one of these tags."}};
  prop::Text stimulus{this,
                      "stimulus",
                      {.default_value = "caught",
                       .help = "The name of the stimulus that agents inside the closed trail get."}};
  prop::Number length{this,
                      "length",
                      {.default_value = "30",
                       .unit = "m",
                       .min = 1,
                       .max = 1000,
                       .help = "The trail's maximum length. The node fails if the trail grows longer."}};
  prop::Number closes_within{this,
                             "closes_within",
                             {.default_value = "0.8",
                              .unit = "m",
                              .min = 0.05,
                              .max = 100,
                              .help = "How near the agent must come to the trail's start to close the loop, "
                                      "once it has been twice as far away."}};
  prop::Setting attribute{
      this,
      "attribute",
      {.of = "attribute", .help = "The attribute that pays for the trail. Without one, the trail is free."}};
  prop::Number cost{this,
                    "cost",
                    {.default_value = "1",
                     .unit = "/m",
                     .min = 0,
                     .help = "How much of the paying attribute each metre of trail costs."}};
  prop::Output caught{
      this, "caught", {.help = "The key that gets the number of agents caught inside the trail."}};

  struct Memory {
    std::uint32_t has_begun;
    std::uint32_t has_left;
    SKULK_FIELDS(has_begun, has_left)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const Status status = extend(node, node.memory<Memory>());
    if (status == Status::running) return status;
    end_trail(node.context, status == Status::success);
    return node.finish(status);
  }

  void halt(const Node& node) const override {
    end_trail(node.context, false);
    NodeType::halt(node);
  }

 private:
  [[nodiscard]] Status extend(const Node& node, Memory& memory) const {
    constexpr float spacing = 0.25F;
    const AgentContext& context = node.context;
    const Vec3 here = context.body().position;
    const std::span<const TrailMark> trail = trail_of(context.world(), context.self);
    // Think at every step, or the trail would cut corners.
    context.mind.woken = 1;
    if (std::exchange(memory.has_begun, 1) == 0 || trail.empty()) {
      extend_trail(context, here, 0);
      return Status::running;
    }
    const float from_start = ground_distance(here, trail.front().position);
    if (from_start > 2 * node[closes_within]) memory.has_left = 1;
    if (memory.has_left != 0 && from_start <= node[closes_within]) return close(node, trail);

    const float stride = glm::distance(here, trail.back().position);
    if (stride < spacing) return Status::running;
    if (trail.back().along + stride > node[length] || !pay(node, stride * node[cost])) return Status::failure;
    extend_trail(context, here, trail.back().along + stride);
    return Status::running;
  }

  [[nodiscard]] bool pay(const Node& node, float price) const {
    if (!node.has(attribute)) return true;
    const AgentContext& context = node.context;
    const std::vector<AttributeDef>& attributes = context.definitions().rules.attributes;
    const Index purse = row_named(context, attributes, node.value(attribute));
    if (purse == no_index || context.vitals().attributes[purse] - price < attributes[purse].least)
      return false;
    context.request(ask::Change{context.self, purse, -price});
    return true;
  }

  [[nodiscard]] Status close(const Node& node, std::span<const TrailMark> trail) const {
    const AgentContext& context = node.context;
    const std::vector<Index> inside = caught_by(context, trail, as_tags(context, node.value(targets)));
    for (const Index agent : inside)
      send_to(context, agent, node.value(stimulus), context.bodies[agent].position);
    node.write(caught, Value::of_whole(static_cast<double>(inside.size())));
    return Status::success;
  }
};

}  // namespace skulk::nodes
