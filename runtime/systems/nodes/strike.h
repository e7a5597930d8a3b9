#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/senses/sight.h"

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
      this,
      "targets",
      {.default_value = "player", .help = "The strike hits characters with one of these tags."}};
  prop::Number damage{
      this,
      "damage",
      {.default_value = "10", .min = 0, .help = "How much of the attribute each victim loses."}};
  prop::Setting attribute{this,
                          "attribute",
                          {.of = "attribute",
                           .help = "The attribute that the damage is taken from. Without one, the first in "
                                   "the attribute table is used."}};
  prop::Setting effect{
      this, "effect", {.of = "effect", .help = "An effect that is also applied to each victim."}};
  prop::Number reach{
      this,
      "reach",
      {.default_value = "1.5",
       .unit = "m",
       .min = 0,
       .max = 1000,
       .help = "How far the strike reaches, from the attacker's centre to the victim's edge."}};
  prop::Number arc{
      this,
      "arc",
      {.default_value = "120",
       .unit = "°",
       .min = 0,
       .max = 360,
       .help = "The width of the arc that the strike covers, centred on the way the agent faces."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const Rules& rules = context.definitions().rules;
    const Tags tags = as_tags(context, node.value(targets));
    const Index lost = node.has(attribute) ? row_named(context, rules.attributes, node.value(attribute))
                       : rules.attributes.empty() ? no_index
                                                  : 0;
    const Index applied = node.has(effect) ? row_named(context, rules.effects, node.value(effect)) : no_index;
    const Body& body = context.body();
    bool has_hit = false;
    context.worker.spatial_index.within(
        body.position, node[reach] + context.worker.spatial_index.widest_radius(), [&](Neighbour other) {
          const ArchetypeDef& victim = context.archetype_of(other.agent);
          const Vec3 feet = context.bodies[other.agent].position;
          if (other.agent == context.self || (victim.traits.tags & tags) == 0 ||
              glm::distance(feet, body.position) > node[reach] + victim.radius ||
              angle_off(body, feet) > node[arc] / 2 || context.faulted())
            return;
          // A hit needs a clear line at eye height or low down, such as under a table.
          if (!is_clear(context.loaded_level, context.world(), context.eyes_of(context.self),
                        context.eyes_of(other.agent)) &&
              !is_clear(context.loaded_level, context.world(), body.position + up * 0.4F, feet + up * 0.4F))
            return;
          has_hit = true;
          if (lost != no_index && node[damage] > 0)
            context.request(ask::Change{other.agent, lost, -node[damage]});
          if (applied != no_index) context.request(ask::Affect{other.agent, applied});
        });
    if (has_hit) return Status::success;
    if (context.is_witnessed())
      node.remark("Nobody tagged {} was within {} m, in an arc of {}° and in plain view.",
                  in_quotes(spell(context, node.value(targets))), format_number(node[reach]),
                  format_number(node[arc]));
    return Status::failure;
  }
};

}  // namespace skulk::nodes
