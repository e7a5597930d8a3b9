#include "runtime/systems/gameplay/trails.h"

namespace skulk {

namespace {

/// The marks are sorted by this.
std::pair<Index, Step> owner_of(const TrailMark& mark) {
  return {mark.agent, mark.closed};
}

}  // namespace

std::span<const TrailMark> trail_of(const State& state, Index agent) {
  return std::ranges::equal_range(state.trails, std::pair(agent, never), {}, owner_of);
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

void add_trail_mark(State& state, const TrailMark& mark) {
  state.trails.insert(std::ranges::upper_bound(state.trails, owner_of(mark), {}, owner_of), mark);
}

void end_trail(State& state, Index agent, bool is_closed) {
  const auto own = std::ranges::equal_range(state.trails, std::pair(agent, never), {}, owner_of);
  for (TrailMark& mark : own) mark.closed = state.step;
  if (!is_closed) state.trails.erase(own.begin(), own.end());
}

}  // namespace skulk
