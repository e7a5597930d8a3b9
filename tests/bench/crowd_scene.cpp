#include "tests/bench/crowd_scene.h"

#include <set>

#include "core/threads/thread_pool.h"
#include "editors/compiler/pack/batch.h"
#include "editors/compiler/project/project_files.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "runtime/world/load_level.h"
#include "tests/bench/town.h"
#include "tests/support/scratch_folder.h"

namespace skulk {

namespace {

constexpr Index agents_in_a_town = 10'000;

const NodeLibrary& node_library() {
  static const NodeLibrary library;
  return library;
}

Definitions definitions_of(const Path& project) {
  std::ostringstream said;
  ThreadPool threads;
  const auto batch = Batch::open(project, {said, said});
  const PlayablePtr level = batch ? batch->load("", threads, {said, said}) : nullptr;
  expect(level != nullptr, said.str().c_str());
  return level->loaded_level->definitions;
}

/// The player runs a round through the middle, and passes through bodies, so that no mob can hold it still.
Definitions starter_with_player(Vec3 middle, bool has_player) {
  const ScratchFolder folder;
  expect(create_project(folder.path, StartingLevel::empty).has_value(), "the starter content is there");
  const auto place = [&](float x, float z) { return format_vector(middle + Vec3(x, 0, z)); };
  folder.write(
      "levels/main.level",
      fmt::format(
          R"(<level version="1"><box id="ground" position="{0}" size="120 0.1 120"/>
      <route id="round"><point position="{1}"/><point position="{2}"/><point position="{3}"/><point position="{4}"/></route>
      <spawner id="cast" position="{0}"><wave archetype="rat" after="manual"/><wave archetype="guard" after="manual"/></spawner>{5}</level>)",
          place(0, 0), place(-30, -30), place(50, -30), place(50, 50), place(-30, 50),
          has_player
              ? fmt::format(
                    R"(<player id="hero" position="{}" route="round" invulnerable="true" solid="false"/>)",
                    place(-30, -30))
              : ""));
  return definitions_of(folder.path);
}

/// In rows of five.
Vec3 offset_of_town(Index number, Vec3 size) {
  const Index row = number / 5;
  return Vec3(number % 5, 0, row) * size;
}

void build_towns(Definitions& level, std::span<const Solid> town, Index count, Vec3 size) {
  level.meshes.clear();
  level.solids.clear();
  std::vector<Solid> solids;
  for (const Solid& solid : town) {
    level.meshes.push_back(*solid.mesh);
    for (Index number = 0; number < count; ++number) {
      solids.push_back({solid.mesh, compose(offset_of_town(number, size), {}, Vec3(1)) * solid.transform});
      level.solids.push_back({size_of(level.meshes) - 1, solids.back().transform});
    }
  }
  ThreadPool threads;
  level.navmeshes = {bake_navmesh({solids}, bake_settings({}), threads)->navmesh};
}

}  // namespace

CrowdScene CrowdScene::of(Scene scene, Index agents) {
  constexpr float beat = 25;  // Metres to either side, within which a guard patrols.
  const std::vector<Solid> solids = town();
  Bounds bounds;
  for (const Solid& solid : solids) bounds.add(solid.bounds());
  bounds.min.y = bounds.max.y = 0;
  Definitions level = starter_with_player(bounds.centre(), scene != Scene::errands);
  const Index towns = (agents + agents_in_a_town - 1) / agents_in_a_town;
  build_towns(level, solids, towns, bounds.size());

  const NavQuery query(NavMesh::create(level.navmeshes[0]).value());
  const Index island = std::ranges::max(query.mesh().polygons(), {}, &NavMesh::Polygon::area).island;
  Random random;
  const auto somewhere_in = [&](const Bounds& box) {
    while (true) {
      const Vec3 place{random.between(box.min.x, box.max.x), 0, random.between(box.min.z, box.max.z)};
      if (const auto ground = query.nearest(place, {}, {0.01F, 1}, [&](const NavPoint& point) {
            return query.mesh()[point.polygon].island == island;
          }))
        return ground->position;
    }
  };
  CrowdScene result{scene, agents, size_of(level.actors)};
  const Index archetype = index_by_id(level.archetypes, scene == Scene::swarm ? "rat" : "guard");
  std::set<std::pair<int, int>> taken;
  for (Index agent = 0; agent < agents; ++agent) {
    const Vec3 offset = offset_of_town(agent / agents_in_a_town, bounds.size());
    const Bounds own{bounds.min + offset, bounds.max + offset};
    ActorDef actor{fmt::format("z{:06}", agent), archetype, {}, random.between(-180, 180)};
    do actor.position = somewhere_in(own);
    while (!taken.emplace(actor.position.x, actor.position.z).second);
    if (scene != Scene::swarm) {
      actor.duty.route = size_of(level.routes);
      RouteDef& route =
          level.routes.emplace_back(actor.id, scene == Scene::errands ? RouteMode::once : RouteMode::loop);
      const Bounds near = Bounds{actor.position, actor.position}.grown(Vec3(beat));
      for (int stop = 0; stop < (scene == Scene::errands ? 1 : 3); ++stop)
        route.points.push_back({somewhere_in(scene == Scene::errands ? own : near)});
    }
    level.actors.push_back(std::move(actor));
  }
  result.loaded_level = load_level(std::move(level), node_library()).value();
  return result;
}

std::span<const RoutePointDef> CrowdScene::stops_of(Index agent) const {
  if (scene == Scene::swarm) return {};
  return loaded_level->definitions.routes[actor(agent).duty.route].points;
}

std::shared_ptr<const LoadedLevel> level_of_project(const Path& project) {
  return load_level(definitions_of(project), node_library()).value();
}

std::shared_ptr<const LoadedLevel> level_of_sample(std::string_view name) {
  const ScratchFolder folder;
  copy(Path(SKULK_SOURCE_DIR) / "samples" / name, folder.path, std::filesystem::copy_options::recursive);
  return level_of_project(folder.path);
}

}  // namespace skulk
