#include "editors/workbench/check/navigation_check.h"

#include <algorithm>

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"

namespace skulk {
namespace {

std::optional<NavPoint> ground_under(Report& report, Handle handle, const NavQuery& navigation,
                                     Severity severity) {
  const Project& project = report.project;
  const auto ground = navigation.nearest(project[handle][*project.type_of(handle)->find<prop::Position>()]);
  if (!ground) report.add(severity, handle, "it is off the navmesh; move it onto walkable ground");
  return ground;
}

void check_route(Report& report, Handle route, NavQuery& navigation) {
  const std::vector<Handle> points = children_of(report.project, route, route_point_type);
  std::vector<std::optional<NavPoint>> ground;
  ground.reserve(points.size());
  for (const Handle point : points)
    ground.push_back(ground_under(report, point, navigation, Severity::error));
  const RouteMode mode = report.project[route][route_type.mode];
  for (std::size_t from = 0; from + (mode == RouteMode::loop ? 0 : 1) < points.size(); ++from) {
    const std::size_t to = (from + 1) % points.size();
    const auto& start = ground[from];
    const auto& end = ground[to];
    if (!start || !end || navigation.find_path(*start, *end) != nullptr) continue;
    report.error(points[to], "it is unreachable from point {}; move one of them, or open a way between",
                 from + 1);
  }
}

void check_actor(Report& report, Handle actor, const ActorType& type, const IdIndex& ids,
                 NavQuery& navigation) {
  const Project& project = report.project;
  const auto ground =
      ground_under(report, actor, navigation, &type == &player_type ? Severity::warning : Severity::error);
  const Handle route = ids.find(project[actor][type.route]);
  if (!ground || route == Handle::none) return;
  const std::vector<Handle> points = children_of(project, route, route_point_type);
  const auto is_reachable = [&](Handle point) {
    const auto goal = navigation.nearest(project[point][route_point_type.position]);
    return !goal || navigation.find_path(*ground, *goal) != nullptr;
  };
  if (points.empty() || std::ranges::any_of(points, is_reachable)) return;
  report.error(actor, "{} is unreachable from where it stands; move it, or open a way between",
               describe(project, route));
}

}  // namespace

void check_navigation(Report& report, Handle level, NavQuery& navigation) {
  const std::vector<Handle> objects = objects_of(report.project, level);
  const IdIndex ids(report.project, objects);
  for (const Handle object : objects) {
    const TypeDecl* type = report.project.type_of(object);
    if (type == &route_type) check_route(report, object, navigation);
    if (const auto* actor = dynamic_cast<const ActorType*>(type))
      check_actor(report, object, *actor, ids, navigation);
  }
}

}  // namespace skulk
