#include "core/bake/cover_points.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "core/bake/face_grid.h"
#include "core/base/archive.h"
#include "core/base/box_tree.h"

namespace skulk {
namespace {

/// All that a tile's rays can reach.
Bounds cover_range(const TiledLevel& level, std::size_t tile) {
  const CoverRules rules(level.grid.settings);
  const float margin = rules.reach + CoverRules::outlook + peek_step(rules.radius) + rules.radius;
  const Vec2 low = Vec2(level.tiles[tile].place) * level.grid.tile_size() - margin;
  const Vec2 high = low + level.grid.tile_size() + 2 * margin;
  return {{low.x, level.bounds.min.y - 1, low.y}, {high.x, level.bounds.max.y + 1, high.y}};
}

class CoverFinder {
 public:
  CoverFinder(const TiledLevel& level, const Bounds& range)
      : level_(level),
        rules_(level.grid.settings),
        faces_(level.triangles_in(range)),
        grid_(boxes(), range) {}

  void try_edge(const BakedGround::Edge& edge) {
    /// Less than the stretch of wall from which a corner can be peeked round.
    const float stride =
        std::max(0.05F, 0.8F * (peek_step(rules_.radius) - CoverRules::peek_margin - rules_.radius));
    const auto count = static_cast<int>(std::ceil(ground_distance(edge.from, edge.to) / stride));
    const Vec3 outward(edge.outward.x, 0, edge.outward.y);
    const auto place = [&](int sample) {
      return glm::mix(edge.from, edge.to, (static_cast<float>(sample) + 0.5F) / static_cast<float>(count));
    };
    is_walled_.clear();
    for (int sample = 0; sample < count; ++sample)
      is_walled_.push_back(is_blocked(place(sample) + up * rules_.standing, outward, rules_.reach));
    // The middle of a tall wall has no side to peek from, which most samples learn from their neighbours.
    const int near = static_cast<int>(std::ceil(2 * peek_step(rules_.radius) / stride));
    for (int sample = 0; sample < count; ++sample) {
      const bool is_mid_wall = sample >= near && sample + near < count &&
                               std::all_of(is_walled_.begin() + (sample - near),
                                           is_walled_.begin() + (sample + near + 1), std::identity());
      if (!is_mid_wall) try_place(place(sample), outward, is_walled_[sample]);
    }
  }

  TileCover points;

 private:
  struct Hit {
    float distance = 0;
    Vec3 normal{};
  };

  [[nodiscard]] std::vector<Bounds> boxes() const {
    std::vector<Bounds> all;
    all.reserve(faces_.size());
    for (const std::uint32_t face : faces_) all.push_back(bounds_of(level_.triangles[face]));
    return all;
  }

  std::optional<Hit> cast(Vec3 from, Vec3 way, float reach) {
    std::optional<Hit> nearest;
    grid_.overlapping(
        {glm::min(from, from + way * reach), glm::max(from, from + way * reach)}, [&](std::uint32_t at) {
          const Triangle& face = level_.triangles[faces_[at]];
          Vec2 shares{};
          float distance = 0;
          if (glm::intersectRayTriangle(from, way, face[0], face[1], face[2], shares, distance) &&
              distance >= 0 && distance <= (nearest ? nearest->distance : reach))
            nearest = {distance, area_normal(face)};
        });
    return nearest;
  }
  bool is_blocked(Vec3 from, Vec3 way, float reach) { return cast(from, way, reach).has_value(); }

  /// Whether the wall is as wide as the body at this height.
  bool shields(const CoverPoint& point, float height) {
    const Vec3 middle = point.position + up * height;
    const Vec3 shoulder = point.left() * ((point.is_high != 0 ? 1 : 0.6F) * rules_.radius);
    return is_blocked(middle + shoulder, point.ahead(), rules_.reach) &&
           is_blocked(middle - shoulder, point.ahead(), rules_.reach) &&
           is_blocked(middle, point.ahead(), rules_.reach);
  }

  bool can_peek(const CoverPoint& point, Vec3 side) {
    const float step = peek_step(rules_.radius);
    const float view = rules_.reach + CoverRules::outlook;
    const Vec3 eyes = point.position + up * rules_.standing;
    const Vec3 waist = point.position + up * rules_.crouched;
    return !is_blocked(eyes + side * (step - CoverRules::peek_margin), point.ahead(), view) &&
           !is_blocked(eyes + side * step, point.ahead(), view) &&
           !is_blocked(eyes, side, step + rules_.radius) && !is_blocked(waist, side, step + rules_.radius) &&
           is_blocked(waist + side * step, -up, rules_.crouched + level_.grid.settings.agent_climb);
  }

  [[nodiscard]] bool is_crowded(Vec3 place, Vec3 ahead, bool is_high) const {
    const float spacing = is_high ? 1.5F * rules_.radius : 2 * rules_.radius + 0.4F;
    return std::ranges::any_of(points, [&](const CoverPoint& other) {
      return glm::distance(other.position, place) < spacing && (other.is_high != 0) == is_high &&
             glm::dot(other.ahead(), ahead) > 0.6F;
    });
  }

  void try_place(Vec3 place, Vec3 outward, bool is_high) {
    /// The cosine of the least slope that is a wall, and not a ramp or a bank.
    constexpr float steep = 0.5F;
    if (is_crowded(place, outward, is_high)) return;
    const auto wall = cast(place + up * rules_.crouched, outward, rules_.reach);
    if (!wall || std::abs(wall->normal.y) > steep * glm::length(wall->normal)) return;
    CoverPoint point{place, yaw_of(glm::dot(wall->normal, outward) < 0 ? -wall->normal : wall->normal),
                     static_cast<std::uint8_t>(is_high)};
    if (is_high) {
      point.peeks_left = can_peek(point, point.left()) ? 1 : 0;
      point.peeks_right = can_peek(point, -point.left()) ? 1 : 0;
    }
    const bool has_outlook =
        is_high
            ? point.peeks_left + point.peeks_right > 0 && shields(point, rules_.standing)
            : !is_blocked(place + up * rules_.standing, point.ahead(), rules_.reach + CoverRules::outlook);
    if (has_outlook && shields(point, rules_.crouched) &&
        is_blocked(place + up * (rules_.crouched / 2), point.ahead(), rules_.reach))
      points.push_back(point);
  }

  const TiledLevel& level_;
  CoverRules rules_;
  std::vector<std::uint32_t> faces_;
  FaceGrid grid_;
  std::vector<bool> is_walled_;  ///< For each sample of the edge in hand.
};

}  // namespace

std::uint64_t cover_key(const BakedGround& ground, std::size_t tile) {
  const TiledLevel& level = ground.level();
  std::uint64_t key = hash_of(level.grid.settings.cover_height, level.tiles[tile].key);
  for (const std::size_t near : level.tiles_in(cover_range(level, tile)))
    key = hash_of(level.tiles[near].key, key);
  for (const std::uint8_t is_kept : ground.kept_in(tile)) key = key * 3 + is_kept;
  return key;
}

TileCover find_cover(const BakedGround& ground, std::size_t tile) {
  const std::vector<BakedGround::Edge> edges = ground.edges_of(tile);
  if (edges.empty()) return {};
  CoverFinder finder(ground.level(), cover_range(ground.level(), tile));
  for (const BakedGround::Edge& edge : edges) finder.try_edge(edge);
  return std::move(finder.points);
}

std::vector<CoverPoint> choose_cover(const BakeInput& input, std::span<const CoverPoint> generated) {
  /// A veto leaves the storeys above and below alone.
  constexpr float half_storey = 1.5F;
  constexpr float room_for_a_placed_point = 0.8F;
  std::vector<CoverVeto> vetoes = input.cover_vetoes;
  for (const CoverPoint& placed : input.cover) vetoes.push_back({placed.position, room_for_a_placed_point});
  std::vector<BoxTree::Item> boxes;
  for (std::uint32_t index = 0; const auto& [position, radius] : vetoes)
    boxes.push_back({Bounds{position, position}.grown({radius, half_storey, radius}), index++});
  const BoxTree tree(std::move(boxes));

  std::vector<CoverPoint> chosen = input.cover;
  std::ranges::copy_if(generated, std::back_inserter(chosen), [&](const CoverPoint& point) {
    bool is_vetoed = false;
    tree.overlapping({point.position, point.position}, [&](std::uint32_t veto) {
      is_vetoed = is_vetoed || ground_distance(vetoes[veto].position, point.position) <= vetoes[veto].radius;
    });
    return !is_vetoed;
  });
  return chosen;
}

}  // namespace skulk
