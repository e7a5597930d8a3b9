#include "runtime/systems/gameplay/cover_tests.h"

#include "runtime/systems/senses/sight.h"

namespace skulk {

bool shields(const AgentContext& context, const CoverPoint& cover, Vec3 threat) {
  /// The cosine of 65°. From further round, the wall hides nobody.
  constexpr float in_front = 0.42F;
  const Vec2 way = on_ground(threat - cover.position);
  if (glm::dot(way, on_ground(cover.ahead())) <= in_front * glm::length(way)) return false;
  const ArchetypeDef& archetype = context.archetype;
  const float height = eye_height(archetype, cover.is_high == 0 && archetype.traits.crouch_height > 0);
  const Vec3 chest = cover.position + up * (0.8F * height);
  const Vec3 shoulder = direction_of(yaw_of(threat - cover.position) + 90) * (0.6F * archetype.radius);
  return std::ranges::none_of(std::array{cover.position + up * height, chest + shoulder, chest - shoulder},
                              [&](Vec3 part) {
                                context.spend(operations_for_a_ray);
                                return is_clear(context.loaded_level, context.world(), part,
                                                threat + up * eye_height(archetype, false));
                              });
}

std::optional<Vec3> firing_position(const AgentContext& context, const CoverPoint& cover, Vec3 threat) {
  /// A line that ends this near the threat has met the threat's own cover.
  constexpr float near_enough = 2;
  const Vec3 eyes = up * eye_height(context.archetype, false);
  const auto has_line = [&](Vec3 feet) {
    context.spend(operations_for_a_ray);
    const float share = clear_share(context.loaded_level, context.world(), feet + eyes, threat + eyes);
    return share > 0.5F && (1 - share) * glm::distance(feet, threat) < near_enough;
  };
  if (cover.is_high == 0) return has_line(cover.position) ? std::optional(cover.position) : std::nullopt;
  const Vec3 step = cover.left() * peek_step(context.navigation.mesh().agent_radius());
  if (cover.peeks_left != 0 && has_line(cover.position + step)) return cover.position + step;
  if (cover.peeks_right != 0 && has_line(cover.position - step)) return cover.position - step;
  return std::nullopt;
}

std::vector<Index> cover_near(const AgentContext& context, Vec3 centre, float radius) {
  const NavMesh& mesh = context.navigation.mesh();
  std::vector<Index> near;
  mesh.for_each_cover_in(Bounds{centre, centre}.grown(Vec3(radius)), [&](Index point) {
    if (glm::distance(mesh.cover()[point].position, centre) <= radius) near.push_back(point);
  });
  std::ranges::sort(near);
  context.spend(2 + near.size() / 4);
  return near;
}

}  // namespace skulk
