#include "core/assets/object_types.h"

namespace skulk {

std::vector<Handle> points_in(const ElementStore& elements, const Element& object) {
  std::vector<Handle> points;
  for (const Handle child : object.children) {
    if (elements[child].tag == corner_type.facts.tag && points.size() < max_points) points.push_back(child);
  }
  return points;
}

std::vector<Vec3> line_of(const ElementStore& elements, const Element& object) {
  std::vector<Vec3> line;
  for (const Handle point : points_in(elements, object))
    line.push_back(elements[point][corner_type.position]);
  return line;
}

}  // namespace skulk
