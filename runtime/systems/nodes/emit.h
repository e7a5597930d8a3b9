#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/senses/sight.h"

namespace skulk::nodes {

struct Emit : NodeType {
  Emit()
      : NodeType(NodeKind::action,
                 {.tag = "Emit",
                  .icon = "noise",
                  .sentence = "Emit {stimulus}[ for {range}][ about {about}][ to {to}]",
                  .help = "Sends a noise, a scare or an alarm. All who get it do so on the "
                          "next step, or soon after in a large crowd, as an event and for heard()."}) {
    ending = Ending::success;
  }

  prop::Text stimulus{
      this,
      "stimulus",
      {.default_value = "noise", .help = "The name of the stimulus, such as alarm or noise.glass."}};
  prop::Number range{this,
                     "range",
                     {.default_value = "15",
                      .unit = "m",
                      .min = 0,
                      .max = 10'000,
                      .help = "How far the stimulus carries in the open."}};
  prop::Place about{
      this,
      "about",
      {.help = "The position that the stimulus reports. Without one, it reports the agent's own."}};
  prop::TagList to{this, "to", {.help = "Only agents with one of these tags get the stimulus."}};
  prop::Flag sound{this,
                   "sound",
                   {.default_value = "true",
                    .help = "Whether the stimulus is a sound, which walls and doors muffle and only agents "
                            "with hearing get. When off, all in range get it."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const Vec3 reported = node.has(about) ? as_spot(context, node.value(about)) : context.body().position;
    // The level's chart has no body, so its stimulus starts at the reported position.
    const bool is_somebody = context.identity().has_body();
    const Stimulus sent{{as_known_text(context, node.value(stimulus)), is_somebody ? context.self : no_index,
                         no_index, reported},
                        node[sound] ? Propagation::sound : Propagation::radius,
                        is_somebody ? context.body().position : reported,
                        node[range],
                        node.has(to) ? as_tags(context, node.value(to)) : 0};
    if (!context.faulted() && (sent.audience != 0 || !node.has(to))) context.request(sent);
    return Status::success;
  }
};

struct Throw : NodeType {
  Throw()
      : NodeType(NodeKind::action,
                 {.tag = "Throw",
                  .icon = "throw",
                  .sentence = "Throw at {target}",
                  .help = "Throws something that makes a noise where it lands. A wall stops it short."}) {
    ending = Ending::success;
    needs_level = true;
  }

  prop::Place target{this, "target", {.required = true, .help = "The place to throw at."}};
  prop::Number reach{this,
                     "reach",
                     {.default_value = "12",
                      .unit = "m",
                      .min = 0.1,
                      .max = 1000,
                      .help = "The furthest that the thrown object flies."}};
  prop::Text stimulus{this, "stimulus", {.default_value = "noise.thrown", .help = "The noise's name."}};
  prop::Number range{
      this,
      "range",
      {.default_value = "10", .unit = "m", .min = 0, .max = 10'000, .help = "How far the noise carries."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    constexpr float metres_a_second = 14;
    const AgentContext& context = node.context;
    const Vec3 hand = context.body().position + up * (context.archetype.height * 0.8F);
    Vec3 way = as_spot(context, node.value(target)) + up * (context.archetype.height * 0.8F) - hand;
    way *= node[reach] / std::max(node[reach], glm::length(way));
    const float share = clear_share(context.loaded_level, context.world(), hand, hand + way);
    way *= share < 1 ? std::max(0.0F, share - 0.3F / glm::length(way)) : 1;
    const auto floor = context.loaded_level.collision->cast({hand + way, -up}, 100, Faces::front);
    const Vec3 landing = floor ? floor->position : hand + way;
    const Missile missile{hand,
                          context.now,
                          context.now + steps_in(0.25F + glm::length(way) / metres_a_second),
                          {{as_known_text(context, node.value(stimulus)), context.self, no_index, landing},
                           Propagation::sound,
                           landing,
                           node[range]}};
    if (!context.faulted()) context.request(missile);
    return Status::success;
  }
};

}  // namespace skulk::nodes
