#include "editors/analysis/stealth/lookout.h"

#include "runtime/systems/navmesh/nav_surface.h"

namespace skulk {

Intruder Intruder::of(const PlayableLevel& level, bool is_crouched) {
  const Index player = level.loaded_level->lookup->player;
  if (player == no_index)
    return {{.radius = 0.35F, .height = 1.75F, .traits = {.crouch_height = 1}}, is_crouched};
  const ArchetypeDef& archetype =
      level.definitions().archetypes[level.definitions().actors[player].archetype];
  return {archetype, is_crouched && archetype.traits.crouch_height > 0};
}

GroundSpots GroundSpots::of(const NavQuery& navigation, const NavRules& rules, std::optional<Vec3> from,
                            float least_cell) {
  const NavMesh& mesh = navigation.mesh();
  const auto start = from ? navigation.nearest(*from, rules) : std::nullopt;
  const auto is_wanted = [&](const NavMesh::Polygon& polygon) {
    return rules.allows(polygon.kind) && (!start || polygon.island == mesh[start->polygon].island);
  };
  double area = 0;
  for (const NavMesh::Polygon& polygon : mesh.polygons()) area += is_wanted(polygon) ? polygon.area : 0;
  GroundSpots ground{
      std::max(least_cell, static_cast<float>(std::ceil(20 * std::sqrt(area / most_spots)) / 20))};

  // A spot on an edge lies in two triangles.
  std::set<std::array<int, 3>> taken;
  for (const NavSurface::Face& face : surface_of(mesh).faces) {
    const NavMesh::Polygon& polygon = mesh.polygons()[face.polygon];
    if (!is_wanted(polygon)) continue;
    const std::array corners{on_ground(face.corners[0]), on_ground(face.corners[1]),
                             on_ground(face.corners[2])};
    const glm::ivec2 low = glm::floor(glm::min(corners[0], glm::min(corners[1], corners[2])) / ground.cell);
    const glm::ivec2 high = glm::floor(glm::max(corners[0], glm::max(corners[1], corners[2])) / ground.cell);
    const float whole = cross(corners[1] - corners[0], corners[2] - corners[0]);
    for (glm::ivec2 at = low; at.y <= high.y && whole != 0; ++at.y) {
      for (at.x = low.x; at.x <= high.x; ++at.x) {
        const Vec2 point = (Vec2(at) + 0.5F) * ground.cell;
        const Vec3 shares =
            Vec3(cross(corners[1] - point, corners[2] - point), cross(corners[2] - point, corners[0] - point),
                 cross(corners[0] - point, corners[1] - point)) /
            whole;
        const float height = glm::dot(shares, Vec3(face.corners[0].y, face.corners[1].y, face.corners[2].y));
        if (std::min({shares.x, shares.y, shares.z}) >= -1e-5F &&
            taken.insert({at.x, at.y, static_cast<int>(std::lround(height))}).second)
          ground.spots.push_back({polygon.ref, {point.x, height, point.y}});
      }
    }
  }
  return ground;
}

Lookout::Lookout(const LoadedLevel& loaded_level, const Watch& watch, const Intruder& intruder,
                 std::span<const NavPoint> spots)
    : loaded_level_(loaded_level), watch_(watch), intruder_(intruder), spots_(spots), lit_for_(spots.size()) {
  for (const NavPoint& spot : spots)
    showings_.push_back({.is_hidden = static_cast<std::uint8_t>(
                             is_hiding_place(loaded_level, spot.position, intruder.is_crouched))});
  std::vector<BoxTree::Item> items;
  for (const NavPoint& spot : spots) items.push_back({{spot.position, spot.position}, size_of(items)});
  spot_tree_ = BoxTree(std::move(items));
}

bool Lookout::sees(const Watch::Frame& frame, const std::pair<Index, Posture>& guard, std::size_t spot) {
  const SenseDef& sense = loaded_level_.definitions.senses[watch_.guards[guard.first].senses];
  const Vec3 feet = spots_[spot].position;
  const float distance = glm::distance(feet, guard.second.feet);
  if (sense.presence > 0 && distance <= sense.presence) return true;
  if (distance > std::max(sense.range, sense.close)) return false;
  Visibility& shown = showings_[spot];
  if (std::exchange(lit_for_[spot], frame.scene.get()) != frame.scene.get())
    shown.light = light_at(loaded_level_, *frame.scene, feet + up * (intruder_.archetype.height / 2));
  return distance <= std::max(sense.range_in(shown.light), sense.close) &&
         sight_gain(loaded_level_, *frame.scene, sense, guard.second,
                    {feet, feet + up * eye_height(intruder_.archetype, intruder_.is_crouched), 0,
                     intruder_.archetype.radius},
                    shown) > 0;
}

bool Lookout::hears(const Watch::Frame& frame, const std::pair<Index, Posture>& guard,
                    std::size_t spot) const {
  constexpr Vec3 ear{0, 1.2F, 0};
  const SenseDef& sense = loaded_level_.definitions.senses[watch_.guards[guard.first].senses];
  const float left =
      intruder_.footsteps * sense.hearing - glm::distance(spots_[spot].position, guard.second.feet);
  return left > 0 &&
         (left >= sense.wall_muffling ||
          is_clear(loaded_level_, *frame.scene, spots_[spot].position + ear, guard.second.feet + ear));
}

float Lookout::reach_of(Index guard) const {
  const SenseDef& sense = loaded_level_.definitions.senses[watch_.guards[guard].senses];
  return std::max({sense.range, sense.close, sense.presence, intruder_.footsteps * sense.hearing});
}

std::vector<bool> Lookout::seen(const Watch::Frame& frame) {
  std::vector<bool> result(spots_.size());
  for (const auto& guard : frame.guards)
    for_each_spot_near(guard.second.feet, reach_of(guard.first),
                       [&](Index spot) { result[spot] = result[spot] || sees(frame, guard, spot); });
  return result;
}

std::vector<bool> Lookout::heard(const Watch::Frame& frame) const {
  std::vector<bool> result(spots_.size());
  for (const auto& guard : frame.guards) {
    const SenseDef& sense = loaded_level_.definitions.senses[watch_.guards[guard.first].senses];
    for_each_spot_near(guard.second.feet, intruder_.footsteps * sense.hearing,
                       [&](Index spot) { result[spot] = result[spot] || hears(frame, guard, spot); });
  }
  return result;
}

}  // namespace skulk
