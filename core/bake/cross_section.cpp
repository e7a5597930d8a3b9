#include "core/bake/cross_section.h"

#include <algorithm>

namespace skulk {
namespace {

/// How near the part of a triangle between two heights comes to the line from (x, near) to (x, far), seen
/// from above.
float clearance_of(const Triangle& corners, float low, float high, float x, float near, float far) {
  const Slab part = slab_of(corners, low, high, {x, 0});
  float least = infinity;
  Vec2 crossed(infinity, -infinity);
  for (std::size_t at = 0; at < part.count; ++at) {
    const Vec2 from = part.outline[at];
    const Vec2 to = part.outline[at + 1 == part.count ? 0 : at + 1];
    least =
        std::min({least, glm::distance(from, Vec2(0, std::clamp(from.y, near, far))),
                  distance_to_segment(Vec2(0, near), from, to), distance_to_segment(Vec2(0, far), from, to)});
    if ((from.x > 0) == (to.x > 0)) continue;
    const float crossing = glm::mix(from.y, to.y, from.x / (from.x - to.x));
    crossed = {std::min(crossed.x, crossing), std::max(crossed.y, crossing)};
  }
  return crossed.x <= far && crossed.y >= near ? 0 : least;
}

/// A body on its way along an arc.
class Sweep {
 public:
  Sweep(const BakeSettings& body, Vec3 from, Vec3 to, const LinkArc& arc)
      : radius_(std::max(body.agent_radius, 0.02F)),
        knee_(
            std::min(std::max(std::min(body.agent_climb, radius_), body.cell_height), body.agent_height / 3)),
        head_(body.agent_height * 0.98F) {
    for (std::size_t i = 0; i <= pieces; ++i) feet_[i] = arc.at(from, to, static_cast<float>(i) / pieces);
    for (const Vec3 feet : feet_) box_.add(feet);
    box_ = {box_.min + Vec3(-radius_, knee_, -radius_), box_.max + Vec3(radius_, head_, radius_)};
  }

  [[nodiscard]] bool touches(const Frontage::Face& face) const {
    if (!face.box.overlaps(box_)) return false;
    constexpr float rounding = 0.01F;
    float least = radius_;
    for (const Vec3 end : {feet_.front(), feet_.back()}) least = std::min(least, clearance(face, {end, end}));
    return comes_within(face, std::max(least, radius_ / 2) - rounding, 0, pieces);
  }

 private:
  static constexpr std::size_t pieces = 32;

  /// While its feet are anywhere in a box that has no width.
  [[nodiscard]] float clearance(const Frontage::Face& face, const Bounds& feet) const {
    if (!face.box.overlaps(
            {feet.min + Vec3(-radius_, knee_, -radius_), feet.max + Vec3(radius_, head_, radius_)}))
      return infinity;
    return clearance_of(face.corners, feet.min.y + knee_, feet.max.y + head_, feet.min.x, feet.min.z,
                        feet.max.z);
  }

  /// Halves the arc for as long as the box round a part of it is too near.
  [[nodiscard]] bool comes_within(const Frontage::Face& face, float distance, std::size_t first,
                                  std::size_t last) const {
    Bounds feet;
    for (std::size_t i = first; i <= last; ++i) feet.add(feet_[i]);
    if (clearance(face, feet) >= distance) return false;
    const std::size_t middle = (first + last) / 2;
    return middle == first || comes_within(face, distance, first, middle) ||
           comes_within(face, distance, middle, last);
  }

  float radius_;
  float knee_;
  float head_;
  std::array<Vec3, pieces + 1> feet_{};
  Bounds box_;
};

}  // namespace

void Frontage::reset(Vec2 origin, Vec2 outward, const Bounds& range) {
  origin_ = origin;
  outward_ = outward;
  range_ = range;
  floors_.clear();
  solids_.clear();
}

void Frontage::add(std::vector<Face>& faces, const Triangle& corners, PatchId patch) const {
  const Triangle local{to_local(corners[0]), to_local(corners[1]), to_local(corners[2])};
  if (const Bounds box = bounds_of(local); box.overlaps(range_)) faces.push_back({local, box, patch});
}

Vec3 Frontage::to_world(Vec3 local) const {
  const Vec2 place = origin_ + (outward_ * local.z + Vec2(outward_.y, -outward_.x) * local.x);
  return {place.x, local.y, place.y};
}

Bounds Frontage::world_range() const {
  Bounds box;
  for (const Vec3 corner : range_.corners()) box.add(to_world(corner));
  return box;
}

bool Frontage::has_room(const BakeSettings& body, Vec3 from, Vec3 to, const LinkArc& arc) const {
  const Sweep sweep(body, from, to, arc);
  return std::ranges::none_of(solids_, [&](const Face& face) { return sweep.touches(face); });
}

void CrossSection::cut(std::span<const Frontage::Face> faces, float x, std::vector<Line>& lines) {
  lines.clear();
  for (const Frontage::Face& face : faces) {
    if (face.box.min.x > x || face.box.max.x <= x) continue;
    std::array<Vec2, 3> ends{};
    std::size_t count = 0;
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const Vec3 from = face.corners[edge];
      const Vec3 to = face.corners[edge == 2 ? 0 : edge + 1];
      if ((from.x > x) == (to.x > x)) continue;
      const Vec3 point = from + (to - from) * ((x - from.x) / (to.x - from.x));
      ends[count++] = {point.z, point.y};
    }
    if (ends[0].x > ends[1].x) std::swap(ends[0], ends[1]);
    lines.push_back({ends[0], ends[1], face.patch});
  }
}

void CrossSection::cut_floors(const Frontage& frontage, float x, float climb) {
  constexpr float rounding = 0.02F;
  cut(frontage.floors(), x, floor_lines_);
  std::ranges::sort(floor_lines_, {},
                    [](const Line& line) { return std::tuple(line.near.x, line.near.y, line.far.x); });
  floors_.clear();
  for (Line& line : floor_lines_) {
    const auto joined = std::ranges::find_if(floors_, [&](const Floor& floor) {
      return line.near.x <= floor.end + rounding &&
             std::abs(line.near.y - floor.end_height) <= 2 * climb + rounding;
    });
    line.floor = static_cast<std::size_t>(joined - floors_.begin());
    if (joined == floors_.end()) {
      floors_.push_back({line.near.x, line.far.x, line.far.y});
    } else if (line.far.x > joined->end) {
      *joined = {joined->begin, line.far.x, line.far.y};
    }
  }
}

void CrossSection::cut_solids(const Frontage& frontage, float x) {
  cut(frontage.solids(), x, solid_lines_);
}

CrossSection::Spot CrossSection::spot_on(const Floor& floor, float distance) const {
  Spot spot;
  float least = infinity;
  for (const Line& line : floor_lines_) {
    const float off = std::max(line.near.x - distance, distance - line.far.x);
    if (&floors_[line.floor] != &floor || off >= least) continue;
    least = off;
    spot = {line.height_at(distance), line.patch};
  }
  return spot;
}

std::span<const Vec2> CrossSection::cover(float low, float high) const {
  cover_.clear();
  for (const Line& line : solid_lines_) {
    if (std::max(line.near.y, line.far.y) < low || std::min(line.near.y, line.far.y) > high) continue;
    const auto clipped = [&](Vec2 end) {
      const float height = std::clamp(end.y, low, high);
      return height == end.y
                 ? end.x
                 : glm::mix(line.near.x, line.far.x, (height - line.near.y) / (line.far.y - line.near.y));
    };
    cover_.emplace_back(clipped(line.near), clipped(line.far));
  }
  std::ranges::sort(cover_, {}, [](Vec2 range) { return range.x; });
  return cover_;
}

float CrossSection::ledge(float low, float high) const {
  constexpr float widest_crack = 0.1F;
  float end = 0;
  for (const Vec2 range : cover(low, high)) {
    if (range.x <= end + widest_crack) end = std::max(end, range.y);
  }
  return end;
}

float CrossSection::gap(float distance, float low, float high) const {
  float sum = 0;
  float end = 0;
  for (const Vec2 range : cover(low, high)) {
    sum += std::max(0.0F, std::min(range.x, distance) - end);
    end = std::max(end, range.y);
  }
  return sum + std::max(0.0F, distance - end);
}

float CrossSection::crest(float distance, float ceiling) const {
  float highest = -infinity;
  for (const Line& line : solid_lines_) {
    if (line.far.x < 0 || line.near.x > distance) continue;
    const float near = line.near.x >= 0 ? line.near.y : line.height_at(0);
    const float far = line.far.x <= distance ? line.far.y : line.height_at(distance);
    if (std::min(near, far) < ceiling) highest = std::max({highest, near, far});
  }
  return highest;
}

}  // namespace skulk
