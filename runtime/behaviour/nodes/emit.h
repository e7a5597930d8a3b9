#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"
#include "runtime/senses/sight.h"

namespace skulk::nodes {

struct Emit : NodeType {
  Emit()
      : NodeType(NodeKind::action, {.tag = "Emit",
                                    .icon = "noise",
                                    .sentence = "Emit {stimulus}[ for {range}][ about {about}][ to {to}]",
                                    .help = "Sends a noise, a scare or an alarm. All who get it do so on the "
                                            "next step, as an event and for heard()."}) {
    ending = Ending::success;
  }

  prop::Text stimulus{
      this, "stimulus", {.fallback = "noise", .help = "Its name, such as alarm or noise.glass."}};
  prop::Number range{
      this,
      "range",
      {.fallback = "15", .unit = "m", .min = 0, .max = 10'000, .help = "How far it carries in the open."}};
  prop::Place about{this, "about", {.help = "The position that it reports, if not the agent's own."}};
  prop::TagList to{this, "to", {.help = "Only those with one of these tags get it."}};
  prop::Flag sound{
      this,
      "sound",
      {.fallback = "true",
       .help = "Walls and doors muffle it, and only those with hearing get it. Otherwise all in range do."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Turn& turn = node.turn;
    const Vec3 reported = node.has(about) ? as_spot(turn, node.value(about)) : turn.body().position;
    // A level's chart is nowhere, so it speaks from where it reports.
    const bool is_somebody = turn.identity().has_body();
    const Stimulus sent{
        {as_known_text(turn, node.value(stimulus)), is_somebody ? turn.self : no_index, no_index, reported},
        node[sound] ? Carriage::sound : Carriage::radius,
        is_somebody ? turn.body().position : reported,
        node[range],
        node.has(to) ? as_tags(turn, node.value(to)) : 0};
    if (!turn.faulted() && (sent.audience != 0 || !node.has(to))) turn.request(sent);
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

  prop::Place target{this, "target", {.required = true, .help = "Where to."}};
  prop::Number reach{
      this,
      "reach",
      {.fallback = "12", .unit = "m", .min = 0.1, .max = 1000, .help = "The furthest that it flies."}};
  prop::Text stimulus{this, "stimulus", {.fallback = "noise.thrown", .help = "The noise's name."}};
  prop::Number range{
      this,
      "range",
      {.fallback = "10", .unit = "m", .min = 0, .max = 10'000, .help = "How far the noise carries."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    constexpr float metres_a_second = 14;
    const Turn& turn = node.turn;
    const Vec3 hand = turn.body().position + up * (turn.archetype.height * 0.8F);
    Vec3 way = as_spot(turn, node.value(target)) + up * (turn.archetype.height * 0.8F) - hand;
    way *= node[reach] / std::max(node[reach], glm::length(way));
    const float share = clear_share(turn.stage, turn.world(), hand, hand + way);
    way *= share < 1 ? std::max(0.0F, share - 0.3F / glm::length(way)) : 1;
    const auto floor = turn.stage.collision->cast({hand + way, -up}, 100, Faces::front);
    const Vec3 landing = floor ? floor->position : hand + way;
    const Missile missile{hand,
                          turn.now,
                          turn.now + steps_in(0.25F + glm::length(way) / metres_a_second),
                          {{as_known_text(turn, node.value(stimulus)), turn.self, no_index, landing},
                           Carriage::sound,
                           landing,
                           node[range]}};
    if (!turn.faulted()) turn.request(missile);
    return Status::success;
  }
};

}  // namespace skulk::nodes
