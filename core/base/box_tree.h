#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/math.h"

namespace skulk {

/// A bounding volume hierarchy over boxes that never move. Any number of threads may ask at once, and the
/// order of the answers is the same on every machine.
class BoxTree {
 public:
  struct Item {
    Bounds box;
    std::uint32_t id = 0;
  };

  BoxTree() = default;
  explicit BoxTree(std::vector<Item> items);

  /// Calls `visit` with the id of each box that overlaps this one.
  template <class Visit>
  void overlapping(const Bounds& box, const Visit& visit) const {
    search([&](const Bounds& own) { return own.overlaps(box); }, visit);
  }

  /// The same for each box that a segment meets, and some that it passes over or under.
  template <class Visit>
  void along(Vec3 from, Vec3 to, const Visit& visit) const {
    const Bounds box{glm::min(from, to), glm::max(from, to)};
    const Vec2 across(from.z - to.z, to.x - from.x);
    search(
        [&](const Bounds& own) {
          return own.overlaps(box) && std::abs(glm::dot(across, on_ground(own.centre() - from))) <=
                                          glm::dot(glm::abs(across), on_ground(own.size())) / 2;
        },
        visit);
  }

  /// The id for which `distance` gives the least, and of equals the lowest. That must be no less than the
  /// distance from `place` to the id's box.
  template <class Distance>
  [[nodiscard]] std::optional<std::uint32_t> nearest(Vec3 place, const Distance& distance) const {
    std::pair<float, std::optional<std::uint32_t>> best{infinity, std::nullopt};
    // The tree is not searched nearest first, so a small reach keeps most of it out.
    for (float reach = 4; !nodes_.empty(); reach *= 8) {
      search(
          [&](const Bounds& own) {
            return glm::distance(place, glm::clamp(place, own.min, own.max)) <= std::min(best.first, reach);
          },
          [&](std::uint32_t id) { best = std::min(best, {distance(id), id}); });
      if (best.first <= reach || reach == infinity) break;
    }
    return best.second;
  }

 private:
  /// Each is followed by its descendants.
  struct Node {
    Bounds box;
    std::uint32_t id = 0;   ///< Of a leaf.
    std::uint32_t end = 0;  ///< The first node that is not it or one of them.
  };

  template <class Test, class Visit>
  void search(const Test& meets, const Visit& visit) const {
    for (std::uint32_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool is_met = meets(node.box);
      if (is_met && node.end == at + 1) visit(node.id);
      at = is_met ? at + 1 : node.end;
    }
  }
  void add(std::span<Item> items);

  std::vector<Node> nodes_;
};

}  // namespace skulk
