#include "tests/bench/crowd_judge.h"

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMeshQuery.h>

#include "editors/model/scene/legs.h"

namespace skulk {

CrowdJudge::CrowdJudge(const CrowdScene& scene)
    : scene_(scene), detour_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery), agents_(scene.agents) {
  detour_->init(&scene.loaded_level->navmeshes[0]->detour(), 65'535);
}

void CrowdJudge::watch(std::span<const Sighting> crowd, Vec3 player) {
  constexpr float in_the_pack = 25;
  constexpr float at_a_stop = 0.2F;
  ++step_;
  for (Index agent = 0; agent < crowd.size(); ++agent) {
    Record& record = agents_[agent];
    const Sighting& now = crowd[agent];
    const std::span<const RoutePointDef> stops = scene_.stops_of(agent);
    const bool goes_on = record.arrivals == 0 || scene_.scene == Scene::patrols;
    if (goes_on &&
        (stops.empty()
             ? ground_distance(now.position, player) < in_the_pack
             : ground_distance(now.position, stops[record.arrivals % stops.size()].position) < at_a_stop))
      ++record.arrivals;
    if (!record.has_stirred) slowest_start_ = step_;
    record.has_stirred = record.has_stirred || now.has_stirred || record.arrivals > 0;
    record.waited = now.lacks_path ? record.waited + 1 : 0;
    longest_wait_ = std::max(longest_wait_, record.waited);
  }
  if (step_ % steps_per_second == 0) count_overlaps(crowd);
}

void CrowdJudge::count_overlaps(std::span<const Sighting> crowd) {
  const float too_near = 0.9F * 2 * scene_.archetype().radius;
  std::vector<Vec3> places;
  for (const Sighting& each : crowd) places.push_back(each.position);
  std::ranges::sort(places, {}, [](Vec3 place) { return place.x; });
  std::vector<bool> overlaps(places.size());
  for (std::size_t one = 0; one < places.size(); ++one) {
    for (std::size_t other = one + 1; other < places.size() && places[other].x - places[one].x < too_near;
         ++other) {
      if (glm::distance(places[one], places[other]) < too_near) overlaps[one] = overlaps[other] = true;
    }
  }
  overlapping_ += static_cast<double>(std::count(overlaps.begin(), overlaps.end(), true));
  looked_at_ += static_cast<double>(places.size());
}

std::vector<Index> CrowdJudge::sample() const {
  std::vector<Index> agents(step_ % steps_per_second == 0 ? 20 : 0);
  Random random{step_};
  for (Index& agent : agents) agent = static_cast<Index>(random.below(agents_.size()));
  return agents;
}

float CrowdJudge::detour_length(Vec3 from, Vec3 to) const {
  constexpr int most = 2048;
  const dtQueryFilter filter;
  const Vec3 reach{2, 4, 2};
  std::array<dtPolyRef, 2> ends{};
  detour_->findNearestPoly(glm::value_ptr(from), glm::value_ptr(reach), &filter, ends.data(), nullptr);
  detour_->findNearestPoly(glm::value_ptr(to), glm::value_ptr(reach), &filter, &ends[1], nullptr);
  std::vector<dtPolyRef> polygons(most);
  std::vector<Vec3> corners(most);
  int count = 0;
  detour_->findPath(ends[0], ends[1], glm::value_ptr(from), glm::value_ptr(to), &filter, polygons.data(),
                    &count, most);
  detour_->findStraightPath(glm::value_ptr(from), glm::value_ptr(to), polygons.data(), count,
                            glm::value_ptr(corners[0]), nullptr, nullptr, &count, most);
  return length_of(std::span(corners).first(static_cast<std::size_t>(count)));
}

void CrowdJudge::measure(std::span<const Vec3> corners, Vec3 goal) {
  if (corners.empty()) return;
  planned_ += length_of(corners) + detour_length(corners.back(), goal);
  detours_ += detour_length(corners.front(), goal);
}

CrowdQuality CrowdJudge::verdict(const std::vector<bool>& drawn_away) const {
  double arrivals = 0;
  for (Index agent = 0; agent < agents_.size(); ++agent)
    arrivals += drawn_away[agent] ? 0 : agents_[agent].arrivals;
  return {arrivals / static_cast<double>(std::count(drawn_away.begin(), drawn_away.end(), false)),
          overlapping_ / looked_at_, planned_ / detours_, seconds_in(slowest_start_),
          seconds_in(longest_wait_)};
}

}  // namespace skulk
