// A game's questions about the navmesh.
#include "runtime/api/registry.h"
#include "runtime/systems/navmesh/nav_surface.h"

using namespace skulk;
using namespace skulk::api;

namespace {

struct Walker {
  static Walker of(Session& session, const char* archetype) {
    const SpatialIndex& spatial_index = session.world().spatial_index();
    if (session.navigation.empty())
      refuse(SKULK_ERROR_NOT_FOUND, "the level has no navmesh; give the project a profile");
    if (archetype == nullptr)
      return {session.navigation.front(), {.traffic = spatial_index.traffic_without_doors(0)}};
    const ArchetypeDef& def =
        session.definitions().archetypes[given_archetype(session.definitions(), archetype)];
    return {session.navigation[def.navmesh], {.costs = def.costs, .traffic = spatial_index.traffic_for(def)}};
  }

  [[nodiscard]] NavPoint snap(skulk_vec3 place, std::string_view name, bool minds_storeys = true) const {
    const Vec3 position = given_place(place, name);
    const auto ground = minds_storeys ? query.locate(position, rules) : query.nearest(position, rules);
    if (!ground)
      refuse(SKULK_ERROR_NOT_FOUND, "there is no navmesh near {}; choose a place on walkable ground",
             format_vector(position));
    return *ground;
  }

  NavQuery& query;
  NavRules rules;
};

}  // namespace

skulk_result skulk_nearest_point(skulk_world world, const char* archetype, skulk_vec3 position,
                                 skulk_vec3* point) {
  return ask_world(world, [&](Session& session) {
    given(point, "point") = to_c(Walker::of(session, archetype).snap(position, "position", false).position);
  });
}

skulk_result skulk_find_path(skulk_world world, const char* archetype, skulk_vec3 from, skulk_vec3 to,
                             skulk_vec3* corners, uint32_t capacity, uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    Listing list(corners, capacity, count);
    const Walker walker = Walker::of(session, archetype);
    const NavPath* path =
        walker.query.find_path(walker.snap(from, "from"), walker.snap(to, "to"), walker.rules);
    if (path == nullptr) refuse(SKULK_ERROR_NOT_FOUND, "no open path joins the two places");
    for (const NavStretch& stretch : path->stretches) {
      for (const NavPoint& corner : stretch.corners) list.add(to_c(corner.position));
    }
  });
}

skulk_result skulk_walk_ray(skulk_world world, const char* archetype, skulk_vec3 from, skulk_vec3 to,
                            skulk_vec3* end, bool* is_blocked) {
  return ask_world(world, [&](Session& session) {
    const Walker walker = Walker::of(session, archetype);
    const NavQuery::RayEnd reached =
        walker.query.ray(walker.snap(from, "from"), given_place(to, "to"), walker.rules);
    std::tie(given(end, "end"), given(is_blocked, "is_blocked")) =
        std::pair(to_c(reached.position), reached.blocked);
  });
}

skulk_result skulk_get_navmesh(skulk_world world, const char* archetype, skulk_vec3* corners,
                               uint32_t capacity, uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    Listing list(corners, capacity, count);
    for (const NavSurface::Face& face : surface_of(Walker::of(session, archetype).query.mesh()).faces) {
      for (const Vec3 corner : face.corners) list.add(to_c(corner));
    }
  });
}
