#include "runtime/systems/navigation/reeling.h"

namespace skulk {

void reel_in_the_tethered(const LoadedLevel& loaded_level, std::span<NavQuery> navigation, State& state) {
  constexpr float give = 0.005F;  // Metres, for rounding.
  constexpr float least_speed = 1;
  for (Index agent = 0; agent < state.bodies.size() && !state.leashes.empty(); ++agent) {
    const Identity& identity = state.identities[agent];
    Body& body = state.bodies[agent];
    if (identity.duty.leash == no_index || !identity.is_present() || body.stance != Stance::on_navmesh ||
        body.polygon == 0 || body.link != no_index)
      continue;
    const Tether& tether = state.leashes[identity.duty.leash];
    const float excess = glm::distance(tether.anchor, body.position) - tether.radius;
    if (excess <= give) continue;

    const ArchetypeDef& archetype = loaded_level.definitions.archetypes[identity.archetype];
    NavQuery& query = navigation[archetype.navmesh];
    const NavRules rules{archetype.costs};
    const NavPoint from{body.polygon, body.position};
    const auto stake = query.locate(tether.anchor, rules);
    const NavPath* path = stake ? query.find_path(from, *stake, rules) : nullptr;
    if (path == nullptr) continue;
    const std::vector<NavPoint>& corners = path->stretches.front().corners;
    const auto next = std::ranges::find_if(corners, [&](const NavPoint& corner) {
      return ground_distance(corner.position, body.position) > give;
    });
    if (next == corners.end()) continue;
    const float distance = ground_distance(next->position, body.position);
    const float pull = std::min({std::max(archetype.speed, least_speed) * step_seconds, excess, distance});
    const NavPoint reached =
        query.slide(from, glm::mix(body.position, next->position, pull / distance), rules);
    body.polygon = reached.polygon;
    body.position = state.locomotions[agent].spot = reached.position;
  }
}

}  // namespace skulk
