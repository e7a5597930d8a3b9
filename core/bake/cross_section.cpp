#include "core/bake/cross_section.h"

#include <algorithm>

#include "core/bake/face_grid.h"

namespace skulk {
namespace {

/// The square of how near the part of a triangle between two heights comes to the line from (x, near) to
/// (x, far), seen from above.
float squared_clearance(const Triangle& corners, float low, float high, float x, float near, float far) {
  const Slab part = slab_of(corners, low, high, {x, 0});
  float least = infinity;
  Vec2 crossed(infinity, -infinity);
  for (std::size_t at = 0; at < part.count; ++at) {
    const Vec2 from = part.outline[at];
    const Vec2 side = part.outline[at + 1 == part.count ? 0 : at + 1] - from;
    const float length = glm::dot(side, side);
    least = std::min(least, squared(from.x) + squared(from.y - std::clamp(from.y, near, far)));
    if (length == 0) continue;
    for (const float end : {near, far}) {
      const Vec2 offset = Vec2(0, end) - from;
      const Vec2 rest = offset - side * std::clamp(glm::dot(offset, side) / length, 0.0F, 1.0F);
      least = std::min(least, glm::dot(rest, rest));
    }
    if ((from.x > 0) == (from.x + side.x > 0)) continue;
    const float crossing = from.y - side.y * from.x / side.x;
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
    std::array<Vec3, pieces + 1> feet{};
    for (std::size_t i = 0; i <= pieces; ++i) feet[i] = arc.at(from, to, static_cast<float>(i) / pieces);
    for (std::size_t i = 0; i < pieces; ++i)
      parts_[pieces + i] = {glm::min(feet[i], feet[i + 1]), glm::max(feet[i], feet[i + 1])};
    for (std::size_t i = pieces - 1; i > 0; --i)
      parts_[i] = {glm::min(parts_[2 * i].min, parts_[2 * i + 1].min),
                   glm::max(parts_[2 * i].max, parts_[2 * i + 1].max)};
    ends_ = {from, to};
    box_ = body_round(parts_[1]);
  }

  [[nodiscard]] bool touches(const Frontage::Face& face) const {
    constexpr float rounding = 0.01F;
    if (!meets(face.box, box_) || !comes_within(face, radius_ - rounding, 1)) return false;
    float least = squared(radius_);
    for (const Vec3 end : ends_) least = std::min(least, clearance(face, {end, end}));
    return least == squared(radius_) ||
           comes_within(face, std::max(std::sqrt(least), radius_ / 2) - rounding, 1);
  }

 private:
  static constexpr std::size_t pieces = 32;

  [[nodiscard]] Bounds body_round(const Bounds& feet) const {
    return {feet.min + Vec3(-radius_, knee_, -radius_), feet.max + Vec3(radius_, head_, radius_)};
  }

  /// Squared, while its feet are anywhere in a box that has no width.
  [[nodiscard]] float clearance(const Frontage::Face& face, const Bounds& feet) const {
    return meets(face.box, body_round(feet))
               ? squared_clearance(face.corners, feet.min.y + knee_, feet.max.y + head_, feet.min.x,
                                   feet.min.z, feet.max.z)
               : infinity;
  }

  /// Halves the arc for as long as the box round a part of it is too near.
  [[nodiscard]] bool comes_within(const Frontage::Face& face, float distance, std::size_t part) const {
    return clearance(face, parts_[part]) < squared(distance) &&
           (part >= pieces || comes_within(face, distance, 2 * part) ||
            comes_within(face, distance, 2 * part + 1));
  }

  float radius_;
  float knee_;
  float head_;
  std::array<Vec3, 2> ends_{};
  /// Boxes round the feet: at 1 for the whole arc, and at 2n and 2n + 1 for the halves of part n.
  std::array<Bounds, 2 * pieces> parts_;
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
  if (const Bounds box = bounds_of(local); meets(box, range_)) faces.push_back({local, box, patch});
}

void Frontage::reset_solids(float lowest, float furthest) {
  range_.min.y = lowest;
  range_.max.z = furthest;
  solids_.clear();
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
  // What stopped the last attempt is likely to stop this one.
  if (last_hit_ < solids_.size() && sweep.touches(solids_[last_hit_])) return false;
  const auto hit = std::ranges::find_if(solids_, [&](const Face& face) { return sweep.touches(face); });
  if (hit != solids_.end()) last_hit_ = static_cast<std::size_t>(hit - solids_.begin());
  return hit == solids_.end();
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
