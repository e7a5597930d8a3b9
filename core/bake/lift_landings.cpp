#include "core/bake/lift_landings.h"

#include <map>

#include "core/bake/cross_section.h"

namespace skulk {
namespace {

/// The level faces at the lowest height that has nearly the most of them, since a cabin also has a roof.
std::vector<Triangle> deck_of(std::span<const Triangle> faces) {
  constexpr float level = 0.99F;
  std::map<float, std::pair<float, std::vector<Triangle>>> by_height;
  float most = 0;
  for (const Triangle& face : faces) {
    const Vec3 normal = area_normal(face);
    if (normal.y <= level * glm::length(normal)) continue;
    auto& [area, deck] = by_height[snap(face[0].y, 0.05F)];
    area += normal.y;
    deck.push_back(face);
    most = std::max(most, area);
  }
  for (auto& [height, deck] : by_height) {
    if (deck.first >= most / 2) return std::move(deck.second);
  }
  return {};
}

/// The smallest rectangle round a deck, shrunk to the deck's own area so that a round one holds it.
NavLift outline_of(std::span<const Triangle> deck) {
  constexpr std::size_t most_axes = 96;
  NavLift best;
  float least = infinity;
  for (std::size_t edge = 0; edge < std::min(3 * deck.size(), most_axes); ++edge) {
    const Triangle& face = deck[edge / 3];
    NavLift lift{.axis = glm::normalize(on_ground(face[(edge + 1) % 3] - face[edge % 3]))};
    Vec2 low(infinity);
    Vec2 high(-infinity);
    for (const Triangle& each : deck) {
      for (const Vec3 corner : each) {
        low = glm::min(low, lift.local_of(corner - deck[0][0]));
        high = glm::max(high, lift.local_of(corner - deck[0][0]));
      }
    }
    lift.half_size = (high - low) / 2.0F;
    lift.stops[0] = deck[0][0] + lift.offset_of((low + high) / 2.0F);
    if (4 * lift.half_size.x * lift.half_size.y >= least) continue;
    least = 4 * lift.half_size.x * lift.half_size.y;
    best = lift;
  }
  float area = 0;
  for (const Triangle& face : deck) area += area_normal(face).y / 2;
  best.half_size *= std::min(1.0F, area / least);
  return best;
}

/// Nearest to the middle of one side. `side` is a unit vector in the platform's own axes.
std::optional<Vec3> landing_beside(const BakedGround& ground, const MovingPlatform& platform,
                                   const NavLift& lift, std::size_t stop, Vec2 side) {
  /// The widest gap, in metres, between a platform and a floor that a body steps over.
  constexpr float stride = 0.6F;
  const BakeSettings& body = ground.level().grid.settings;
  const float radius = body.agent_radius;
  const float climb = std::max(body.agent_climb, body.cell_height) + 0.02F;
  const float depth = std::abs(glm::dot(lift.half_size, side));
  const float width = lift.half_size.x + lift.half_size.y - depth;
  const Vec3 rim = lift.stops[stop] + lift.offset_of(side * depth);
  const float furthest = stride + radius + 3 * body.cell_size;

  Frontage frontage;
  frontage.reset(on_ground(rim), on_ground(lift.offset_of(side)),
                 {{-width - radius, rim.y - 2 * climb, -2 * radius},
                  {width + radius, rim.y + climb + body.agent_height, furthest + radius}});
  for (const BakedGround::Face& face : ground.faces_in(frontage.world_range())) frontage.add_floor(face);
  for (const std::uint32_t index : ground.level().triangles_in(frontage.world_range()))
    frontage.add_solid(ground.level().triangles[index]);
  const Vec3 moved = stop == 0 ? Vec3(0) : platform.travel;
  for (const Triangle& face : platform.faces)
    frontage.add_solid({face[0] + moved, face[1] + moved, face[2] + moved});

  CrossSection section;
  const int tries = 2 * static_cast<int>(std::clamp((width - radius) / 0.2F, 0.0F, 100.0F));
  for (int attempt = 0; attempt <= tries; ++attempt) {
    const float x = 0.2F * static_cast<float>(attempt % 2 == 0 ? attempt / 2 : -(attempt + 1) / 2);
    section.cut_floors(frontage, x, climb);
    section.cut_solids(frontage, x);
    for (const CrossSection::Floor& floor : section.floors()) {
      // The navmesh may run on under the platform, and whoever waits must stand clear of that.
      const float distance = std::max(floor.begin + 0.03F, radius + 0.1F);
      const Vec3 landing(x, section.spot_on(floor, distance).height, distance);
      if (distance <= std::min(floor.end, furthest) && std::abs(landing.y - rim.y) <= climb &&
          section.gap(distance, rim.y - 2 * climb, rim.y + climb) <= stride &&
          frontage.has_room(body, {x, rim.y, -std::min(radius, depth)}, landing, {}))
        return frontage.to_world(landing);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<NavLift> find_lift(const BakedGround& ground, const MovingPlatform& platform) {
  const std::vector<Triangle> deck = deck_of(platform.faces);
  if (deck.empty()) return std::nullopt;
  NavLift lift = outline_of(deck);
  if (std::min(lift.half_size.x, lift.half_size.y) < 0.9F * ground.level().grid.settings.agent_radius)
    return std::nullopt;
  lift.mover = platform.mover;
  lift.stops[1] = lift.stops[0] + platform.travel;
  for (std::size_t stop = 0; stop < lift.stops.size(); ++stop) {
    for (const Vec2 side : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
      if (const auto landing = landing_beside(ground, platform, lift, stop, side))
        lift.landings[stop].push_back(*landing);
    }
    if (lift.landings[stop].empty()) return std::nullopt;
  }
  return lift;
}

}  // namespace skulk
