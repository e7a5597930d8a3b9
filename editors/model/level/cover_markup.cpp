#include "editors/model/level/cover_markup.h"

#include "core/assets/cover_types.h"

namespace skulk {

void draw_cover(Overlay& overlay, const LevelSession& level) {
  constexpr std::size_t most_drawn = 1500;
  const TypeDecl* selected =
      level.selected_object() == Handle::none ? nullptr : level.project.type_of(level.selected_object());
  const auto& baked = level.navigation.baked();
  if ((!level.shows_cover && selected != &cover_point_type && selected != &cover_veto_type) || !baked ||
      baked->empty())
    return;
  const NavMesh& mesh = *(*baked)[std::min(level.cover_profile, baked->size() - 1)].mesh;
  const Frustum view(level.camera);
  std::vector<std::pair<float, const CoverPoint*>> seen;
  for (const CoverPoint& point : mesh.cover()) {
    if (point.position.y <= level.slice.top && view.holds(point.position, 2))
      seen.emplace_back(glm::distance(point.position, level.camera.pivot), &point);
  }
  if (seen.size() > most_drawn) {
    std::ranges::nth_element(seen, seen.begin() + most_drawn);
    seen.resize(most_drawn);
  }
  for (const auto& [distance, point] : seen) {
    const Colour colour = point->is_high != 0 ? high_cover_colour : low_cover_colour;
    const Vec3 place = point->position;
    const Vec3 front = place + point->ahead() * 0.2F;
    const Vec3 half = point->left() * 0.35F;
    // A shield, which opens away from the wall.
    overlay.ribbons.push_back({{place + half - point->ahead() * 0.2F, front + half, front - half,
                                place - half - point->ahead() * 0.2F},
                               colour,
                               0.12F});
    for (const auto& [peeks, side] :
         {std::pair(point->peeks_left, 1.0F), std::pair(point->peeks_right, -1.0F)}) {
      const Vec3 out = place + point->left() * (side * peek_step(mesh.agent_radius()));
      if (peeks != 0)
        overlay.ribbons.push_back(
            {{place + half * side, out, out + point->ahead() * 0.7F}, colours::hot, 0.08F});
    }
  }
  if (overlay.legend.empty())
    overlay.legend = {
        {"Low cover", low_cover_colour}, {"High cover", high_cover_colour}, {"Peek side", colours::hot}};
}

}  // namespace skulk
