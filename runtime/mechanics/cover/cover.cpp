#include "runtime/mechanics/cover/cover.h"

#include "runtime/mechanics/cover/cover_nodes.h"
#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/level/debug_draw.h"

namespace skulk {

namespace {

void expire_reservations(State& state) {
  if (cover_reservations.in(state).empty()) return;
  std::erase_if(cover_reservations.edit(state),
                [&](const CoverReservation& each) { return each.until <= state.step; });
}

std::span<const Function> cover_functions() {
  static constexpr std::array table{
      Function{"in_cover",
               {takes::who},
               ValueKind::number,
               "Whether the agent is at the cover point that it has reserved, or peeks out from it.",
               [](const AgentContext& context, const Arguments& in) {
                 const Index agent = agent_or_self(context, in[0]);
                 const CoverReservation* own = reservation_of(context.world(), agent);
                 return Value::of_truth(own != nullptr &&
                                        glm::distance(own->point.position, context.bodies[agent].position) <
                                            peek_step(context.archetype_of(agent).radius) + 0.3F);
               }}};
  return table;
}

}  // namespace

const CoverReservation* reservation_of(const State& state, Index agent) {
  const std::vector<CoverReservation>& all = cover_reservations.in(state);
  const auto found = std::ranges::lower_bound(all, agent, {}, &CoverReservation::agent);
  return found != all.end() && found->agent == agent ? &*found : nullptr;
}

Index cover_holder(const State& state, Vec3 place, Index asker) {
  constexpr float elbow_room = 1;
  for (const CoverReservation& each : cover_reservations.in(state)) {
    const Vec3 gap = each.point.position - place;
    if (glm::dot(gap, gap) < squared(elbow_room) && each.agent != asker) return each.agent;
  }
  return no_index;
}

void reserve_cover(State& state, const CoverReservation& wanted) {
  const CoverReservation* own = reservation_of(state, wanted.agent);
  const bool renews = own != nullptr && own->point == wanted.point;
  if (state.identities[wanted.agent].alive == 0 ||
      (!renews && cover_holder(state, wanted.point.position, wanted.agent) != no_index))
    return;
  const bool has_one = own != nullptr;
  std::vector<CoverReservation>& all = cover_reservations.edit(state);
  const auto place = std::ranges::lower_bound(all, wanted.agent, {}, &CoverReservation::agent);
  *(has_one ? place : all.emplace(place)) = wanted;
}

void release_cover(State& state, Index agent) {
  if (reservation_of(state, agent) == nullptr) return;
  std::vector<CoverReservation>& all = cover_reservations.edit(state);
  all.erase(std::ranges::lower_bound(all, agent, {}, &CoverReservation::agent));
}

Mechanic cover_mechanic() {
  return {.state = {&cover_reservations},
          .nodes = {make_node_type<nodes::TakeCover>, make_node_type<nodes::Peek>},
          .functions = cover_functions,
          .is_reserved =
              [](const AgentContext& context, Vec3 place) {
                return cover_holder(context.world(), place, context.self) != no_index;
              },
          .pass_time = expire_reservations,
          .drop_agent = release_cover,
          .sort =
              [](State& state) {
                std::ranges::stable_sort(cover_reservations.edit(state), {}, &CoverReservation::agent);
              },
          .is_sound =
              [](const State& state) {
                return std::ranges::is_sorted(cover_reservations.in(state), {}, &CoverReservation::agent);
              },
          .draw_for_designer =
              [](const Definitions& /*level*/, const State& state, DebugDraw& canvas) {
                for (const CoverReservation& each : cover_reservations.in(state)) {
                  canvas.ring(each.point.position, 0.5F, Colour{0xc58cff}, 0.08F, 0.9F);
                  canvas.line({state.bodies[each.agent].position, each.point.position}, Colour{0xc58cff}, 1);
                }
              }};
}

}  // namespace skulk
