#include "tests/support/generated_building.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/random.h"
#include "core/base/text.h"

namespace skulk {
namespace {

/// Rooms lie at negative X, and the stairwell, which has two lanes, beside them.
class Builder {
 public:
  using Use = GeneratedBuilding::Use;

  Builder(GeneratedBuilding& building, Random& random) : building_(building), random_(random) {}

  void build() {
    add_ground();
    for (int storey = 0; storey < building_.storeys; ++storey) {
      y_ = static_cast<float>(storey) * height_;
      if (storey > 0) add_floor();
      add_outer_walls(storey);
      add_inner_wall(-width_ / 2, random_.between(-20, 20), random_.between(0.15F, 0.85F));
      // Onto a landing. At the side of a flight, no simple rule says who fits.
      add_inner_wall(-0.4F, 0, 0.5F + (one_in(2) ? 0.5F : -0.5F) * (run_ + landing) / depth_);
      for (auto count = random_.below(6); count > 0; --count) add_furniture();
      if (storey + 1 < building_.storeys && !one_in(25)) add_flight(storey);
    }
  }

 private:
  static constexpr float slab = 0.25F;
  static constexpr float landing = 2.2F;

  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }

  void add(Use use, Vec3 middle, Vec3 size, float yaw = 0, float pitch = 0) {
    const Mat4 frame = compose(middle, {pitch, yaw, 0}, Vec3(1));
    building_.blocks.push_back({use, middle, size, yaw, pitch, glm::inverse(frame),
                                Bounds{-size / 2.0F, size / 2.0F}.transformed(frame)});
  }
  void add_between(Use use, Vec3 first, Vec3 second) {
    add(use, (first + second) / 2.0F, glm::abs(second - first));
  }

  /// A slab whose top runs along Z from one point to another.
  void add_slope(Vec3 from, Vec3 to, float width) {
    if (from.z > to.z) std::swap(from, to);
    const Vec3 way = glm::normalize(to - from);
    const float pitch = -glm::degrees(portable::atan2(way.y, way.z));
    add(std::abs(pitch) < 45 ? Use::tread : Use::solid, (from + to) / 2.0F - Vec3(0, way.z, -way.y) * 0.1F,
        {width, 0.2F, glm::distance(from, to)}, 0, pitch);
  }

  void add_ground() {
    const float edge = depth_ / 2 + 4;
    add_between(Use::floor, {-width_ - 4, -0.5F, -edge}, {2 * lane_ + 3, 0, edge});
    const float length = one_in(5) ? 1.5F : random_.between(5, 9);
    const float rise =
        (length < 2 ? 2.4F : length * random_.between(0.1F, 0.6F)) * (one_in(2) ? 1.0F : -1.0F);
    add_slope({-4, 0, edge}, {-4, rise, edge + length}, 8);
    add_between(Use::floor, {-8, rise - 0.3F, edge + length}, {0, rise, edge + length + 5});
  }

  void add_floor() {
    add_between(Use::floor, {-width_, y_ - slab, -depth_ / 2}, {0, y_, depth_ / 2});
    for (const float side : {-1.0F, 1.0F})
      add_between(Use::floor, {0, y_ - slab, side * depth_ / 2}, {2 * lane_, y_, side * run_ / 2});
  }

  void add_flight(int storey) {
    const float x = lane_ * (storey % 2 == 0 ? 0.5F : 1.5F);
    const float way = storey % 2 == 0 ? 1 : -1;
    if (one_in(4)) return add_slope({x, y_, -way * run_ / 2}, {x, y_ + height_, way * run_ / 2}, lane_);
    const int steps = static_cast<int>(std::ceil(height_ / random_.between(0.16F, 0.21F)));
    for (int step = 0; step < steps; ++step) {
      const float share = (static_cast<float>(step) + 0.5F) / static_cast<float>(steps);
      const float top = y_ + height_ * static_cast<float>(step + 1) / static_cast<float>(steps);
      add(Use::tread, {x, top - 0.15F, way * run_ * (share - 0.5F)},
          {lane_, 0.3F, run_ / static_cast<float>(steps)});
    }
  }

  struct Hole {
    float at = 0.5F;  ///< A share of the wall's length.
    float width = 0;
    float sill = 0;
    float top = 2.3F;
    std::optional<Use> door;
  };

  Hole some_doorway(float at) {
    Hole hole{at, one_in(14) ? 0.55F : random_.between(1.2F, 2), 0,
              one_in(14) ? 1.6F : random_.between(2.2F, 2.4F)};
    if (one_in(2)) hole.door = one_in(5) ? Use::locked_door : Use::door;
    return hole;
  }

  void add_wall(Vec2 from, Vec2 to, const Hole& hole) {
    const float length = glm::distance(from, to);
    const float thickness = random_.between(0.1F, 0.4F);
    const float yaw = yaw_of({to.x - from.x, 0, to.y - from.y}) - 90;
    const auto add_part = [&](Use use, float begin, float end, float bottom, float top) {
      const Vec2 middle = glm::mix(from, to, (begin + end) / 2 / length);
      if (end > begin && top > bottom)
        add(use, {middle.x, y_ + (bottom + top) / 2, middle.y},
            {end - begin, top - bottom, use == Use::solid ? thickness : 0.1F}, yaw);
    };
    const float left = hole.at * length - hole.width / 2;
    const float right = left + hole.width;
    add_part(Use::solid, 0, left, 0, height_ - slab);
    add_part(Use::solid, right, length, 0, height_ - slab);
    add_part(Use::solid, left, right, 0, hole.sill);
    add_part(Use::solid, left, right, hole.top, height_ - slab);
    if (hole.door) add_part(*hole.door, left, right, 0, hole.top);
  }

  void add_outer_walls(int storey) {
    const float z = depth_ / 2;
    const Hole window{random_.between(0.2F, 0.6F), 1.4F, 1, 2.2F};
    const bool has_balcony = storey > 0 && one_in(2);
    add_wall({-width_, -z}, {2 * lane_, -z}, window);
    add_wall({-width_, z}, {2 * lane_, z}, storey == 0 ? some_doorway(0.15F) : window);
    add_wall({2 * lane_, -z}, {2 * lane_, z}, storey == 0 ? some_doorway(0.1F) : Hole());
    add_wall({-width_, -z}, {-width_, z}, has_balcony ? some_doorway(0.5F) : window);
    if (!has_balcony) return;
    const float edge = -width_ - random_.between(2, 3.5F);
    add_between(Use::floor, {edge, y_ - slab, -2.5F}, {-width_, y_, 2.5F});
    if (one_in(2)) add_between(Use::solid, {edge, y_, -2.5F}, {edge + 0.1F, y_ + 0.9F, 2.5F});
  }

  void add_inner_wall(float x, float turn, float doorway_at) {
    const float shift = depth_ / 2 * portable::tan(glm::radians(turn));
    add_wall({x - shift, -depth_ / 2}, {x + shift, depth_ / 2}, some_doorway(doorway_at));
  }

  /// A crate, a table, a cupboard, or a beam that is too low to pass under.
  void add_furniture() {
    constexpr std::array<Vec2, 4> heights{{{0, 1}, {0.7F, 0.8F}, {0, 2.1F}, {1.5F, 1.8F}}};
    const Vec2 span = heights.at(random_.below(heights.size()));
    add(Use::solid,
        {random_.between(1 - width_, -1.5F), y_ + (span.x + span.y) / 2,
         random_.between(-0.4F, 0.4F) * depth_},
        {random_.between(0.4F, 2), span.y - span.x, random_.between(0.4F, 1.2F)}, random_.between(0, 180));
  }

  GeneratedBuilding& building_;
  Random& random_;
  float width_ = random_.between(10, 15);
  float height_ = random_.between(2.7F, 3.6F);
  float run_ = height_ * random_.between(1.5F, 1.9F);
  float depth_ = run_ + 2 * landing + random_.between(0, 2);
  float lane_ = random_.between(1.7F, 2.4F);
  float y_ = 0;  ///< Of the storey in hand.
};

}  // namespace

GeneratedBuilding::GeneratedBuilding(std::uint64_t seed) {
  Random random{seed};
  storeys = 1 + static_cast<int>(random.below(random.below(3) == 0 ? 20 : 4));
  yaw = random.below(4) == 0 ? 0 : snap(random.between(-180, 180), 0.5F);
  frame = compose({random.between(-200, 200), random.between(-20, 20), random.between(-200, 200)},
                  {0, yaw, 0}, Vec3(1));
  inverse = glm::inverse(frame);
  Builder(*this, random).build();
}

std::string GeneratedBuilding::objects() const {
  std::string text;
  for (const Block& block : blocks) {
    const bool is_door = block.use >= Use::door;
    text += fmt::format("<{} id=\"b{}\" position=\"{}\" rotation=\"{}\" size=\"{}\"{}/>\n",
                        is_door ? "door" : "box", &block - blocks.data(),
                        format_vector(to_world(block.middle - up * (is_door ? block.size.y / 2 : 0))),
                        format_vector({block.pitch, wrap_degrees(block.yaw + yaw), 0}),
                        format_vector(block.size), block.use == Use::locked_door ? " bolted=\"true\"" : "");
  }
  return text;
}

float GeneratedBuilding::distance_to_solid(Vec3 point) const {
  const Vec3 own = to_own(point);
  float least = 1;
  for (const Block& block : blocks) {
    if (block.use == Use::door || own.y < block.bounds.min.y - least || own.y > block.bounds.max.y + least)
      continue;
    least = std::min(least, glm::length(glm::max(
                                glm::abs(transform_point(block.inverse, own)) - block.size / 2.0F, 0.0F)));
  }
  return least;
}

bool GeneratedBuilding::is_line_clear(Vec3 from, Vec3 to) const {
  const std::array ends{to_own(from), to_own(to)};
  const Bounds box{glm::min(ends[0], ends[1]), glm::max(ends[0], ends[1])};
  return std::ranges::none_of(blocks, [&](const Block& block) {
    if (!block.bounds.overlaps(box)) return false;
    const Vec3 start = transform_point(block.inverse, ends[0]);
    const Vec3 way = transform_point(block.inverse, ends[1]) - start + 1e-9F;
    const Vec3 first = (-block.size / 2.0F - start) / way;
    const Vec3 second = (block.size / 2.0F - start) / way;
    const Vec3 enters = glm::min(first, second);
    const Vec3 leaves = glm::max(first, second);
    return std::max({0.0F, enters.x, enters.y, enters.z}) <= std::min({1.0F, leaves.x, leaves.y, leaves.z});
  });
}

}  // namespace skulk
