#include "tests/bench/crowd_runs.h"

#include <numeric>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourCrowd.h>

#include "core/base/assert.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navigation/corridor.h"
#include "runtime/world/world.h"
#include "tests/bench/allocations.h"
#include "tests/bench/town.h"

namespace skulk {

namespace {

/// As RecastDemo sets them, with Skulk's body and pace.
dtCrowdAgentParams peer_parameters(const ArchetypeDef& archetype) {
  const bool separates = archetype.traits.separation.space > 0;
  return {.radius = archetype.radius,
          .height = archetype.height,
          .maxAcceleration = archetype.acceleration,
          .maxSpeed = archetype.speed,
          .collisionQueryRange = 12 * archetype.radius,
          .pathOptimizationRange = 30 * archetype.radius,
          .separationWeight = 2,
          .updateFlags = static_cast<unsigned char>(DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                                                    DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE |
                                                    (separates ? DT_CROWD_SEPARATION : 0))};
}

std::vector<Vec3> peer_corners(const dtCrowd& crowd, const dtCrowdAgent& agent) {
  std::vector<Vec3> corners(256);
  int count = 0;
  crowd.getNavMeshQuery()->findStraightPath(agent.npos, agent.corridor.getTarget(), agent.corridor.getPath(),
                                            agent.corridor.getPathCount(), glm::value_ptr(corners[0]),
                                            nullptr, nullptr, &count, static_cast<int>(corners.size()));
  corners.resize(static_cast<std::size_t>(count));
  return corners;
}

}  // namespace

StepCosts StepCosts::of(std::vector<double> seconds) {
  const double slowest = std::ranges::max(seconds);
  seconds.erase(seconds.begin(), seconds.begin() + std::ptrdiff_t{2} * steps_per_second);
  std::ranges::sort(seconds);
  return {1000 * std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(seconds.size()),
          1000 * seconds[seconds.size() * 99 / 100], 1000 * slowest};
}

CrowdRun run_skulk(const CrowdScene& scene, int threads, Profiler* profiler) {
  ThreadPool pool(threads);
  CrowdJudge judge(scene);
  CrowdRun run;
  std::vector<CrowdJudge::Sighting> crowd(scene.agents);
  run.drawn_away.resize(scene.agents);
  std::vector<double> seconds;
  const std::size_t heap = heap_bytes();
  World world(scene.loaded_level, 1);
  world.profile(profiler);
  const State& state = world.state();
  while (state.step < crowd_steps) {
    const std::size_t before = allocations();
    const double time = seconds_for([&] { world.step(pool); });
    if (state.step > crowd_steps / 2 && allocations() > before) run.allocating_steps += 2.0 / crowd_steps;
    seconds.push_back(time);

    const Index player = scene.loaded_level->lookup->player;
    run.player.push_back(player == no_index ? Vec3() : state.bodies[player].position);
    for (Index agent = 0; agent < scene.agents; ++agent) {
      const Body& body = state.bodies[scene.first + agent];
      const Locomotion& locomotion = state.locomotions[scene.first + agent];
      crowd[agent] = {body.position, body.speed > 0 || body.yaw != scene.actor(agent).yaw,
                      locomotion.is_walking() && !locomotion.corridor.is_planned()};
      const Perception& perception = state.perceptions[scene.first + agent];
      if (scene.scene == Scene::swarm) {
        run.longest_between_looks =
            std::max(run.longest_between_looks, state.step - perception.percepts[0].sensed);
      } else if (perception.recollection != no_index || perception.alertness() != Alertness::calm) {
        run.drawn_away[agent] = true;
      }
    }
    judge.watch(crowd, run.player.back());
    for (const Index agent : judge.sample()) {
      const Locomotion& locomotion = state.locomotions[scene.first + agent];
      judge.measure(planned_path(world.navigation(0), state.bodies[scene.first + agent], locomotion.corridor),
                    locomotion.order.goal);
    }
  }
  run.heap_bytes = static_cast<double>(heap_bytes() - heap) / scene.agents;
  run.state_bytes = static_cast<double>(bytes_in(state)) / scene.agents;
  run.costs = StepCosts::of(std::move(seconds));
  run.quality = judge.verdict(run.drawn_away);
  return run;
}

CrowdRun run_detour_crowd(const CrowdScene& scene, const CrowdRun& ours) {
  const std::vector<Vec3>& player = ours.player;
  dtCrowd peer;
  // NOLINTNEXTLINE(*-const-cast): it only reads the mesh.
  auto* mesh = const_cast<dtNavMesh*>(&scene.loaded_level->navmeshes[0]->detour());
  expect(peer.init(static_cast<int>(scene.agents), scene.archetype().radius, mesh), "dtCrowd starts");
  const NavQuery query(scene.loaded_level->navmeshes[0]);
  const dtCrowdAgentParams parameters = peer_parameters(scene.archetype());
  for (Index agent = 0; agent < scene.agents; ++agent)
    peer.addAgent(glm::value_ptr(scene.actor(agent).position), &parameters);

  CrowdJudge judge(scene);
  std::vector<CrowdJudge::Sighting> crowd(scene.agents);
  std::vector<Vec3> goals(scene.agents, Vec3(infinity));
  std::vector<double> seconds;
  for (Step step = 0; step < crowd_steps; ++step) {
    for (Index agent = 0; agent < scene.agents; ++agent) {
      const std::span<const RoutePointDef> stops = scene.stops_of(agent);
      const Vec3 goal =
          stops.empty() ? player[step] : stops[judge.stops_reached(agent) % stops.size()].position;
      // A rat asks again by the rule that Chase has.
      const float drift =
          stops.empty() ? std::max(0.2F, 0.15F * glm::distance(goal, crowd[agent].position)) : 0;
      if (glm::distance(goal, goals[agent]) <= drift) continue;
      const NavPoint ground = query.nearest(goals[agent] = goal).value();
      peer.requestMoveTarget(static_cast<int>(agent), ground.polygon, glm::value_ptr(ground.position));
    }
    seconds.push_back(seconds_for([&] { peer.update(step_seconds, nullptr); }));
    for (Index agent = 0; agent < scene.agents; ++agent) {
      const dtCrowdAgent& own = *peer.getAgent(static_cast<int>(agent));
      crowd[agent] = {glm::make_vec3(own.npos), glm::make_vec3(own.vel) != Vec3(0),
                      own.targetState != DT_CROWDAGENT_TARGET_VALID};
    }
    judge.watch(crowd, player[step]);
    for (const Index agent : judge.sample())
      judge.measure(peer_corners(peer, *peer.getAgent(static_cast<int>(agent))), goals[agent]);
  }
  return {StepCosts::of(std::move(seconds)), judge.verdict(ours.drawn_away)};
}

}  // namespace skulk
