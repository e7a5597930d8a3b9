#include "editors/model/level/ghost_trails.h"

#include "editors/analysis/recording/play_session.h"
#include "runtime/world/commit.h"

namespace skulk {

void draw_ghosts(Overlay& overlay, const PlaySession& play) {
  constexpr std::size_t most_ghosts = 100;
  constexpr Step shown_each_way = 20 * steps_per_second;
  constexpr float apart = 0.3F;
  constexpr Colour pale{0xd9ccff};
  const Step now = play.now();
  for (const Lane& ghost : play.ghosts().first(std::min(most_ghosts, play.ghosts().size()))) {
    const auto shown = up_to(ghost.trail, now + shown_each_way)
                           .subspan(up_to(ghost.trail, now - std::min(now, shown_each_way)).size());
    Overlay::Stroke trail{.colour = pale, .opacity = 0.75F, .dashed = true};
    for (const Lane::Footprint& footprint : shown) {
      if (trail.points.empty() || glm::distance(trail.points.back(), footprint.position) > apart)
        trail.points.push_back(footprint.position);
    }
    if (trail.points.size() > 1) overlay.strokes.push_back(std::move(trail));

    const std::size_t next = up_to(ghost.trail, now).size();
    if (next == 0 || next == ghost.trail.size()) continue;
    const Lane::Footprint& last = ghost.trail[next - 1];
    const Vec3 place = glm::mix(
        last.position, ghost.trail[next].position,
        static_cast<float>(now - last.step) / static_cast<float>(ghost.trail[next].step - last.step));
    const Index agent = agent_named(play.world().definitions(), play.world().state(), ghost.agent);
    if (agent != no_index && glm::distance(play.world().state().bodies[agent].position, place) < apart)
      continue;
    overlay.ribbons.push_back({ground_circle(place, 0.4F), pale, 0.12F, 0.8F});
    overlay.labels.push_back({place + up * 0.3F, "onion", ghost.agent, "before", pale, false, 0.8F});
  }
}

}  // namespace skulk
