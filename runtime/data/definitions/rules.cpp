#include "runtime/data/definitions/rules.h"

namespace skulk {

namespace {

/// Such a link kept its direction in place of a usual state.
void read_prop_without_direction(const FormerShape::Read& read, void* value) {
  static const TypeInfo by_name = [] {
    TypeInfo plain = type_info<PropDef>();
    plain.former_shape = nullptr;
    return plain;
  }();
  read(by_name, value);
  PropDef& prop = *static_cast<PropDef*>(value);
  if (prop.kind == PropKind::link) std::swap(prop.usual_state, prop.is_two_way);
}

}  // namespace

const FormerShape PropDef::former_shape{"expected", read_prop_without_direction};

std::optional<float> PropDef::entered_at(Vec3 from, Vec3 to) const {
  if (distance_to_segment(on_ground(position), on_ground(from), on_ground(to)) > size.x + size.z)
    return std::nullopt;
  const Vec3 start = local(from) - up * (size.y / 2);
  const Vec3 way = local(to) - local(from);
  float enters = 0;
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float half = size[axis] / 2;
    if (way[axis] == 0 && std::abs(start[axis]) > half) return std::nullopt;
    if (way[axis] == 0) continue;
    const float middle = -start[axis] / way[axis];
    enters = std::max(enters, middle - half / std::abs(way[axis]));
    leaves = std::min(leaves, middle + half / std::abs(way[axis]));
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

}  // namespace skulk
