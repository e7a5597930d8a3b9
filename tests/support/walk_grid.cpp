#include "tests/support/walk_grid.h"

#include <algorithm>
#include <queue>

namespace skulk {
namespace {

/// The part of a block that is nearest to a place, seen from above.
struct NearestPart {
  NearestPart(const GeneratedBuilding::Block& block, Vec2 place)
      : use(block.use), is_beside(place.x < block.bounds.min.x || place.x > block.bounds.max.x) {
    if (block.pitch == 0) {
      const Vec3 local = transform_point(block.inverse, {place.x, 0, place.y});
      distance = glm::length(glm::max(glm::abs(on_ground(local)) - on_ground(block.size) / 2.0F, 0.0F));
      top = block.bounds.max.y;
      bottom = block.bounds.min.y;
      return;
    }
    // A slope is never turned.
    const Vec2 nearest = glm::clamp(place, on_ground(block.bounds.min), on_ground(block.bounds.max));
    const float height = transform_point(block.inverse, {nearest.x, 0, nearest.y}).y;
    distance = glm::distance(nearest, place);
    top = (block.size.y / 2 - height) / block.inverse[1].y;
    bottom = (-block.size.y / 2 - height) / block.inverse[1].y;
  }

  GeneratedBuilding::Use use;
  bool is_beside;  ///< Flights run along Z.
  float distance = 0;
  float top = 0;
  float bottom = 0;
};

}  // namespace

WalkGrid::WalkGrid(const GeneratedBuilding& building, Walker walker) : building_(building), walker_(walker) {
  using enum GeneratedBuilding::Use;
  Bounds all;
  for (const auto& block : building.blocks) all.add(block.bounds);
  // Off the blocks' own edges.
  origin_ = on_ground(all.min) + 0.013F;
  count_ = cell_of(all.max) + 1;
  columns_.resize(static_cast<std::size_t>(count_.x) * count_.y);

  std::vector<std::vector<NearestPart>> parts(columns_.size());
  const auto place_of = [&](int index) { return origin_ + Vec2(index % count_.x, index / count_.x) * cell; };
  for (const auto& block : building.blocks) {
    const glm::ivec2 low = glm::max(cell_of(block.bounds.min - walker.radius) - 1, 0);
    const glm::ivec2 high = glm::min(cell_of(block.bounds.max + walker.radius) + 1, count_ - 1);
    for (int z = low.y; z <= high.y && block.use != door; ++z) {
      for (int index = z * count_.x + low.x; index <= z * count_.x + high.x; ++index) {
        if (const NearestPart part(block, place_of(index)); part.distance < walker.radius)
          parts[index].push_back(part);
      }
    }
  }
  const auto has_ground = [&](glm::ivec2 at, float height) {
    return at.x >= 0 && at.y >= 0 && at.x < count_.x && at.y < count_.y &&
           std::ranges::any_of(
               parts[at.y * count_.x + at.x],
               [&](const NearestPart& part) {
                 return part.distance == 0 && part.use <= tread && std::abs(part.top - height) < 0.6F;
               });
  };
  for (int index = 0; index < count_.x * count_.y; ++index) {
    for (const NearestPart& ground : parts[index]) {
      if (ground.distance > 0 || ground.use > tread) continue;
      bool fits = std::ranges::none_of(parts[index], [&](const NearestPart& part) {
        const bool is_way_up = part.use <= tread && !(walker.shuns_ledges && part.is_beside);
        const float step =
            part.distance == 0 ? 0.001F : walker.climb + (is_way_up ? 0.7F * part.distance : 0);
        return part.top > ground.top + step && part.bottom < ground.top + walker.height;
      });
      for (const glm::ivec2 way : {glm::ivec2(3, 0), {0, 3}, {2, 2}, {2, -2}}) {
        const glm::ivec2 at(index % count_.x, index / count_.x);
        fits = fits && (!walker.shuns_ledges ||
                        (has_ground(at + way, ground.top) && has_ground(at - way, ground.top)));
      }
      if (!fits) continue;
      columns_[index].push_back(spots_.size());
      spots_.push_back({{place_of(index).x, ground.top, place_of(index).y}, ground.use == floor});
    }
  }
}

std::span<const std::size_t> WalkGrid::spots_in(glm::ivec2 place) const {
  if (place.x < 0 || place.y < 0 || place.x >= count_.x || place.y >= count_.y) return {};
  return columns_[place.y * count_.x + place.x];
}

std::vector<std::size_t> WalkGrid::floor_spots() const {
  std::vector<std::size_t> found;
  for (std::size_t spot = 0; spot < spots_.size(); ++spot) {
    if (spots_[spot].is_floor) found.push_back(spot);
  }
  return found;
}

std::size_t WalkGrid::spot_at(Vec3 place) const {
  const Vec3 own = building_.to_own(place);
  return std::ranges::min(spots_in(cell_of(own)), {},
                          [&](std::size_t spot) { return std::abs(spots_[spot].position.y - own.y); });
}

std::vector<float> WalkGrid::distances_from(std::size_t start) const {
  std::vector<float> distances(spots_.size(), infinity);
  std::priority_queue<std::pair<float, std::size_t>> open;
  for (open.emplace(distances[start] = 0, start); !open.empty();) {
    const auto [negated, spot] = open.top();
    open.pop();
    const Vec3 here = spots_[spot].position;
    for (int around = 0; around < 9 && -negated == distances[spot]; ++around) {
      for (const std::size_t next : spots_in(cell_of(here) + glm::ivec2(around % 3 - 1, around / 3 - 1))) {
        const float distance = distances[spot] + ground_distance(here, spots_[next].position);
        if (std::abs(spots_[next].position.y - here.y) > walker_.climb || distance >= distances[next])
          continue;
        distances[next] = distance;
        open.emplace(-distance, next);
      }
    }
  }
  return distances;
}

}  // namespace skulk
