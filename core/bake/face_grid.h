#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/base/math.h"

namespace skulk {

/// Bounds::overlaps for boxes that are not empty, and quicker where most of them miss.
inline bool meets(const Bounds& a, const Bounds& b) {
  return a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.x <= b.max.x && b.min.x <= a.max.x &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// The boxes of some faces, binned on the ground plane, to find those near a place.
class FaceGrid {
 public:
  /// Boxes may reach beyond `area`.
  FaceGrid(std::vector<Bounds> boxes, const Bounds& area)
      : boxes_(std::move(boxes)),
        origin_(on_ground(area.min)),
        side_(std::clamp(static_cast<int>(std::sqrt(static_cast<float>(boxes_.size()) / 24)), 1, 24)),
        cells_per_metre_(static_cast<float>(side_) / on_ground(area.size())),
        firsts_(static_cast<std::size_t>(side_) * side_ + 1) {
    for (const Bounds& box : boxes_) for_cells(box, [&](glm::ivec2 cell) { ++firsts_[index_of(cell)]; });
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    faces_.resize(firsts_.back());
    for (std::uint32_t face = 0; face < boxes_.size(); ++face)
      for_cells(boxes_[face], [&](glm::ivec2 cell) { faces_[--firsts_[index_of(cell)]] = face; });
  }

  /// Calls `visit` once with the index of each box that overlaps this one.
  template <class Visit>
  void overlapping(const Bounds& box, const Visit& visit) {
    ++query_;
    for_cells(box, [&](glm::ivec2 cell) {
      for (std::uint32_t at = firsts_[index_of(cell)]; at < firsts_[index_of(cell) + 1]; ++at) {
        if (meets(boxes_[faces_[at]], box) && std::exchange(last_queries_[faces_[at]], query_) != query_)
          visit(faces_[at]);
      }
    });
  }

 private:
  [[nodiscard]] glm::ivec2 cell_of(Vec3 point) const {
    return {glm::clamp((on_ground(point) - origin_) * cells_per_metre_, 0.0F, static_cast<float>(side_ - 1))};
  }
  [[nodiscard]] std::size_t index_of(glm::ivec2 cell) const {
    return static_cast<std::size_t>(cell.y) * side_ + cell.x;
  }

  template <class Visit>
  void for_cells(const Bounds& box, const Visit& visit) const {
    const glm::ivec2 low = cell_of(box.min);
    const glm::ivec2 high = cell_of(box.max);
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) visit(glm::ivec2(x, z));
    }
  }

  std::vector<Bounds> boxes_;
  Vec2 origin_;
  int side_;
  Vec2 cells_per_metre_;
  std::vector<std::uint32_t> firsts_;  ///< For each cell, and one more: where its run of `faces_` starts.
  std::vector<std::uint32_t> faces_;
  std::vector<std::uint32_t> last_queries_ =
      std::vector<std::uint32_t>(boxes_.size());  ///< That visited each face.
  std::uint32_t query_ = 0;
};

}  // namespace skulk
