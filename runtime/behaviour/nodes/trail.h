#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"
#include "runtime/gameplay/trails.h"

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
      this, "targets", {.required = true, .help = "It catches those with one of these tags."}};
  prop::Text stimulus{this, "stimulus", {.fallback = "caught", .help = "What they get."}};
  prop::Number length{
      this,
      "length",
      {.fallback = "30", .unit = "m", .min = 1, .max = 1000, .help = "The longest that it can be."}};
  prop::Number closes_within{
      this,
      "closes_within",
      {.fallback = "0.8",
       .unit = "m",
       .min = 0.05,
       .max = 100,
       .help = "How near to its start closes it, once it has been twice as far away."}};
  prop::Setting attribute{
      this, "attribute", {.of = "attribute", .help = "What pays for it. Without one, it is free."}};
  prop::Number cost{
      this, "cost", {.fallback = "1", .unit = "/m", .min = 0, .help = "What each metre takes of that."}};
  prop::Output caught{this, "caught", {.help = "The key that gets the number who were inside."}};

  struct Memory {
    std::uint32_t has_begun;
    std::uint32_t has_left;
    SKULK_FIELDS(has_begun, has_left)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const Status status = extend(node, node.memory<Memory>());
    if (status == Status::running) return status;
    node.turn.request(ask::EndTrail{status == Status::success});
    return node.finish(status);
  }

  void halt(const Node& node) const override {
    node.turn.request(ask::EndTrail{false});
    NodeType::halt(node);
  }

 private:
  [[nodiscard]] Status extend(const Node& node, Memory& memory) const {
    constexpr float spacing = 0.25F;
    const Turn& turn = node.turn;
    const Vec3 here = turn.body().position;
    const std::span<const TrailMark> trail = trail_of(turn.world(), turn.self);
    // It looks at every step, or it would cut corners.
    turn.mind.woken = 1;
    if (std::exchange(memory.has_begun, 1) == 0 || trail.empty()) {
      turn.request(TrailMark{turn.self, here});
      return Status::running;
    }
    const float from_start = ground_distance(here, trail.front().position);
    if (from_start > 2 * node[closes_within]) memory.has_left = 1;
    if (memory.has_left != 0 && from_start <= node[closes_within]) return close(node, trail);

    const float stride = glm::distance(here, trail.back().position);
    if (stride < spacing) return Status::running;
    if (trail.back().along + stride > node[length] || !pay(node, stride * node[cost])) return Status::failure;
    turn.request(TrailMark{turn.self, here, trail.back().along + stride});
    return Status::running;
  }

  [[nodiscard]] bool pay(const Node& node, float price) const {
    if (!node.has(attribute)) return true;
    const Turn& turn = node.turn;
    const std::vector<AttributeDef>& attributes = turn.definitions().rules.attributes;
    const Index purse = row_named(turn, attributes, node.value(attribute));
    if (purse == no_index || turn.vitals().attributes[purse] - price < attributes[purse].least) return false;
    turn.request(ask::Change{turn.self, purse, -price});
    return true;
  }

  [[nodiscard]] Status close(const Node& node, std::span<const TrailMark> trail) const {
    const Turn& turn = node.turn;
    const std::vector<Index> inside = caught_by(turn, trail, as_tags(turn, node.value(targets)));
    for (const Index agent : inside) send_to(turn, agent, node.value(stimulus), turn.bodies[agent].position);
    node.write(caught, Value::of_whole(static_cast<double>(inside.size())));
    return Status::success;
  }
};

}  // namespace skulk::nodes
