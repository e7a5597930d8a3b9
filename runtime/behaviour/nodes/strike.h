#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"
#include "runtime/senses/sight.h"

namespace skulk::nodes {

struct Strike : NodeType {
  Strike()
      : NodeType(NodeKind::action,
                 {.tag = "Strike",
                  .icon = "strike",
                  .sentence = "Strike {targets}[ for {damage}][ within {reach}]",
                  .help = "Hits those in reach, in front and in plain view. It needs no path, and fails if "
                          "it hits nobody. Put it after a PlayClip that waits for a notify."}) {
    needs_level = true;
  }

  prop::TagList targets{
      this, "targets", {.fallback = "player", .help = "It hits those with one of these tags."}};
  prop::Number damage{this, "damage", {.fallback = "10", .min = 0, .help = "What they lose."}};
  prop::Setting attribute{
      this, "attribute", {.of = "attribute", .help = "What they lose it of, if not the first attribute."}};
  prop::Setting effect{this, "effect", {.of = "effect", .help = "An effect that they get too."}};
  prop::Number reach{
      this,
      "reach",
      {.fallback = "1.5", .unit = "m", .min = 0, .max = 1000, .help = "From its middle to their edge."}};
  prop::Number arc{
      this, "arc", {.fallback = "120", .unit = "°", .min = 0, .max = 360, .help = "How wide it sweeps."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Turn& turn = node.turn;
    const Rules& rules = turn.definitions().rules;
    const Tags tags = as_tags(turn, node.value(targets));
    const Index lost = node.has(attribute)        ? row_named(turn, rules.attributes, node.value(attribute))
                       : rules.attributes.empty() ? no_index
                                                  : 0;
    const Index applied = node.has(effect) ? row_named(turn, rules.effects, node.value(effect)) : no_index;
    const Body& body = turn.body();
    bool has_hit = false;
    turn.worker.surroundings.within(
        body.position, node[reach] + turn.worker.surroundings.widest_radius(), [&](Neighbour other) {
          const ArchetypeDef& victim = turn.archetype_of(other.agent);
          const Vec3 feet = turn.bodies[other.agent].position;
          if (other.agent == turn.self || (victim.nature.tags & tags) == 0 ||
              glm::distance(feet, body.position) > node[reach] + victim.radius ||
              angle_off(body, feet) > node[arc] / 2 || turn.faulted())
            return;
          // Or low down, under a table.
          if (!is_clear(turn.stage, turn.world(), turn.eyes_of(turn.self), turn.eyes_of(other.agent)) &&
              !is_clear(turn.stage, turn.world(), body.position + up * 0.4F, feet + up * 0.4F))
            return;
          has_hit = true;
          if (lost != no_index && node[damage] > 0)
            turn.request(ask::Change{other.agent, lost, -node[damage]});
          if (applied != no_index) turn.request(ask::Affect{other.agent, applied});
        });
    return has_hit ? Status::success : Status::failure;
  }
};

}  // namespace skulk::nodes
