#include "editors/model/scene/grounding.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "editors/compiler/project/report.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {
namespace {

/// Metres that a thing may be off the ground, as on the edge of a step.
constexpr float leeway = 0.45F;
constexpr float search_reach = 500;

enum class Support : std::uint8_t {
  free,
  unburied,  ///< It may hang in the air, or stand on the ground inside the solid that it marks.
  falling,   ///< It may start in the air, but in no solid.
  standing,
};

Support support_of(const Project& project, Handle object) {
  const TypeDecl* type = project.type_of(object);
  if (follower_of(project, object) != Handle::none) return Support::free;
  // A swept body may start in the air.
  const bool may_fall = dynamic_cast<const ActorType*>(type) != nullptr &&
                        with_inherited(project, object).given(archetype_type.movement);
  if (may_fall) return Support::falling;
  if (type == &marker_type || type == &loot_type || type == &usable_type || type == &leash_type ||
      type == &checkpoint_type || dynamic_cast<const BarrierType*>(type) != nullptr)
    return Support::unburied;
  return dynamic_cast<const WalkerType*>(type) != nullptr || type == &route_type || type == &link_type ||
                 type == &nav_seed_type || type == &cover_point_type
             ? Support::standing
             : Support::free;
}

/// The top of the solids that a point lies in or under, if the first face above it is the back of a floor.
std::optional<Vec3> surface_over(const LevelScene& scene, Vec3 point) {
  constexpr float skin = 0.01F;
  constexpr int most_layers = 16;
  std::optional<Vec3> surface;
  for (int layer = 0; layer < most_layers; ++layer) {
    const auto hit = scene.cast_two_sided({surface.value_or(point) + up * skin, up}, search_reach);
    // A two-sided sheet has no inside.
    const bool is_inside = hit && hit->normal.y > 0 &&
                           !scene.cast({hit->position - up * skin, up}, 2 * skin, LevelScene::Matter::baked,
                                       [&](Handle object) { return object == hit->object; });
    if (!is_inside) break;
    surface = hit->position;
  }
  return surface;
}

/// Where a point should stand, and the solid that buries it. Nothing if it is well where it is.
std::optional<Misplacement> misplacement_at(const Project& project, const LevelScene& scene, Vec3 point,
                                            Support support) {
  const auto standing_on = [&](Vec3 ground, Handle cover) {
    return Misplacement{Handle::none, ground, point.y - ground.y, cover};
  };
  const auto below = scene.cast({point + up * leeway, -up}, search_reach, LevelScene::Matter::baked);
  const bool stands = below && below->distance < 2 * leeway;
  if (stands && support == Support::unburied) return std::nullopt;
  const auto above = scene.cast_two_sided({point + up * leeway, up}, search_reach);
  // What has strayed into a wall belongs beside it, and not on top.
  if (const WallPlan walls = above && stands ? walls_of(project, above->object) : WallPlan();
      walls.stretches() > 0 && ground_distance(walls.foot_near(point), point) <= walls.thickness / 2)
    return std::nullopt;
  // Terrain that has been lifted whole leaves things under its underside.
  const bool is_under_the_land =
      above && above->normal.y < 0 && !below && project.type_of(above->object) == &terrain_type;
  // A roof may have no underside, but then there is a floor under the point too.
  if (const auto surface = surface_over(scene, is_under_the_land ? above->position : point + up * leeway)) {
    const auto holder = scene.cast({*surface + up * 0.01F, -up}, 0.02F, LevelScene::Matter::baked);
    const bool is_closed = holder && scene.shapes().at(holder->object).placed.geometry->is_closed;
    // A marker in the middle of a thing names it.
    const bool marks_it = support == Support::unburied && below && is_closed;
    if (!marks_it && (is_closed || !below))
      return standing_on(*surface, holder ? holder->object : Handle::none);
  }
  if (below && !stands && support == Support::standing) return standing_on(below->position, Handle::none);
  return std::nullopt;
}

}  // namespace

std::vector<Misplacement> misplacements_of(const Project& project, const LevelScene& scene, Handle object) {
  std::vector<Misplacement> found;
  const auto add = [&](Handle handle, Support support) {
    if (const auto misplaced = misplacement_at(project, scene, position_of(project, handle), support))
      found.emplace_back(*misplaced).element = handle;
  };
  if (const auto* volume = dynamic_cast<const VolumeType*>(project.type_of(object))) {
    // It may be a trigger in the air, or reach into walls. It is lost only if all of it is underground.
    const Prism prism = volume->prism(project.elements(), project[object]);
    const std::vector<Handle> points = points_in(project.elements(), project[object]);
    for (const Handle point : points) add(point, Support::unburied);
    const auto covers_it = [&](const Misplacement& each) { return each.ground.y > prism.top; };
    if (found.size() < points.size() || !std::ranges::all_of(found, covers_it)) found.clear();
  } else if (const Support support = support_of(project, object); support != Support::free) {
    for (const Handle handle : positioned(project, {&object, 1})) add(handle, support);
  }
  return found;
}

std::string describe(const Project& project, const Misplacement& misplaced) {
  if (misplaced.error > 0) return fmt::format("it floats {:.1f} m above the ground", misplaced.error);
  const bool is_ground = misplaced.cover == Handle::none || project.type_of(misplaced.cover) == &terrain_type;
  return fmt::format("it is buried {:.1f} m under {}", -misplaced.error,
                     is_ground ? "the ground" : "the top of " + describe(project, misplaced.cover));
}

QuickFix putting_on_ground(const Misplacement& misplaced) {
  return {"Put it on the ground", misplaced.element, std::string(corner_type.position.name),
          format_vector(misplaced.ground)};
}

QuickFix putting_all_on_ground(const Project& project, const LevelScene& scene) {
  QuickFix all{"Put it all back on the ground"};
  for (const Handle object : objects_of(project, scene.root())) {
    for (const Misplacement& misplaced : misplacements_of(project, scene, object))
      all.others.push_back(putting_on_ground(misplaced));
  }
  return all;
}

}  // namespace skulk
