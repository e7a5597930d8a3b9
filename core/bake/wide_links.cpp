#include "core/bake/wide_links.h"

namespace skulk {

void trim_wide_link(const BakedGround& ground, NavLink& link) {
  const Vec3 across = across_link(link.to - link.from);
  if (link.width <= 0 || across == Vec3(0)) return;
  const BakeSettings& settings = ground.level().grid.settings;
  const Vec2 reach(settings.agent_radius + link_reach, settings.agent_height / 2);
  const auto islands_at = [&](float aside) {
    const auto island_under = [&](Vec3 end) {
      const auto patch = ground.patch_near(end + across * aside, reach);
      return patch ? std::optional(ground.island_of(*patch)) : std::nullopt;
    };
    return std::pair(island_under(link.from), island_under(link.to));
  };
  // At chest height over the higher end, and both ways, since a face may have only one side.
  const auto is_clear_at = [&](float aside) {
    const float height = std::max(link.from.y, link.to.y) + 0.7F * settings.agent_height;
    const Vec3 from = Vec3(link.from.x, height, link.from.z) + across * aside;
    const Vec3 to = Vec3(link.to.x, height, link.to.z) + across * aside;
    const float length = glm::distance(from, to);
    return !ground.level().cast({from, (to - from) / length}, length) &&
           !ground.level().cast({to, (from - to) / length}, length);
  };
  const auto islands = islands_at(0);
  const bool minds_solids = is_clear_at(0);
  const float half = std::min(link.width, max_link_width) / 2;
  const int samples = static_cast<int>(std::ceil(half / std::max(settings.cell_size, 0.1F)));
  for (const int side : {0, 1}) {
    const float sign = side == 0 ? -1 : 1;
    float kept = 0;
    for (int sample = 1; sample <= samples; ++sample) {
      const float aside = half * static_cast<float>(sample) / static_cast<float>(samples);
      if (islands_at(sign * aside) != islands ||
          (minds_solids && !is_clear_at(sign * (aside + settings.agent_radius))))
        break;
      kept = aside;
    }
    link.trim[side] = link.width / 2 - kept;
  }
}

}  // namespace skulk
