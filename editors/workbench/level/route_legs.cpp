#include "editors/workbench/level/route_legs.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"

namespace skulk {
namespace {

constexpr float drape_spacing = 0.5F;

}  // namespace

std::vector<Leg> legs_between(std::span<const Vec3> points, RouteMode mode, NavQuery* navigation) {
  std::vector<Leg> legs;
  const bool closed = mode == RouteMode::loop && points.size() > 1;
  for (std::size_t from = 0; from + (closed ? 0 : 1) < points.size(); ++from) {
    const std::size_t to = (from + 1) % points.size();
    const NavPath* path = navigation == nullptr ? nullptr : navigation->find_path(points[from], points[to]);
    if (path != nullptr) {
      legs.push_back({from, to, navigation->drape(*path, drape_spacing), path->length()});
    } else {
      legs.push_back({from,
                      to,
                      {points[from], points[to]},
                      glm::distance(points[from], points[to]),
                      navigation == nullptr});
    }
  }
  return legs;
}

std::vector<Leg> legs_of(const Project& project, Handle route, NavQuery* navigation) {
  std::vector<Vec3> points;
  for (const Handle point : children_of(project, route, route_point_type))
    points.push_back(project[point][route_point_type.position]);
  return legs_between(points, project[route][route_type.mode], navigation);
}

Vec3 point_along(std::span<const Vec3> line, float share) {
  float length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
  float remaining = length * share;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const float piece = glm::distance(line[i - 1], line[i]);
    if (remaining < piece) return glm::mix(line[i - 1], line[i], remaining / piece);
    remaining -= piece;
  }
  return line.back();
}

}  // namespace skulk
