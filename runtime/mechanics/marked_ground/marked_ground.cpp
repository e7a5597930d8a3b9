#include "runtime/mechanics/marked_ground/marked_ground.h"

#include "runtime/mechanics/marked_ground/mark_ground_node.h"
#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/gameplay/vitals.h"
#include "runtime/systems/level/debug_draw.h"

namespace skulk {

namespace {

void expire_marks(State& state) {
  std::erase_if(ground_marks.edit(state), [&](const GroundMark& mark) { return mark.until <= state.step; });
}

void affect_those_on_marks(const LoadedLevel& level, State& state, const SpatialIndex& agents) {
  // Steps, so that the effect lasts until the next step renews it.
  constexpr Step at_least = 2;
  for (const GroundMark& mark : ground_marks.in(state)) {
    agents.within(mark.position, mark.radius, [&](Neighbour near) {
      if ((level.definitions.archetypes[state.identities[near.agent].archetype].traits.tags & mark.tags) !=
              0 &&
          mark.holds(state.bodies[near.agent].position))
        apply_effect(level, state, near.agent, mark.effect, at_least, mark.source);
    });
  }
}

void draw_marks(const Definitions& level, const State& state, DebugDraw& canvas) {
  for (const GroundMark& mark : ground_marks.in(state)) {
    const Colour colour = level.rules.effects[mark.effect].colour;
    const float strength =
        std::min(1.0F, static_cast<float>(mark.until - state.step) / steps_per_second + 0.2F);
    canvas.disc(mark.position, mark.radius, colour, 0.4F * strength);
    canvas.ring(mark.position, mark.radius, colour, 0.16F, strength);
  }
}

std::span<const Function> marked_ground_functions() {
  static constexpr std::array table{
      Function{"marked",
               {takes::name_of("effect"), takes::place("place")},
               ValueKind::number,
               "Whether a place lies in ground that is marked with the effect.",
               [](const AgentContext& context, const Arguments& in) {
                 const Index effect = row_named(context, context.definitions().rules.effects, in[0]);
                 const Vec3 place = as_position(context, in[1]);
                 return Value::of_truth(std::ranges::any_of(
                     ground_marks.in(context.world()),
                     [&](const GroundMark& mark) { return mark.effect == effect && mark.holds(place); }));
               }},
  };
  return table;
}

}  // namespace

Mechanic marked_ground_mechanic() {
  return {.state = {&ground_marks},
          .nodes = {make_node_type<nodes::MarkGround>},
          .functions = marked_ground_functions,
          .pass_time = expire_marks,
          .act_on_agents = affect_those_on_marks,
          .restart = [](State& state) { ground_marks.edit(state).clear(); },
          .draw = draw_marks};
}

}  // namespace skulk
