#include "runtime/mechanics/trail/trail.h"

#include "runtime/mechanics/trail/trail_node.h"
#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/level/debug_draw.h"

namespace skulk {

namespace {

constexpr Step loop_lingers = 30;

/// The marks are sorted by this.
std::pair<Index, Step> owner_of(const TrailMark& mark) {
  return {mark.agent, mark.closed};
}

void finish_trail(State& state, Index agent, bool is_closed) {
  std::vector<TrailMark>& marks = trail_marks.edit(state);
  const auto own = std::ranges::equal_range(marks, std::pair(agent, never), {}, owner_of);
  for (TrailMark& mark : own) mark.closed = state.step;
  if (!is_closed) marks.erase(own.begin(), own.end());
}

void fade_loops(State& state) {
  std::erase_if(trail_marks.edit(state), [&](const TrailMark& mark) {
    return mark.closed != never && state.step - mark.closed >= loop_lingers;
  });
}

void draw_trails(const Definitions& level, const State& state, DebugDraw& canvas) {
  constexpr Colour yellow{0xffe45c};
  const std::vector<TrailMark>& marks = trail_marks.in(state);
  for (std::size_t at = 0; at < marks.size();) {
    const TrailMark& first = marks[at];
    const Colour colour = level.archetypes[state.identities[first.agent].archetype].colour;
    std::vector<Vec3> points{first.position};
    for (++at; at < marks.size() && marks[at].along > 0; ++at) points.push_back(marks[at].position);
    const bool is_open = first.closed == never;
    const float opacity = is_open ? 1 : 1 - static_cast<float>(state.step - first.closed) / loop_lingers;
    points.push_back(is_open ? state.bodies[first.agent].position : first.position);
    is_open ? canvas.ring(first.position, 0.7F, yellow, 0.12F, 1) : canvas.polygon(points, colour, opacity);
    canvas.ribbon(std::move(points), colour, 0.28F, opacity);
  }
}

std::span<const Function> trail_functions() {
  static constexpr std::array table{
      Function{"trail",
               {takes::who},
               ValueKind::number,
               "The length of the trail that the agent is leaving.",
               [](const AgentContext& context, const Arguments& in) {
                 const std::span<const TrailMark> trail =
                     trail_of(context.world(), agent_or_self(context, in[0]));
                 return Value::of_number(trail.empty() ? 0 : trail.back().along);
               }},
  };
  return table;
}

}  // namespace

std::span<const TrailMark> trail_of(const State& state, Index agent) {
  return std::ranges::equal_range(trail_marks.in(state), std::pair(agent, never), {}, owner_of);
}

std::vector<Index> caught_by(const AgentContext& context, std::span<const TrailMark> trail, Tags tags) {
  std::vector<Vec3> points;
  for (const TrailMark& mark : trail) points.push_back(mark.position);
  points.push_back(context.body().position);
  Bounds bounds;
  for (const Vec3 point : points) bounds.add(point);
  // Not those on another floor.
  const Prism loop{on_ground(points), bounds.min.y - context.archetype.height,
                   bounds.max.y + context.archetype.height};

  std::vector<Index> caught;
  context.worker.spatial_index.within(
      bounds.centre(), glm::length(on_ground(bounds.size())) / 2, [&](Neighbour other) {
        if (other.agent != context.self && (context.archetype_of(other.agent).traits.tags & tags) != 0 &&
            loop.contains(context.bodies[other.agent].position))
          caught.push_back(other.agent);
      });
  std::ranges::sort(caught);
  return caught;
}

void extend_trail(const AgentContext& context, Vec3 position, float along) {
  context.at_commit([mark = TrailMark{context.self, position, along}](State& state) {
    std::vector<TrailMark>& marks = trail_marks.edit(state);
    if (state.identities[mark.agent].alive != 0)
      marks.insert(std::ranges::upper_bound(marks, owner_of(mark), {}, owner_of), mark);
  });
}

void end_trail(const AgentContext& context, bool is_closed) {
  context.at_commit(
      [agent = context.self, is_closed](State& state) { finish_trail(state, agent, is_closed); });
}

Mechanic trail_mechanic() {
  return {
      .state = {&trail_marks},
      .nodes = {make_node_type<nodes::Trail>},
      .functions = trail_functions,
      .pass_time = fade_loops,
      .drop_agent = [](State& state, Index agent) { finish_trail(state, agent, false); },
      .sort = [](State& state) { std::ranges::stable_sort(trail_marks.edit(state), {}, &TrailMark::agent); },
      .is_sound =
          [](const State& state) {
            return std::ranges::is_sorted(trail_marks.in(state), {}, &TrailMark::agent);
          },
      .draw = draw_trails};
}

}  // namespace skulk
